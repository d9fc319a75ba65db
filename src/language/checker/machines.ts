import { mentionedIn } from '../../model/causality.ts';
import { warning } from '../../model/diagnostic.ts';
import { anyOf, constant, implication, nodesOf, withoutPrimes } from '../../model/expr.ts';
import type { Behaviour, Clause, Machine } from '../../model/model.ts';
import { quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import type { DeclarationOf, Name } from '../syntax/tree.ts';
import { together } from './bookkeeping.ts';
import { inTurn } from './changes.ts';
import { type Chart, type ChartState, checkChart, initialAmong, isIn, landingsIn, lineOf } from './chart.ts';
import { Context } from './context.ts';
import type { Env } from './env.ts';
import { Scope } from './scope.ts';
import { checkTransition } from './transitions.ts';

export function checkMachine(env: Env, syntax: DeclarationOf<'machine'>, machine: number): Behaviour {
  const { context } = env;
  const chart = checkChart(env, syntax, machine);
  const labels = new Scope();
  const uses = new Map<string, number>();
  const distinct = (name: string): string => {
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return uses.get(name) === 1 ? name : `${name} (${uses.get(name)})`;
  };
  const rules = context.attemptEach(syntax.transitions, (transition, index) => {
    const { label, span: source } = transition;
    if (label) {
      if (label.length > 1) {
        throw problem('syntax', label[0].span, 'Only a fault names a transition with a dot.');
      }
      context.declare(labels, 'constraint', { kind: 'label', name: label[0], sort: 'transition', source });
    }
    return checkTransition(env, transition, chart, index, distinct);
  });
  context.transitionLabels[machine] ??= labels;
  // A fault that redefines a name has the machine checked again, and its own transitions need that chart.
  if (syntax.span === context.machines[machine].span) {
    context.charts[machine] = chart;
    context.machines[machine].states = statesOf(chart);
  }
  warnOfOpenStarts(context, syntax, chart);
  return { initial: firstStates(context, chart), constraints: [], rules: rules.flat() };
}

function statesOf({ states }: Chart): Machine['states'] {
  return [...states.values()].map(({ name, requirements, code, leaves }) => ({
    name: name.text,
    requirements,
    span: name.span,
    isGroup: code === undefined,
    codes: leaves.map((leaf) => leaf.code!),
  }));
}

function firstLeavesOf({ top }: Chart): ChartState[] {
  return initialAmong(top).flatMap((state) => landingsIn(state, () => constant(0)).map(({ leaf }) => leaf));
}

function firstStates(context: Context, chart: Chart): Clause[] {
  const marked = [...chart.states.values()].filter(({ isInitial }) => isInitial);
  if (marked.length === 0) return [];
  const leaves = firstLeavesOf(chart);
  return [
    {
      expr: anyOf(leaves.map((leaf) => isIn(context, chart, leaf))),
      text: `initial state ${leaves.map(({ name }) => name.text).join(', ')}`,
      span: marked[0].name.span,
    },
  ];
}

/** The `entry` of a first state gives the first value of what no `init` speaks of, unless it needs an earlier one. */
export function entriesAtStart(context: Context, initial: readonly Clause[]): Clause[] {
  const settled = new Set(initial.flatMap(({ expr }) => mentionedIn(expr)));
  return context.charts.flatMap((chart) =>
    firstLeavesOf(chart).flatMap((leaf) => {
      const changes = inTurn(lineOf(leaf).map(({ entry }) => entry));
      const written = new Set(together(changes).writes.map((write) => write.variable));
      const readsWritten = ({ expr }: Clause): boolean =>
        nodesOf([expr]).some((node) => node.kind === 'variable' && !node.next && written.has(node.id));
      return changes
        .filter(
          ({ writes, effects }) =>
            !writes.some((write) => settled.has(write.variable)) && !effects.some(readsWritten),
        )
        .flatMap(({ effects }) => effects)
        .map((effect) => ({
          ...effect,
          expr: implication(isIn(context, chart, leaf), withoutPrimes(effect.expr)),
        }));
    }),
  );
}

function warnOfOpenStarts(context: Context, syntax: DeclarationOf<'machine'>, chart: Chart): void {
  const isOpen = (states: readonly ChartState[]): boolean => !states.some(({ isInitial }) => isInitial);
  const warn = ({ text, span }: Name, verb: string): void => {
    const message = `${quoted(text)} has no initial state, so ${verb} in any.`;
    context.report({ diagnostic: warning('no-initial', span, message) });
  };
  if (isOpen(chart.top)) warn(syntax.name, 'it may start');
  const targets = new Set(syntax.transitions.map(({ target }) => target.text));
  for (const { name, children, isInitial } of chart.states.values()) {
    if (children.length > 1 && isOpen(children) && (isInitial || targets.has(name.text))) {
      warn(name, 'entering it may end');
    }
  }
}
