import { pastLimit } from '../../language/limits.ts';
import { constant, equality, type Expr, NEVER, variable } from '../../model/expr.ts';
import { groupBy } from '../../model/group-by.ts';
import type { Model, Rule, Write } from '../../model/model.ts';
import { ruleGroups } from '../../model/queries.ts';
import { combinations } from '../../model/reference.ts';
import { isRelease } from '../../model/staying.ts';
import { quoted } from '../../model/wording.ts';
import { connection, constantIn, inverse } from '../smv/build.ts';
import type { Conditions } from './conditions.ts';
import { comment } from './namer.ts';
import { BINDING, atom, membership, operand } from './phrase.ts';
import type { Vocabulary } from './vocabulary.ts';

// Steps are TRANS and not ASSIGN: NuSMV refuses an assignment that may leave its range, even where it never does.

const MOST_COMBINATIONS = 1000;
/** Each transition says what becomes of every variable that its machine writes on the call. */
const MOST_FRAMES = 1_000_000;

const all = (operands: readonly Expr[]): Expr => connection('and', operands);
const any = (operands: readonly Expr[]): Expr => connection('or', operands);
const isKept = (id: number): Expr => equality(variable(id, true), variable(id));

function writtenBy(rules: readonly Rule[]): number[] {
  return [...new Set(rules.flatMap(({ writes }) => writes.map((write) => write.variable)))];
}

/** Whether two of a machine's rules may both explain one change of its state. */
function isAmbiguous(group: readonly Rule[]): boolean {
  const arrows = group.map(({ transition }) => JSON.stringify([transition?.source, transition?.target]));
  return new Set(arrows).size < arrows.length;
}

export class StepWriter {
  /** By variable, the actions that may write it. */
  readonly writers: number[][];
  private readonly model: Model;
  private readonly conditions: Conditions;
  private readonly groups: Rule[][][];
  private readonly call: { name: string; values: string[] };
  private readonly writesOf = new Map<Rule, Map<number, Write[]>>();

  constructor(model: Model, { entries, call }: Vocabulary, conditions: Conditions) {
    const { name, type } = entries[call];
    this.model = model;
    this.conditions = conditions;
    this.groups = ruleGroups(model);
    this.call = { name, values: type.kind === 'enum' ? type.values : [] };
    this.writers = model.variables.map(() => []);
    model.actions.forEach(({ records }, action) => {
      const written = [...writtenBy(this.groups[action].flat()), ...records.map((each) => each.variable)];
      for (const id of written) this.writers[id].push(action);
    });
  }

  /** A block of lines for each call, and one for what calls leave alone. Frozen variables need none. */
  blocks(isFrozen: (id: number) => boolean): string[][] {
    const { actions, variables, stay } = this.model;
    if (actions.length === 0) return [[comment('There is no call, and so no step.'), 'TRANS FALSE']];
    const calls = actions.map(({ name }, action) => {
      const head = actions.length > 1 ? `TRANS ${this.isAmong([action])} ->` : 'TRANS';
      const parts = this.partsOf(action).filter((part) => constantIn(part) !== 1);
      const lines = parts.flatMap((part) => this.conditions.statement(head, part));
      const title = action === stay?.action ? 'A run that ends stays in its last state.' : `On ${name}`;
      return lines.length > 0 ? [comment(title), ...lines] : [];
    });
    const frames = variables.flatMap(({ stored }, id) => {
      const writers = this.writers[id];
      if (!stored || isFrozen(id) || writers.length === actions.length) return [];
      return this.conditions.statement(
        writers.length > 0 ? `TRANS ${this.isAmong(writers)} |` : 'TRANS',
        isKept(id),
      );
    });
    return [
      ...calls,
      frames.length > 0 ? [comment('Other calls leave a variable as it is.'), ...frames] : [],
    ];
  }

  private isAmong(actions: readonly number[]): string {
    const values = actions.map((action) => this.call.values[action]);
    return operand(membership(atom(this.call.name), values), BINDING.compare);
  }

  /** What holds of every step with this call. */
  private partsOf(action: number): Expr[] {
    const { conditions } = this;
    const { name, kind, records, span } = this.model.actions[action];
    const groups = this.groups[action];
    const written = groups.map(writtenBy);
    const contested = new Set(
      groupBy(written.flat(), (id) => id).flatMap((ids) => (ids.length > 1 ? ids[0] : [])),
    );
    const frames = groups.reduce(
      (sum, group, i) => sum + group.length * (written[i].length + contested.size),
      0,
    );
    if (frames > MOST_FRAMES) {
      throw pastLimit(span, MOST_FRAMES, `pairs of a transition and a variable on ${quoted(name)}`);
    }
    const guards = new Map(groups.flat().map((rule) => [rule, this.guardOf(rule)]));
    const mayIdle = kind === 'tick' || groups.length > 1;
    const taken = new Map<Rule, Expr>();
    const moves = groups.map((group, i) => {
      const own = written[i].filter((id) => !contested.has(id));
      for (const rule of group) {
        const effects = conditions.allHold(rule.effects, action);
        const whole = all([
          guards.get(rule)!,
          effects,
          ...own.map((id) => any([this.writes(rule, id), isKept(id)])),
        ]);
        const isNamed = writtenBy([rule]).some((id) => contested.has(id));
        taken.set(rule, isNamed ? conditions.named(`${rule.name} taken`, whole) : whole);
      }
      const stays = all([inverse(any(group.map((rule) => guards.get(rule)!))), ...own.map(isKept)]);
      return any([...group.map((rule) => taken.get(rule)!), mayIdle ? stays : NEVER]);
    });
    const recorded = records
      .filter((each) => !isRelease(each))
      .map((each) => conditions.holds(equality(variable(each.variable, true), each.value), span, action));
    const isPermitted = kind === 'tick' || groups.length === 1 ? constant(1) : any([...guards.values()]);
    return [isPermitted, ...moves, this.contestedFrames(action, contested, taken), all(recorded)];
  }

  private guardOf({ name, guards, action, transition }: Rule): Expr {
    const { conditions } = this;
    const guard = conditions.named(
      transition ? name : `${name} allowed`,
      conditions.allHold(guards, action!),
    );
    // Printing it now puts the definitions in the order of the rules.
    conditions.printer.condition(guard);
    return guard;
  }

  private writes(rule: Rule, id: number): Expr {
    const { writes, span, action } = rule;
    if (!this.writesOf.has(rule)) {
      this.writesOf.set(
        rule,
        new Map(groupBy(writes, (write) => write.variable).map((own) => [own[0].variable, own])),
      );
    }
    const own = this.writesOf.get(rule)!.get(id) ?? [];
    return any(own.map(({ when }) => this.conditions.holds(when, span, action!)));
  }

  /**
   * A variable that several machines may write changes only if a rule that is taken writes it. Where two rules of one
   * machine may both fit a step, they must not share that work, so each is tried by itself.
   */
  private contestedFrames(
    action: number,
    contested: ReadonlySet<number>,
    taken: ReadonlyMap<Rule, Expr>,
  ): Expr {
    const candidates = this.groups[action].map((group) => {
      const rules = group.filter((rule) => writtenBy([rule]).some((id) => contested.has(id)));
      return contested.size > 1 && isAmbiguous(rules) ? rules.map((rule) => [rule]) : [rules];
    });
    if (candidates.reduce((count, each) => count * each.length, 1) > MOST_COMBINATIONS) {
      const { name, span } = this.model.actions[action];
      throw pastLimit(
        span,
        MOST_COMBINATIONS,
        `combinations of transitions that write the same variables on ${quoted(name)}`,
      );
    }
    const framesFor = (rules: readonly Rule[]): Expr =>
      all(
        Array.from(contested, (id) =>
          any([isKept(id), ...rules.map((rule) => all([taken.get(rule)!, this.writes(rule, id)]))]),
        ),
      );
    return any([...combinations(candidates)].map((chosen) => framesFor(chosen.flat())));
  }
}
