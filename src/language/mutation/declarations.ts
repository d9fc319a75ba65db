import type { MutationKind } from '../../model/faults.ts';
import { wholeOf } from '../../model/queries.ts';
import { describeDuration, quoted } from '../../model/wording.ts';
import { type Chart, lineOf } from '../checker/chart.ts';
import type { Context } from '../checker/context.ts';
import type { Env } from '../checker/env.ts';
import { checkDuration } from '../checker/timers.ts';
import {
  type Assignment,
  type Declaration,
  type DeclarationOf,
  type Duration,
  type Effects,
  everyStateList,
  type Expression,
  joinPath,
  type Name,
  type Node,
  type StateList,
  type Transition,
} from '../syntax/tree.ts';
import { alternativesTo, type Change, without } from './change.ts';
import { ExpressionChanges, negationOf } from './expressions.ts';

type Machine = DeclarationOf<'machine'>;

/** The transitions with a guard and no timer, by the name of each of their sources. */
type Guarded = Map<string, Transition[]>;

/** The mistakes that can be made in each kind of declaration. */
export class DeclarationChanges {
  private readonly env: Env;
  private readonly context: Context;
  private readonly expressions: ExpressionChanges;
  private readonly outputs: Set<string>;

  constructor(env: Env) {
    this.env = env;
    this.context = env.context;
    this.expressions = new ExpressionChanges(env.context);
    const outputs = env.context.variables.filter(({ role }) => role === 'output');
    this.outputs = new Set(outputs.map((each) => each.result?.base ?? wholeOf(each)));
  }

  /** For each of them. */
  ofTransitions({ transitions }: Machine, chart: Chart): Change[][] {
    const names = [...chart.states.keys()];
    const guarded = guardedBySource(transitions);
    return transitions.map((transition) => this.ofTransition(transition, chart, names, guarded));
  }

  private ofTransition(
    transition: Transition,
    chart: Chart,
    stateNames: string[],
    guarded: Guarded,
  ): Change[] {
    const { guard, after, held, span } = transition;
    const timers = [after, held].filter((each) => each !== undefined);
    // A `for` cannot do without its condition, and `true` serves every case.
    const unguarded = guard ? [this.dropping('guard', guard, guard, { kind: 'boolean', value: true })] : [];
    return [
      { kind: 'missing', text: 'is missing', span, node: transition, fields: { sources: [] } },
      ...wrongTargets(transition, stateNames),
      ...unguarded,
      ...(guard ? this.expressions.ofCondition(guard, 'guard') : []),
      ...timers.flatMap((timer) => this.ofDuration(timer)),
      ...this.lostPriorities(transition, guarded, chart),
      ...this.ofEffects(transition),
    ];
  }

  ofOperation(operation: DeclarationOf<'operation'>): Change[] {
    const { requires } = operation;
    const ofRequirements = requires.flatMap((requirement, i) => {
      const { condition, otherwise } = requirement;
      const next = requires.at(i + 1);
      const changes = [
        this.dropping('guard', condition, operation, { requires: without(requires, requirement) }),
        ...this.expressions.ofCondition(condition, 'guard'),
        ...(otherwise ?? []).flatMap(({ value }) => this.expressions.ofValue(value, 'output')),
      ];
      if (!otherwise || !next?.otherwise) return changes;
      const text = `tries ${this.context.quote(next.condition)} before ${this.context.quote(condition)}`;
      const fields = { requires: requires.toSpliced(i, 2, next, requirement) };
      return [...changes, { kind: 'priority' as const, text, span: next.span, node: operation, fields }];
    });
    const never: Expression = { kind: 'boolean', value: false, span: operation.name.span };
    const fields = { requires: [{ condition: never, span: never.span }] };
    const missing: Change = {
      kind: 'missing',
      text: 'does nothing',
      span: never.span,
      node: operation,
      fields,
    };
    return [missing, ...ofRequirements, ...this.ofEffects(operation)];
  }

  ofConstraints(syntax: Declaration): Change[] {
    if (syntax.kind === 'when') {
      const inside = syntax.body.flatMap((member) => this.ofConstraints(member));
      return [...this.expressions.ofCondition(syntax.condition, 'guard'), ...inside];
    }
    if (syntax.kind !== 'constraint' || syntax.body.kind === 'relation') return [];
    return this.expressions.ofDemand(syntax.body, 'output');
  }

  ofDefine({ value }: DeclarationOf<'definition'>): Change[] {
    return this.expressions.ofValue(value, 'guard');
  }

  /** Where the machine and each of its states begin, and what a state does and remembers. */
  ofStates(machine: Machine): Change[] {
    const ofBodies = everyStateList(machine).flatMap(({ names: [name], body }) => {
      if (!body) return [];
      const forgetting = body.history
        ? [this.dropping('start', body.history, body, { history: undefined })]
        : [];
      const changes = [
        ...wrongStarts(body),
        ...forgetting,
        ...this.ofAssignments(body, 'entry'),
        ...this.ofAssignments(body, 'exit'),
      ];
      return changes.map((change) => ({ ...change, text: `in ${name.text}, ${change.text}` }));
    });
    return [...wrongStarts(machine), ...ofBodies];
  }

  private ofEffects(effects: Effects): Change[] {
    const ofPostConditions = effects.ensures.flatMap((each) => this.expressions.ofDemand(each, 'assignment'));
    return [...this.ofAssignments(effects, 'assignments'), ...ofPostConditions];
  }

  private ofAssignments<Key extends string>(holder: Record<Key, Assignment[]>, key: Key): Change[] {
    return holder[key].flatMap((assignment) => {
      const target = this.context.textOf(assignment.target);
      const kind = this.isOutput(assignment.target) ? 'output' : 'assignment';
      const ofValue = this.expressions
        .ofValue(assignment.value, kind)
        .map((change) => ({ ...change, text: `for ${target}, ${change.text}` }));
      return [
        this.dropping(kind, assignment, holder, { [key]: without(holder[key], assignment) }),
        ...ofValue,
      ];
    });
  }

  private isOutput(place: Expression): boolean {
    if (place.kind === 'index') return this.isOutput(place.array);
    if (place.kind === 'field') return this.isOutput(place.record);
    if (place.kind !== 'path') return false;
    const { prefix } = this.env.scope;
    const names = [place.path[0].text, joinPath(place.path).text];
    return names.some((name) => this.outputs.has(name) || this.outputs.has(prefix + name));
  }

  /** Half and twice as long, which a real test can see whatever its margins are. */
  private ofDuration(duration: Duration): Change[] {
    const { span } = duration;
    const milliseconds = checkDuration(this.env, duration);
    return [Math.floor(milliseconds / 2), 2 * milliseconds].map((value) => ({
      kind: 'deadline',
      text: `${this.context.quote(duration)} becomes ${quoted(describeDuration(value / 1000))}`,
      span,
      node: duration,
      fields: { amount: { kind: 'number', value, span }, secondsPerUnit: 0.001 },
    }));
  }

  /** It gives way to a transition that it should win over. Giving way to one without a guard is being missing. */
  private lostPriorities(transition: Transition, guarded: Guarded, chart: Chart): Change[] {
    const eventOf = ({ event }: Transition): string | undefined => event && joinPath(event).text;
    const around = (source: Name): string[] =>
      lineOf(chart.states.get(source.text)!).map(({ name }) => name.text);
    const winsOver = (other: Transition, source: Name): boolean => {
      const isEarlier = chart.isOrdered && transition.span.start < other.span.start;
      return other.sources.some(
        ({ text }) => around(source).includes(text) && (text !== source.text || isEarlier),
      );
    };
    if (transition.held) return [];
    const nearby = new Set(around(transition.sources[0]).flatMap((name) => guarded.get(name) ?? []));
    return [...nearby]
      .sort((a, b) => a.span.start - b.span.start)
      .flatMap((other): Change[] => {
        const isRival = other !== transition && eventOf(other) === eventOf(transition);
        if (!isRival || !transition.sources.every((source) => winsOver(other, source))) return [];
        const { span } = transition;
        const operands = [transition.guard ?? [], negationOf(other.guard!)].flat();
        const fields = { guard: { kind: 'logic', op: '&&', operands, span } };
        return [
          { kind: 'priority', text: `gives way to ${describeArrow(other)}`, span, node: transition, fields },
        ];
      });
  }

  private dropping(kind: MutationKind, part: Node, node: object, fields: object): Change {
    return { kind, text: `without ${this.context.quote(part)}`, span: part.span, node, fields };
  }
}

export function describeArrow({ label, sources, target, event }: Transition): string {
  if (label) return joinPath(label).text;
  const arrow = `${sources.map(({ text }) => text).join(' | ')} -> ${target.text}`;
  return event ? `${arrow} on ${joinPath(event).text}` : arrow;
}

/** Staying in the source is the likeliest mistake, so it is always among them. */
function wrongTargets(transition: Transition, stateNames: readonly string[]): Change[] {
  const { target, sources } = transition;
  const others = alternativesTo(target.text, stateNames);
  return without([...new Set([sources[0].text, ...others])], target.text).map((text) => ({
    kind: 'target',
    text: `goes to ${text}`,
    span: target.span,
    node: target,
    fields: { text },
  }));
}

function guardedBySource(transitions: readonly Transition[]): Guarded {
  const guarded: Guarded = new Map();
  for (const transition of transitions.filter(({ guard, after, held }) => guard && !after && !held)) {
    for (const { text } of transition.sources) {
      if (!guarded.has(text)) guarded.set(text, []);
      guarded.get(text)!.push(transition);
    }
  }
  return guarded;
}

function wrongStarts(holder: { states: StateList[] }): Change[] {
  const singles = holder.states.flatMap((list) => list.names.map((name) => ({ ...list, names: [name] })));
  const first = singles.find(({ initial }) => initial);
  if (!first) return [];
  return alternativesTo(first, singles).map((other) => ({
    kind: 'start',
    text: `starts in ${other.names[0].text}`,
    span: first.names[0].span,
    node: holder,
    fields: { states: singles.map((each) => ({ ...each, initial: each === other })) },
  }));
}
