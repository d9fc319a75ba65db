import { writeName } from '../../language/syntax/lexer.ts';
import type { SourceFile } from '../../language/syntax/tree.ts';
import { type Diagnostic, isError, warning } from '../../model/diagnostic.ts';
import { freshName, inLines, rejectTooLong, textOf, unlessRefused } from '../conversion.ts';
import type { Conversion } from '../importers.ts';
import { spell } from '../spell.ts';
import { type Node, readGraph } from './graph.ts';
import { machineOf, type MealyMachine, type Transition } from './machine.ts';

/** The output before any input. It is the same in every machine, so that two do not differ from the start. */
const NO_OUTPUT_YET = '(start)';
const EMPTY_OUTPUT = '(empty)';

export function convertMealy(source: SourceFile): Conversion {
  return unlessRefused(() => {
    rejectTooLong(source);
    const machine = machineOf(readGraph(source));
    const diagnostics = [...machine.diagnostics, ...warningsOnTick(machine)];
    if (diagnostics.some(isError)) return { diagnostics };
    return { text: textOf(source, blocksOf(machine)), diagnostics };
  });
}

/** An input of that name is the language's own `tick`, which no state can refuse. */
function warningsOnTick({ states, transitions }: MealyMachine): Diagnostic[] {
  const ticks = transitions.filter(({ input }) => input === 'tick');
  const sources = new Set(ticks.map(({ source }) => source));
  if (ticks.length === 0 || sources.size === states.length) return [];
  const message = '‘tick’ is permitted in every state. Where it has no edge, it changes nothing.';
  return [warning('dot', ticks[0].span, message)];
}

function blocksOf({ states, initial, transitions }: MealyMachine): string[][] {
  const spelt = new Set(transitions.map(({ output }) => output));
  const first = writeName(freshName(NO_OUTPUT_YET, spelt));
  const empty = freshName(EMPTY_OUTPUT, spelt);
  const writeOutput = (output: string): string => writeName(output || empty);
  const values = inLines([first, ...[...spelt].map(writeOutput)]);
  const inputs = [...new Set(transitions.map(({ input }) => input))].filter((input) => input !== 'tick');

  const names = stateNames(states);
  const stateLines = (keyword: string, listed: readonly Node[]): string[] =>
    inLines(listed.map((state) => names.get(state)!)).map((line) => `  ${keyword} ${line}`);
  const transitionLine = ({ source, target, input, output }: Transition): string =>
    `  ${names.get(source)} -> ${names.get(target)} on ${writeName(input)} do output := ${writeOutput(output)}`;
  const isInitial = new Set(initial);
  const later = states.filter((state) => !isInitial.has(state));

  return [
    ['output output: {', values.map((line) => `  ${line}`).join(',\n'), '}', `init output == ${first}`],
    inputs.map((input) => `event ${writeName(input)}`),
    ['machine Mealy {', ...stateLines('initial state', initial), ...stateLines('state', later)],
    [...new Set(transitions.map(transitionLine)), '}'],
  ];
}

/** As they are written in the model. */
function stateNames(states: readonly Node[]): Map<Node, string> {
  const taken = new Set<string>();
  return new Map(
    states.map((state) => {
      const name = freshName(state.name.replace(/[\r\n]+/g, ' ').normalize() || 'unnamed', taken);
      taken.add(name);
      return [state, spell(name)];
    }),
  );
}
