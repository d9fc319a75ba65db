import { type ExportedFile, fileOf } from '../export/file.ts';
import type { Derivation } from './derivation.ts';
import { derivationAsLatex } from './latex.ts';
import { derivationAsMarkdown } from './text.ts';

export const DERIVATION_FORMATS = {
  markdown: { label: 'Markdown', extension: 'md', write: derivationAsMarkdown },
  latex: { label: 'LaTeX', extension: 'tex', write: derivationAsLatex },
};

export type DerivationFormat = keyof typeof DERIVATION_FORMATS;

export function derivationFile(derivation: Derivation, format: DerivationFormat): ExportedFile {
  const { extension, write } = DERIVATION_FORMATS[format];
  const stem = derivation.goal.name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 60);
  return fileOf(`derivation-${stem}.${extension}`, write(derivation));
}
