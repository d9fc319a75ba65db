import { type Analysis, analyse } from '../../language/analyse.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { isError } from '../../model/diagnostic.ts';
import { readSmv, type SmvFile } from './read.ts';

export interface SmvAnalysis extends Analysis {
  smv: SmvFile;
}

/** It has the text and the model of the file, and none of the declarations that `.tell` forms would edit. */
export function analyseSmv({ path, text }: SourceFile): SmvAnalysis {
  const smv = readSmv({ path, text });
  const { diagnostics, model } = smv;
  const blank = analyse({ path, text: '' });
  const entry = { ...blank.entry, text, diagnostics: diagnostics.filter(isError) };
  return { ...blank, entry, files: [entry], diagnostics, model, smv };
}
