import type { Opened } from './document.ts';

const known = new WeakMap<Opened['entry'], string>();

/** The text without the mappings and the layout at its end, so that changing those leaves results fresh. */
export function meaningOf({ entry, smv }: Opened): string {
  if (known.has(entry)) return known.get(entry)!;
  const { path, text, declarations, diagnostics } = entry;
  const idle = smv
    ? smv.directives.filter(({ verb }) => verb === 'map')
    : declarations.filter(({ kind }) => kind === 'layout' || kind === 'map');
  let rest = text.trimEnd();
  for (const { span } of diagnostics.length === 0 ? idle.toReversed() : []) {
    if (span.end >= rest.length) rest = rest.slice(0, span.start).trimEnd();
  }
  known.set(entry, `${path}\n${rest}`);
  return known.get(entry)!;
}
