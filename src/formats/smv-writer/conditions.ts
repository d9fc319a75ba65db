import type { Span } from '../../model/diagnostic.ts';
import type { Expr } from '../../model/expr.ts';
import type { Clause, Model, Rule } from '../../model/model.ts';
import { ruleGroups } from '../../model/queries.ts';
import { connection } from '../smv/build.ts';
import { enabledCondition } from './enabled.ts';
import { BINDING, operand } from './phrase.ts';
import { Printer } from './printer.ts';
import { Ranges } from './ranges.ts';
import { type Surroundings, Totaliser } from './total.ts';
import type { Vocabulary } from './vocabulary.ts';

/** Where a condition stands. A number is an action, whose arguments it may read. */
export type Place = 'state' | 'ltl' | number;

const WIDEST_LINE = 100;

/** The model keeps no names of its defines, but a clause or a column of a table that is just one has its text. */
function labelsIn({ tables, initial, constraints, rules, goals }: Model): Map<Expr, string> {
  const written = [
    ...tables.flatMap(({ columns }) => columns),
    ...initial,
    ...constraints,
    ...rules.flatMap(({ guards }) => guards),
    ...goals.flatMap(({ target, assuming, via }) => [...target, ...assuming, ...via]),
  ];
  const named = written.filter(({ expr, text }) => expr.kind === 'shared' && /^[\w.]+$/.test(text));
  return new Map(named.map(({ expr, text }) => [expr, text]));
}

/** Takes a model's conditions to SMV in two stages: `holds` makes them total, and `statement` writes them. */
export class Conditions {
  readonly printer: Printer;
  private readonly model: Model;
  private readonly labels: Map<Expr, string>;
  private readonly ofState: Totaliser;
  private readonly ofLtl: Totaliser;
  private readonly ofCall: Totaliser[];
  private groups?: Rule[][][];

  constructor(model: Model, vocabulary: Vocabulary) {
    const ranges = new Ranges(vocabulary.entries);
    this.model = model;
    this.labels = labelsIn(model);
    this.printer = new Printer(vocabulary, ranges, this.labels);
    const surroundingsFor = (isInLtl: boolean): Surroundings => {
      const known: Expr[] = [];
      const enabled = (action: number): Expr =>
        (known[action] ??= this.findEnabled(action, isInLtl ? 'ltl' : 'state'));
      return { ranges, labels: this.labels, enabled, isInLtl };
    };
    const usual = surroundingsFor(false);
    this.ofState = new Totaliser(usual);
    this.ofLtl = new Totaliser(surroundingsFor(true));
    this.ofCall = vocabulary.parameters.map((parameters) => new Totaliser(usual, parameters));
  }

  holds(expr: Expr, span: Span, place: Place): Expr {
    const totaliser = place === 'state' ? this.ofState : place === 'ltl' ? this.ofLtl : this.ofCall[place];
    return totaliser.holds(expr, span);
  }

  allHold(clauses: readonly Clause[], place: Place): Expr {
    const parts = clauses.map(({ expr, span }) => this.holds(expr, span, place));
    return connection('and', parts);
  }

  /** Makes it a DEFINE wherever it is used. */
  named(label: string, value: Expr): Expr {
    if (value.kind === 'constant') return value;
    const expr: Expr = { kind: 'shared', value };
    this.labels.set(expr, label);
    return expr;
  }

  /** One line if it fits, and otherwise one for each operand of its `&` or `|`. */
  statement(head: string, body: Expr): string[] {
    const line = `${head} ${this.printer.condition(body).text}`;
    if (line.length <= WIDEST_LINE || (body.kind !== 'and' && body.kind !== 'or')) return [line];
    const sign = body.kind === 'and' ? '&' : '|';
    const operands = body.operands.map((each) => operand(this.printer.condition(each), BINDING[body.kind]));
    return [head, ...operands.map((text, i) => `  ${i === 0 ? ' ' : sign} ${text}`)];
  }

  private findEnabled(position: number, place: Place): Expr {
    const action = this.model.actions[position];
    const rules = (this.groups ??= ruleGroups(this.model))[position].flat();
    return this.named(`can ${action.name}`, this.holds(enabledCondition(action, rules), action.span, place));
  }
}
