import { quoted } from '../../model/wording.ts';
import { type Arrow, type Chart, indexBy, isResting, lineageOf, refuse, type State } from './chart.ts';

/** Which states hold which, and where each begins. */
export class Hierarchy {
  readonly initial = new Set<State>();
  private readonly chart: Chart;
  private readonly children: Map<State | undefined, State[]>;
  private readonly firstChild = new Map<State | undefined, State>();
  /** The states that are resumed only through a history mark. */
  private readonly marked = new Set<State>();

  constructor(chart: Chart) {
    this.chart = chart;
    this.children = indexBy(chart.states.filter(isResting), ({ parent }) => parent);
    for (const state of chart.states) {
      if (state.parent && !isResting(state.parent)) {
        refuse(
          state.parent.span,
          `${quoted(state.parent.name)} is a ${state.parent.kind}, so it cannot hold states.`,
        );
      }
      if (isHistory(state)) this.addHistory(state);
    }
  }

  inside(parent: State | undefined): State[] {
    return this.children.get(parent) ?? [];
  }

  /** An arrow may point deep into other states, which then come first too. */
  markInitial(state: State, within: State | undefined, { span }: Arrow): void {
    const lineage = lineageOf(state);
    const depth = within ? lineage.indexOf(within) : lineage.length;
    if (depth <= 0) {
      return this.chart.warn(
        span,
        `${quoted(state.name)} is not inside ${quoted(within!.name)}, so it cannot be its first state.`,
      );
    }
    for (const each of lineage.slice(0, depth)) this.addInitial(each);
  }

  hasInitial(parent: State | undefined): boolean {
    return this.firstChild.has(parent);
  }

  /** Wherever it matters and the diagram does not say, the first state mentioned is taken. */
  completeInitials(entered: ReadonlySet<State>): void {
    const complete = (parent: State | undefined, isEntered: boolean): void => {
      const [first, ...others] = this.inside(parent);
      if (first && isEntered && !this.hasInitial(parent)) {
        this.addInitial(first);
        const where = parent ? ` in ${quoted(parent.name)}` : '';
        const message = `No state${where} is marked as the first, so ${quoted(first.name)} is taken. Mark one with an arrow from ‘[*]’.`;
        if (others.length > 0) this.chart.warn(first.span, message);
      }
      for (const child of this.inside(parent)) complete(child, entered.has(child) || this.initial.has(child));
    };
    complete(undefined, true);
  }

  /** In the language, entering a state with history resumes it. So an arrow that must not goes to its first state. */
  landingOf(target: State): State {
    if (isHistory(target)) return target.parent!;
    let landing = target;
    for (let each: State | undefined = target; each; each = this.firstChild.get(each)) {
      if (this.marked.has(each)) landing = this.firstChild.get(each) ?? each;
    }
    return landing;
  }

  private addInitial(state: State): void {
    this.initial.add(state);
    if (!this.hasInitial(state.parent)) this.firstChild.set(state.parent, state);
  }

  private addHistory({ parent, kind, span }: State): void {
    if (!parent || this.inside(parent).length === 0) {
      refuse(span, 'A history mark belongs to a state that holds other states.');
    }
    parent.resumes = true;
    this.marked.add(parent);
    if (kind === 'history' && this.inside(parent).some((child) => this.inside(child).length > 0)) {
      this.chart.warn(
        span,
        `The shallow history of ${quoted(parent.name)} becomes deep: it resumes in the innermost state.`,
      );
    }
  }
}

export function isHistory({ kind }: State): boolean {
  return kind === 'history' || kind === 'deep history';
}
