import { groupBy } from '../../model/group-by.ts';
import { quoted } from '../../model/wording.ts';
import { freshName } from '../conversion.ts';
import { excerpt } from '../excerpt.ts';
import { type Arrow, type Chart, indexBy, type State } from './chart.ts';
import { type Effect, looksLikeAssignment, readEffect, readGuard } from './read-code.ts';
import { joined, negated, operation, type Term } from './terms.ts';
import { type Variable, Variables } from './variables.ts';

/** An arrow with its guard and action understood. */
export interface Step extends Effect {
  arrow: Arrow;
  guard?: Term;
}

export interface Behaviour {
  steps: Step[];
  effects: Map<State, Record<'entry' | 'exit', Effect>>;
  variables: Variable[];
}

const ELSE = /^(else|otherwise|default)$/i;
const PLAIN_WORDS = /^(?!not )[^<>=!&|≠≤≥]*$/i;

export function behaviourOf(chart: Chart): Behaviour {
  const variables = new Variables();
  const read = (actions: (string | undefined)[], { span }: State | Arrow): Effect => {
    const effect = readEffect(actions);
    for (const assignment of effect.assignments) variables.noteAssignment(assignment, span);
    for (const text of effect.prose.filter(looksLikeAssignment)) {
      chart.warn(
        span,
        `${quoted(excerpt(text))} cannot be calculated, so it assigns nothing and is kept as text.`,
      );
    }
    return effect;
  };
  const steps: Step[] = chart.arrows.map((arrow) => ({ arrow, ...read([arrow.action], arrow) }));
  const effects = new Map(
    chart.states.map((state) => [state, { entry: read(state.entry, state), exit: read(state.exit, state) }]),
  );

  const guards = new GuardReader(chart, variables);
  for (const [source, leaving] of indexBy(steps, ({ arrow }) => arrow.source)) {
    if (source.kind === 'choice') guards.readBranches(source, leaving);
    else {
      groupBy(leaving, ({ arrow }) => `${arrow.event} ${arrow.after}`).forEach((rivals) =>
        guards.read(rivals),
      );
    }
  }

  const declared = variables.settle();
  for (const effect of [...steps, ...[...effects.values()].flatMap(({ entry, exit }) => [entry, exit])]) {
    effect.assignments = effect.assignments.map((assignment) => variables.resolvedAssignment(assignment));
  }
  for (const step of steps) step.guard &&= variables.resolved(step.guard);
  return { steps, effects, variables: declared };
}

class GuardReader {
  private readonly chart: Chart;
  private readonly variables: Variables;
  private readonly reported = new Set<string>();

  constructor(chart: Chart, variables: Variables) {
    this.chart = chart;
    this.variables = variables;
  }

  /** Of arrows that compete, so that `else` can deny the others. */
  read(rivals: readonly Step[], textOf = ({ arrow }: Step): string | undefined => arrow.guard): void {
    const otherwise = new Set(rivals.filter((step) => ELSE.test(textOf(step) ?? '')));
    for (const step of rivals) {
      const text = textOf(step);
      if (!text || otherwise.has(step)) continue;
      this.setGuard(
        step,
        readGuard(text, (prose) => this.reportProse(prose, step.arrow)),
      );
    }
    const denials = rivals.flatMap(({ guard }) => (guard ? negated(guard) : []));
    for (const step of otherwise) step.guard = joined('&&', denials);
  }

  /** Nothing happens at a choice, so whatever a branch is labelled with is its condition. */
  readBranches(choice: State, branches: readonly Step[]): void {
    const labelOf = ({ arrow }: Step): string => arrow.guard ?? arrow.event ?? '';
    for (const { arrow } of branches.filter(
      (step) => step.arrow.after ?? (step.arrow.guard && step.arrow.event),
    )) {
      const trigger = quoted(arrow.event ?? `after ${arrow.after}`);
      this.chart.warn(arrow.span, `${trigger} is left out, because nothing waits at ${quoted(choice.name)}.`);
    }
    const labels = branches.map(labelOf);
    const isAnswer = (label: string): boolean =>
      PLAIN_WORDS.test(label) && !ELSE.test(label) && !this.variables.isAssigned(label);
    if (branches.length === 1) return this.read(branches, labelOf);
    if (!labels.every(isAnswer)) return this.read(branches, (step) => labelOf(step) || 'else');

    // Answers such as ‘yes’ and ‘no’ exclude each other, so they are the values of one input.
    const name = freshName(choice.name, { has: (wanted) => this.variables.isAssigned(wanted) });
    for (const step of branches) {
      const answer = labelOf(step) || `to ${step.arrow.target.name}`;
      this.setGuard(step, operation('==', { kind: 'name', name }, { kind: 'value', name: answer }));
    }
    this.variables.noteComplete(name);
  }

  private setGuard(step: Step, guard: Term): void {
    step.guard = guard;
    this.variables.noteGuard(guard, step.arrow.span);
  }

  private reportProse(prose: string, { span }: Arrow): void {
    if (this.reported.has(prose)) return;
    this.reported.add(prose);
    const message = `The guard ${quoted(excerpt(prose))} is not a formula, so it is an input that the tester makes true or false.`;
    this.chart.warn(span, message);
  }
}
