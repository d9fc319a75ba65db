import { constant, type Expr, variable } from '../../model/expr.ts';
import type { Rule } from '../../model/model.ts';
import { quoted } from '../../model/wording.ts';
import { problem } from '../problem.ts';
import { joinPath, type Transition } from '../syntax/tree.ts';
import { setting, together } from './bookkeeping.ts';
import { checkAssignments, checkEnsures, inTurn } from './changes.ts';
import { type Chart, type ChartState, isIn, landingsIn, lineOf, stateNamed } from './chart.ts';
import type { Env } from './env.ts';
import { checkClauses } from './expressions.ts';
import { argumentsAreIssued } from './handles.ts';
import { lookUpAction, noTick } from './lookup.ts';
import type { EntityOf } from './scope.ts';
import { withParameters } from './signatures.ts';
import { checkTimers } from './timers.ts';

/** How a rule of a machine stands to the others. */
export interface Passage {
  isOrdered: boolean;
  /** Of the state that the arrow starts from. */
  depth: number;

  /** The names of the states that it leaves. */
  left: string[];
}

/** A rule from each innermost state in each source, to each innermost state that it can end in. */
export function checkTransition(
  env: Env,
  syntax: Transition,
  chart: Chart,
  index: number,
  distinct = (name: string): string => name,
): Rule[] {
  const { context } = env;
  const { machine, isOrdered } = chart;
  const { name: machineName, variable: stateVariable } = context.machines[machine];
  const label = syntax.label?.at(-1)!.text;
  const sources = context.attemptEach(syntax.sources, (name) => ({
    name,
    state: stateNamed(context, chart, name),
  }));
  const target = context.attempt(() => stateNamed(context, chart, syntax.target));
  const action = actionOf(env, syntax);
  const inner = action ? withParameters(env, action) : env;
  const guards = checkClauses(inner, syntax.guard);
  const issued = action ? argumentsAreIssued(context, action.index) : [];
  const assignments = checkAssignments(inner, syntax.assignments);
  const ensures = checkEnsures(inner, syntax.ensures);
  if (!target) return [];

  return sources.flatMap(({ name: written, state: source }) => {
    const arrow = { from: written.text, to: syntax.target.text };
    const on = syntax.event ? ` on ${joinPath(syntax.event).text}` : '';
    const from = syntax.sources.length > 1 ? ` from ${arrow.from}` : '';
    const name = distinct(
      label === undefined
        ? `${machineName}: ${arrow.from} -> ${arrow.to}${on}`
        : `${machineName}.${label}${from}`,
    );
    const timers = checkTimers(env, syntax, chart, source, guards);
    const conditions = [...guards, ...timers.guards];
    // An arrow leaves its source and enters its target, even where one holds the other.
    const [sourceLine, targetLine] = [lineOf(source), lineOf(target)];
    const kept = sourceLine.findIndex(
      (state, i) => state !== targetLine[i] || state === source || state === target,
    );

    return source.leaves.flatMap((leaf) => {
      const left = lineOf(leaf).slice(kept).reverse();
      const memoryOf = (state: ChartState): Expr =>
        left.includes(state) ? constant(state.leaves.indexOf(leaf) + 1) : variable(state.memory!);
      const remembering = left.flatMap((state) =>
        state.memory === undefined
          ? []
          : setting(state.memory, memoryOf(state), { text: 'history', span: state.name.span }),
      );

      return landingsIn(target, memoryOf).map((landing): Rule => {
        const stages = [
          ...left.map(({ exit }) => exit),
          [...assignments, ...ensures.writes.map((write) => ({ effects: [], writes: [write] }))],
          ...lineOf(landing.leaf)
            .slice(kept)
            .map(({ entry }) => entry),
        ];
        // A post-condition overrules what comes before it, and nothing overrules it.
        const { effects, writes } = together([...inTurn(stages), { ...ensures, writes: [] }, ...remembering]);
        if (writes.some((write) => write.variable === stateVariable)) {
          throw problem(
            'not-writable',
            syntax.span,
            `The arrow already says where ${quoted(machineName)} goes.`,
          );
        }
        context.spend(syntax.span, 1);
        const [start, end] = [leaf.name.text, landing.leaf.name.text];
        const rule = {
          name,
          action: action?.index ?? null,
          transition: { machine, index, label, source: start, target: end, arrow },
          deadlines: timers.deadlines.length > 0 ? timers.deadlines : undefined,
          guards: [
            { expr: isIn(context, chart, leaf), text: `${machineName} == ${start}`, span: written.span },
            ...issued,
            ...conditions,
            ...landing.conditions.map((expr) => ({
              expr,
              text: `${arrow.to} resumes in ${end}`,
              span: syntax.target.span,
            })),
          ],
          effects: [
            {
              expr: isIn(context, chart, landing.leaf, true),
              text: `-> ${arrow.to}`,
              span: syntax.target.span,
            },
            ...effects,
          ],
          writes: [{ variable: stateVariable, when: constant(1) }, ...writes],
          requirements: syntax.requirements,
          span: syntax.span,
        };
        const names = left.map((state) => state.name.text);
        context.passages.set(rule, { isOrdered, depth: sourceLine.length, left: names });
        return rule;
      });
    });
  });
}

function actionOf(env: Env, { event, span }: Transition): EntityOf<'action'> | undefined {
  if (!event) {
    const tick = env.context.root.find('call', 'tick');
    if (tick?.kind === 'action') return tick;
    if (env.context.timing !== 'clocked') return undefined;
    throw noTick({ span });
  }
  const action = lookUpAction(env, event);
  if (action.sort === 'event' || action.sort === 'tick') return action;
  const { text, span: place } = joinPath(event);
  const what = action.sort === 'operation' ? 'an operation' : 'a fault';
  throw problem('type', place, `${quoted(text)} is ${what}. A transition is taken on an event.`);
}
