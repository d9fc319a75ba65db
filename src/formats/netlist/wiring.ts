import { LIMITS } from '../../language/limits.ts';
import { misspelling, type Problem, problem } from '../../language/problem.ts';
import type { Name } from '../../language/syntax/tree.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { dependencyOrder } from '../../model/dependency-order.ts';
import { listOf, quoted } from '../../model/wording.ts';
import { excerpt } from '../excerpt.ts';
import { FLIP_FLOP } from './gates.ts';
import type { Gate, Netlist } from './read.ts';

function shown({ text }: Name): string {
  return quoted(excerpt(text));
}

/** Every signal must have one source, and every loop must pass through a flip-flop. */
export function wiringErrors({ inputs, outputs, gates }: Netlist): Diagnostic[] {
  const problems: Problem[] = [];
  const isFull = (): boolean => problems.length >= LIMITS.diagnostics;
  const sources = new Map<string, Name>();
  for (const signal of [...inputs, ...gates.map((gate) => gate.signal)]) {
    const earlier = sources.get(signal.text);
    if (!earlier) sources.set(signal.text, signal);
    if (!earlier || isFull()) continue;
    const message = `${shown(signal)} already has a source, on line ${earlier.span.line}.`;
    problems.push(problem('duplicate', signal.span, message));
  }
  for (const signal of [...outputs, ...gates.flatMap((gate) => gate.operands)]) {
    if (sources.has(signal.text) || isFull()) continue;
    const message = `${shown(signal)} is neither an input nor the output of a gate.`;
    problems.push(misspelling('unknown-name', signal, message, sources.keys()));
  }
  if (problems.length === 0) problems.push(...loopIn(gates));
  return problems.map(({ diagnostic }) => diagnostic!).sort((a, b) => a.span.start - b.span.start);
}

function loopIn(gates: readonly Gate[]): Problem[] {
  const positions = new Map(gates.map(({ signal }, i) => [signal.text, i]));
  const { loop } = dependencyOrder(
    gates.map(({ kind, operands }) =>
      kind === FLIP_FLOP ? [] : operands.flatMap(({ text }) => positions.get(text) ?? []),
    ),
  );
  if (!loop) return [];
  const signals = loop.map((position) => gates[position].signal);
  const message = `There is a loop without a flip-flop, through ${listOf(signals.map(shown))}.`;
  return [problem('circular', signals[0].span, message)];
}
