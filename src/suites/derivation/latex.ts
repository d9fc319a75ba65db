import type { Calculation } from '../../engines/derivation/calculation.ts';
import type { Notation } from '../../language/printer/expression.ts';
import { GENERATED, paragraphs } from '../export/file.ts';
import { type Derivation, describeStanding } from './derivation.ts';
import { rowsOf } from './rows.ts';

const SYMBOLS: Record<string, string | undefined> = {
  '&&': '\\land',
  '||': '\\lor',
  '!': '\\lnot ',
  '==': '=',
  '!=': '\\neq',
  '<=': '\\leq',
  '>=': '\\geq',
  '*': '\\cdot',
  '%': '\\bmod',
  '⊓': '\\sqcap',
  '⊑': '\\sqsubseteq',
  '⇒': '\\Rightarrow',
  μ: '\\mu ',
  '·': '\\cdot',
  '…': '\\ldots',
  '{': '\\{',
  '}': '\\}',
};

/** By its code, no character has a meaning to TeX, and none forms a ligature with the next. */
function escaped(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\{}$&#^_%~<>|"`!?-]/g, (character) => `{\\symbol{${character.charCodeAt(0)}}}`)
    .replaceAll('…', '\\ldots{}');
}

const LATEX: Notation = {
  name: (text) => `\\textsf{${escaped(text)}}`,
  symbol: (text) => SYMBOLS[text] ?? text,
};

const PREAMBLE = [
  '\\documentclass{article}',
  '\\usepackage[T1]{fontenc}',
  '\\usepackage{amssymb}',
  '\\raggedright',
  '\\newcommand{\\law}[2]{\\par\\smallskip\\hangindent=4em\\makebox[2em][l]{$#1$}\\{ #2 \\}}',
  '\\newcommand{\\contract}[1]{\\par\\hangindent=4em\\hspace*{2em}$#1$}',
  '\\newcommand{\\condition}[2]{\\par\\hangindent=8em\\hspace*{4em}\\makebox[4em][l]{\\emph{#1}}$#2$}',
];

function linesOf(derivation: Derivation, branch: Calculation): string[] {
  return rowsOf(derivation, branch, LATEX).flatMap(
    ({ relation, law, contract, obligation, failure, known, weakest }) => [
      ...(relation || failure
        ? [
            `\\law{${relation}}{${law}: $${obligation}$} ${failure ? `\\textbf{${escaped(failure)}}` : '\\checkmark'}`,
          ]
        : []),
      // A formula is broken only where that is allowed.
      `\\contract{${contract.replaceAll('; ', ';\\allowbreak\\ ')}}`,
      ...(known ? [`\\condition{known}{${known}}`] : []),
      ...(weakest ? [`\\condition{wp}{${weakest}}`] : []),
    ],
  );
}

export function derivationAsLatex(derivation: Derivation): string[] {
  const { branches, goal, model } = derivation;
  return paragraphs([
    [`% ${GENERATED}`, ...PREAMBLE],
    ['\\begin{document}', `\\section*{Derivation of ${escaped(goal.name)} in ${escaped(model.name)}}`],
    [describeStanding(derivation)],
    ...branches.map((branch, i) => [
      branches.length > 1 ? `\\subsection*{Branch ${i + 1}}` : '\\medskip',
      ...linesOf(derivation, branch),
    ]),
    ['\\end{document}'],
  ]);
}
