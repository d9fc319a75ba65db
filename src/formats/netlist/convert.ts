import { LIMITS, pastLimit } from '../../language/limits.ts';
import { problem } from '../../language/problem.ts';
import { writeName } from '../../language/syntax/lexer.ts';
import type { Name, SourceFile } from '../../language/syntax/tree.ts';
import { freshName, inLines, rejectTooLong, textOf, unlessRefused } from '../conversion.ts';
import type { Conversion } from '../importers.ts';
import { locator } from '../locator.ts';
import { FLIP_FLOP, GATES } from './gates.ts';
import { type Gate, type Netlist, readNetlist } from './read.ts';
import { wiringErrors } from './wiring.ts';

export function convertNetlist(source: SourceFile): Conversion {
  return unlessRefused(() => {
    rejectTooLong(source);
    const { netlist, errors } = readNetlist(source);
    if (errors.length > 0) return { diagnostics: errors };
    checkSize(source, netlist);
    const diagnostics = wiringErrors(netlist);
    return diagnostics.length > 0
      ? { diagnostics }
      : { text: textOf(source, blocksOf(netlist)), diagnostics };
  });
}

function checkSize(source: SourceFile, { inputs, outputs, gates }: Netlist): void {
  const start = locator(source)(0);
  if (outputs.length === 0) throw problem('bench', start, 'This netlist has no ‘OUTPUT’.');
  if (inputs.length === 0) throw problem('bench', start, 'This netlist has no ‘INPUT’.');
  const observed = new Set(textsOf(outputs));
  const readBack = inputs.filter(({ text }) => observed.has(text));
  // The clock takes one variable.
  const most = LIMITS.variables - 1;
  const excess = [...inputs, ...readBack, ...gates.map(({ signal }) => signal)].at(most);
  if (excess) throw pastLimit(excess.span, most, 'signals');
}

function textsOf(names: readonly Name[]): string[] {
  return names.map(({ text }) => text);
}

function declarations(keyword: string, names: readonly string[]): string[] {
  return inLines(names.map(writeName)).map((line) => `${keyword} ${line}: bool`);
}

function valueOf({ kind, operands }: Gate): string {
  return GATES.get(kind)!.write(textsOf(operands).map(writeName));
}

function blocksOf({ inputs, outputs, gates }: Netlist): string[][] {
  const given = new Set(textsOf(inputs));
  const observed = new Set(textsOf(outputs));
  const driven = gates.map(({ signal }) => signal.text);
  const hidden = driven.filter((name) => !observed.has(name));
  const drivenOutputs = [...observed].filter((name) => !given.has(name));
  const taken = new Set([...given, ...driven]);
  const flipFlops = gates.filter(({ kind }) => kind === FLIP_FLOP);
  const logic = gates.filter(({ kind }) => kind !== FLIP_FLOP);
  return [
    declarations('input', [...given]),
    declarations('output', drivenOutputs),
    declarations('var', hidden),
    [...observed].filter((name) => given.has(name)).flatMap(readBackLines),
    logic.map((gate) => `constraint ${writeName(gate.signal.text)} == ${valueOf(gate)}`),
    flipFlops.map(({ signal }) => `init !${writeName(signal.text)}`),
    flipFlops.length > 0 ? clockLines(freshName('Clock', taken), flipFlops) : [],
  ];
}

/** No signal has a space in its name, so the output's name is free. */
function readBackLines(input: string): string[] {
  const [pin, output] = [input, `${input} out`].map(writeName);
  return [`output ${output}: bool reads ${pin}`, `constraint ${output} == ${pin}`];
}

function clockLines(name: string, flipFlops: readonly Gate[]): string[] {
  const assignments = flipFlops.map((gate) => `    ${writeName(gate.signal.text)} := ${valueOf(gate)}`);
  return [
    `machine ${writeName(name)} {`,
    '  initial state Running',
    '  Running -> Running on tick do',
    assignments.join(',\n'),
    '}',
  ];
}
