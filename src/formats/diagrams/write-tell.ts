import { writeName } from '../../language/syntax/lexer.ts';
import { freshName, inLines } from '../conversion.ts';
import { spell } from '../spell.ts';
import { type Chart, isResting, lineageOf, oneLine, type State } from './chart.ts';
import { indented } from './indented.ts';
import type { Machine } from './machine.ts';
import { inSequence, type Route } from './routes.ts';
import { joined, operation, type Term, writeTerm } from './terms.ts';
import type { Variable } from './variables.ts';

const NOTHING = 'none';
const ACTION = 'action';
const LONGEST_INLINE_LIST = 70;

/** The blocks of the model's text. */
export function blocksOf(chart: Chart, machine: Machine): string[][] {
  return new TellWriter(chart, machine).blocks();
}

/** An output whose values are the texts of actions, or of a table's column. */
interface Report {
  name: string;
  values: Set<string>;
}

class TellWriter {
  private readonly chart: Chart;
  private readonly machine: Machine;
  private readonly taken: Set<string>;
  private readonly names = new Map<State, string>();
  private readonly reports = new Map<string, Report>();
  private readonly events = new Set<string>();
  private readonly isTimed: boolean;

  constructor(chart: Chart, machine: Machine) {
    this.chart = chart;
    this.machine = machine;
    this.taken = new Set(machine.variables.map(({ name }) => name));
    this.isTimed = machine.transitions.some(({ first }) => first.after ?? first.held);
    const stateNames = new Set<string>();
    for (const state of chart.states.filter(isResting)) {
      const name = freshName(state.name, stateNames);
      stateNames.add(name);
      this.names.set(state, name);
    }
  }

  blocks(): string[][] {
    const { chart, machine } = this;
    const [machineName, stateOutput] = ['Machine', 'state'].map((name) => writeName(this.claim(name)));
    // Writing the machine collects the events and the reports that are declared above it.
    const transitions = this.transitionLines();
    const states = this.stateLines(undefined);
    const leaves = this.leavesIn(undefined).map((leaf) => this.names.get(leaf)!);
    const reports = [...this.reports.values()];
    return [
      chart.notes.map(comment),
      chart.warnings.map(({ message }) => comment(`Check: ${message}`)),
      [
        `output ${stateOutput}: ${writeList(leaves)}`,
        ...reports.map(({ name, values }) => `output ${writeName(name)}: ${writeList([...values])}`),
        ...machine.variables.map(declarationOf),
      ],
      [...this.events].map((event) => `event ${writeName(event)}`),
      [`machine ${machineName} {`, ...indented(states)],
      [...indented(transitions), '}'],
      [...this.initLines(), `constraint ${stateOutput} == ${machineName}`],
    ];
  }

  private claim(wanted: string): string {
    const name = freshName(wanted, this.taken);
    this.taken.add(name);
    return name;
  }

  private report(title: string, value: string): string {
    if (!this.reports.has(title)) {
      this.reports.set(title, { name: this.claim(title), values: new Set([NOTHING]) });
    }
    const { name, values } = this.reports.get(title)!;
    values.add(value || NOTHING);
    return `${writeName(name)} := ${writeName(value || NOTHING)}`;
  }

  private leavesIn(parent: State | undefined): State[] {
    const children = this.machine.hierarchy.inside(parent);
    return parent && children.length === 0 ? [parent] : children.flatMap((child) => this.leavesIn(child));
  }

  private nameOf(state: State): string {
    return spell(this.names.get(state)!);
  }

  private stateLines(parent: State | undefined): string[] {
    const { hierarchy } = this.machine;
    const lines: string[] = [];
    let plain: string[] = [];
    const listPlain = (): void => {
      for (const line of inLines(plain)) lines.push(`state ${line}`);
      plain = [];
    };
    for (const state of hierarchy.inside(parent)) {
      const body = [...this.clauseLines(state), ...this.stateLines(state)];
      const isInitial = hierarchy.initial.has(state);
      if (!isInitial && body.length === 0 && state.notes.length === 0) {
        plain.push(this.nameOf(state));
        continue;
      }
      listPlain();
      const head = `${isInitial ? 'initial ' : ''}state ${this.nameOf(state)}`;
      const declaration = body.length > 0 ? [`${head} {`, ...indented(body), '}'] : [head];
      for (const line of [...state.notes.map(comment), ...declaration]) lines.push(line);
    }
    listPlain();
    return lines;
  }

  private clauseLines(state: State): string[] {
    const clauses = (['entry', 'exit'] as const).flatMap((moment) => {
      const { assignments, prose } = this.machine.effects.get(state)![moment];
      const written = writeAssignments(inSequence(assignments, state));
      if (prose.length > 0) written.push(this.report(`last_${moment}`, prose.join(', ')));
      return written.length > 0 ? `${moment} ${written.join(', ')}` : [];
    });
    const resumes = state.resumes && this.machine.hierarchy.inside(state).length > 0;
    return resumes ? ['history', ...clauses] : clauses;
  }

  private transitionLines(): string[] {
    const { transitions } = this.machine;
    const titles = new Set(transitions.flatMap((route) => [...reportsOf(route).keys()]));
    const lines = transitions.flatMap((route) => {
      const { source, after, held, requirements = [], note } = route.first;
      const reported = reportsOf(route);
      // Every transition sets every report, so that a test also sees an action that should not have happened.
      const effects = [
        ...writeAssignments(route.values),
        ...[...titles].map((title) => this.report(title, reported.get(title) ?? '')),
      ];
      const guard = writeTerm(joined('&&', route.guards));
      return this.eventsOf(route).map((event) =>
        [
          requirements.length > 0 && `@req(${requirements.map((each) => JSON.stringify(each)).join(', ')})`,
          `${this.nameOf(source)} -> ${this.nameOf(route.target)}`,
          event && `on ${writeName(event)}`,
          after && `after ${after}`,
          (guard !== 'true' || held) && `when ${guard}`,
          held && `for ${held}`,
          effects.length > 0 && `do ${effects.join(', ')}`,
          note && comment(note),
        ]
          .filter(Boolean)
          .join(' '),
      );
    });
    return [...new Set(lines)];
  }

  /** Undefined stands for no event. A bare arrow gets one, because a test must be able to ask for it. */
  private eventsOf({ first: { event, after, guard, target } }: Route): (string | undefined)[] {
    if (event === undefined && (after ?? guard)) return [undefined];
    if (event === 'tick' && !this.isTimed) return [undefined];
    const name = event === 'tick' ? 'Tick' : (event ?? `to ${target.name}`);
    const events = /^\w+(, ?\w+)+$/.test(name) ? name.split(',').map(oneLine) : [name];
    for (const each of events) this.events.add(each);
    return events;
  }

  private initLines(): string[] {
    const { hierarchy, effects, variables, firstValues } = this.machine;
    // The language takes a first value from the entry of a first state, unless an `init` mentions the variable.
    const firstEntries = [...hierarchy.initial]
      .filter((state) => lineageOf(state).every((each) => hierarchy.initial.has(each)))
      .map((state) => effects.get(state)!.entry);
    const entered = new Set(
      firstEntries.flatMap(({ assignments }) =>
        assignments.flatMap(([name, value]) => (isConstant(value) ? name : [])),
      ),
    );
    if (firstEntries.some(({ prose }) => prose.length > 0)) entered.add(this.reports.get('last_entry')!.name);
    const firsts: [string, Term][] = [
      ...[...this.reports.values()].map(({ name }): [string, Term] => [
        name,
        { kind: 'value', name: NOTHING },
      ]),
      ...variables
        .filter(({ role }) => role !== 'input')
        .map(({ name, type }): [string, Term] => [name, firstValues.get(name) ?? plainestOf(type)]),
    ];
    return firsts
      .filter(([name]) => !entered.has(name))
      .map(([name, value]) => `init ${writeTerm(operation('==', { kind: 'name', name }, value))}`);
  }
}

function reportsOf({ first, prose }: Route): Map<string, string> {
  const reports = new Map(first.outputs);
  return prose.length > 0 ? reports.set(ACTION, prose.join(', ')) : reports;
}

function isConstant({ kind }: Term): boolean {
  return kind !== 'name' && kind !== 'operation';
}

function plainestOf(type: Variable['type']): Term {
  if (type.kind === 'list') return { kind: 'value', name: type.values[0] };
  return type.kind === 'bool' ? { kind: 'boolean', value: false } : { kind: 'number', value: 0 };
}

function declarationOf({ name, role, type }: Variable): string {
  const head = `${role} ${writeName(name)}:`;
  if (type.kind === 'list') return `${head} ${writeList(type.values)}`;
  return type.kind === 'bool' ? `${head} bool` : `${head} ${type.low}..${type.high}`;
}

function writeList(values: readonly string[]): string {
  const lines = inLines(values.map(writeName));
  if (lines.length === 1 && lines[0].length <= LONGEST_INLINE_LIST) return `{${lines[0]}}`;
  return `{\n${indented(lines).join(',\n')}\n}`;
}

function writeAssignments(values: ReadonlyMap<string, Term>): string[] {
  return [...values].map(([name, value]) => `${writeName(name)} := ${writeTerm(value)}`);
}

function comment(text: string): string {
  return `// ${oneLine(text)}`;
}
