import { readdirSync, readFileSync } from 'node:fs';
import { analyse } from '../analyse.ts';

const EXAMPLES = new URL('../../examples/', import.meta.url);

export const examples = Object.fromEntries(
  readdirSync(EXAMPLES)
    .filter((name) => name.endsWith('.tell'))
    .map((name) => [name, readFileSync(new URL(name, EXAMPLES), 'utf8')]),
);

export function analysisOf(text, files = examples) {
  return analyse({ path: 'model.tell', text }, (path) =>
    path in files ? { path, text: files[path] } : undefined,
  );
}

export function modelOf(text) {
  const { model, diagnostics } = analysisOf(text);
  if (!model) throw new Error(`${diagnostics[0].span.line}: ${diagnostics[0].message}\n${text}`);
  return model;
}
/** The model without where and how it is written. */
export function meaningOf(text) {
  return JSON.stringify(modelOf(text), (key, value) =>
    key === 'span' || key === 'text' ? undefined : value,
  );
}
