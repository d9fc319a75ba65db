import type { Calculation, Remainder } from '../../engines/derivation/calculation.ts';
import { describeCall } from '../../model/queries.ts';
import { GENERATED, paragraphs } from '../export/file.ts';
import { type Derivation, describeStanding, PERMISSIONS } from './derivation.ts';
import { describeWritten, rowsOf } from './rows.ts';

function linesOf(derivation: Derivation, branch: Calculation): string[] {
  const lines = rowsOf(derivation, branch).flatMap(
    ({ relation, law, contract, obligation, failure, known, weakest }) => [
      ...(relation || failure
        ? [`${relation || ' '} { ${law}: ${obligation} }  ${failure ? `✗ ${failure}` : '✓'}`]
        : []),
      `  ${contract}`,
      ...(known ? [`      known  ${known}`] : []),
      ...(weakest ? [`      wp     ${weakest}`] : []),
    ],
  );
  return branch.remainder ? [...lines, '', ...linesOfRemainder(derivation, branch.remainder)] : lines;
}

function linesOfRemainder(derivation: Derivation, { known, goal, calls }: Remainder): string[] {
  return [
    `From ${describeWritten(derivation, known)}:`,
    ...goal.map(({ text, isShown }) => `  ${text} ${isShown ? 'follows' : 'remains to be shown'}`),
    ...calls.map(
      ({ args, permitted }, action) =>
        `  ${describeCall(derivation.model, { action, args })} ${PERMISSIONS[permitted]}`,
    ),
  ];
}

export function derivationAsText(derivation: Derivation): string[] {
  const { branches, goal } = derivation;
  const blocks = branches.map((branch, i) => [
    ...(branches.length > 1 ? [`Branch ${i + 1}`] : []),
    ...linesOf(derivation, branch),
  ]);
  return paragraphs([[`${goal.name}: ${describeStanding(derivation)}`], ...blocks]);
}

export function derivationAsMarkdown(derivation: Derivation): string[] {
  const { branches, goal, model } = derivation;
  const escaped = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, '\\$&').replace(/\s+/g, ' ');
  // An indented block has no fence that a name could close.
  const blocks = branches.flatMap((branch, i) => [
    branches.length > 1 ? [`## Branch ${i + 1}`] : [],
    linesOf(derivation, branch)
      .flatMap((line) => line.split(/\r\n?|\n/))
      .map((line) => `    ${line}`.trimEnd()),
  ]);
  return paragraphs([
    [`<!-- ${GENERATED} -->`],
    [`# Derivation of ${escaped(goal.name)} in ${escaped(model.name)}`],
    [describeStanding(derivation)],
    ...blocks,
  ]);
}
