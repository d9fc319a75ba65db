import { changesSomething, recordsOfBreaks, recordsOfNoCall } from '../../model/deadlines.ts';
import type { Span } from '../../model/diagnostic.ts';
import { ALWAYS, type Expr, negation, rewriter, variable } from '../../model/expr.ts';
import type { Action, Clause, Model, Rule, Slot, Write } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { BOOL } from '../../model/types.ts';
import type { Timeline } from '../timeline.ts';
import { Clocks } from './clocks.ts';
import { arrives, isInfinite, isPossible, isStill, leaves, reachesSaturation } from './continuity.ts';
import { all, any, clause, implies, is } from './logic.ts';
import type { Quantities } from './quantities.ts';
import { type Excuse, excusesOf, type Switch } from './switches.ts';

const now = (id: number): Expr => variable(id);
const next = (id: number): Expr => variable(id, true);

/** Builds the actions and rules of real time. */
export class Steps {
  readonly actions: Action[];
  readonly rules: Rule[] = [];
  readonly initial: Clause[] = [];
  readonly isPoint: number;
  /** Whether an interval has passed since the tester's last jump. */
  readonly isRested: number;
  private readonly source: Model;
  private readonly quantities: Quantities;
  private readonly span: Span;

  constructor(source: Model, quantities: Quantities) {
    this.source = source;
    this.quantities = quantities;
    this.actions = [...source.actions];
    this.span = source.variables[quantities.all[0].id].span;
    this.isPoint = quantities.add('time point', BOOL, this.span);
    this.isRested = quantities.add('rested', BOOL, this.span);
  }

  addAction(name: string, parameters: Slot[] = []): number {
    const records = recordsOfNoCall(this.source);
    return this.actions.push({ name, kind: 'operation', parameters, records, span: this.span }) - 1;
  }

  /** `rules` and `switches` are the user's, translated. `directions` must still hold at the end of an interval. */
  build(
    rules: readonly Rule[],
    directions: readonly Clause[],
    switches: readonly Switch[],
  ): Pick<Timeline, 'happenings' | 'isUrgent' | 'isWaiting'> {
    const [leave, arrive, fire] = [
      this.addAction('time passing'),
      this.addAction('time passing'),
      this.addAction('a transition'),
    ];
    const isFinite = this.fact(negation(isInfinite(this.quantities.all)), 'no quantity is infinite');
    const guarded = rules.map((rule) =>
      rule.action === null
        ? {
            ...rule,
            guards: [
              ...rule.guards,
              isFinite,
              clause(changesSomething(this.source, rule), 'it changes something', rule.span),
            ],
          }
        : rule,
    );
    const isUrgent = any(
      ...guarded
        .filter(({ action }) => action === null)
        .map(({ guards }) => all(...guards.map(({ expr }) => expr))),
    );
    const isSettled = this.fact(negation(isUrgent), 'no transition is about to fire');
    const mayJump = [
      isFinite,
      isSettled,
      this.fact(now(this.isRested), 'time has passed since the last jump'),
    ];

    for (const rule of guarded) {
      const isCall = rule.action !== null;
      this.rules.push(
        this.asJump(
          { ...rule, action: rule.action ?? fire, guards: [...rule.guards, ...(isCall ? mayJump : [])] },
          isCall,
        ),
      );
    }
    const excuse = excusesOf(switches);
    const clocks = new Clocks(rules, this.quantities, this.span);
    this.addLeaving(leave, [isFinite, isSettled], excuse, clocks);
    this.addArriving(arrive, isSettled, directions, excuse, clocks);
    const change = this.addChange(mayJump);
    const environment = this.addEnvironment(isSettled);
    const startsRested = is(now(this.isRested), '==', Number(change === undefined));
    this.initial.push(this.fact(all(now(this.isPoint), startsRested), 'time starts at a point'), isFinite);
    this.initial.push(...clocks.initial);
    this.actions.forEach((action, i) => {
      this.actions[i] = {
        ...action,
        records: [...action.records, ...recordsOfBreaks({ rules }, i === leave)],
      };
    });
    return {
      happenings: { leave, arrive, fire, change, environment },
      isUrgent,
      isWaiting: clocks.isWaiting,
    };
  }

  /** What holds of quantities whatever the model says. */
  nature(): Clause[] {
    const { all: quantities, variables } = this.quantities;
    const own = quantities.filter(({ sources }) => !sources);
    const settles = own.map((quantity) => any(isInfinite([quantity]), isStill([quantity])));
    return [
      ...quantities.map((quantity) =>
        clause(
          isPossible(quantity, now(this.isPoint)),
          `‘${variables[quantity.id].name}’ is continuous`,
          variables[quantity.id].span,
        ),
      ),
      this.fact(
        implies(isInfinite(quantities), all(...settles)),
        'beside an infinite quantity, every finite one is steady',
      ),
    ];
  }

  private fact(expr: Expr, text: string): Clause {
    return clause(expr, text, this.span);
  }

  private ruleOf(action: number, guards: Clause[], effects: Clause[], written: readonly number[]): Rule {
    const { name } = this.actions[action];
    return { name, action, guards, effects, writes: writesOf(written), requirements: [], span: this.span };
  }

  /** Everything that time can change. The tester holds the direction of an input. */
  private movingParts(): number[] {
    return this.quantities.all.flatMap(({ id, direction, rate, curvature }) => {
      const isInput = this.source.variables[id]?.role === 'input';
      return isInput ? [id] : [...new Set([id, direction, rate, curvature ?? id])];
    });
  }

  private asJump(rule: Rule, isTesters: boolean): Rule {
    const { all: quantities, byId } = this.quantities;
    const written = new Set(rule.writes.map((write) => write.variable));
    const isSolvedAgain = (id: number): boolean =>
      !byId.get(id)?.isKept || (byId.get(id)!.sources?.some((source) => written.has(source)) ?? false);
    const lands = all(
      next(this.isPoint),
      negation(isInfinite(quantities, next)),
      isTesters ? negation(next(this.isRested)) : ALWAYS,
    );
    const writes = writesOf([
      ...this.movingParts().filter(isSolvedAgain),
      this.isPoint,
      ...(isTesters ? [this.isRested] : []),
    ]);
    return {
      ...rule,
      effects: [...rule.effects, this.fact(lands, 'a jump leads to a finite point')],
      writes: [...rule.writes, ...writes],
    };
  }

  private addLeaving(action: number, guards: Clause[], excuse: Excuse, clocks: Clocks): void {
    const { all: quantities } = this.quantities;
    const effects = [
      ...quantities
        .map((quantity) => excuse(quantity, leaves(quantity)))
        .flatMap(({ magnitude, directions }) => [magnitude, directions]),
      all(negation(next(this.isPoint)), next(this.isRested)),
      // An equilibrium is not left without a cause.
      implies(isStill(quantities), isStill(quantities, next)),
      clocks.leaving(),
    ];
    const written = [...this.movingParts(), ...clocks.ids, ...clocks.leadIds, this.isPoint, this.isRested];
    this.rules.push(
      this.ruleOf(
        action,
        [this.fact(now(this.isPoint), 'it is a point'), ...guards],
        [this.fact(all(...effects), 'quantities are continuous')],
        written,
      ),
    );
  }

  private addArriving(
    action: number,
    isSettled: Clause,
    directions: readonly Clause[],
    excuse: Excuse,
    clocks: Clocks,
  ): void {
    const { all: quantities, variables, witnesses } = this.quantities;
    this.actions[action].parameters = witnesses.map((id) => ({ ...variables[id], beside: id }));
    const positions = new Map(witnesses.map((id, index) => [id, index]));
    const last = (id: number): Expr =>
      positions.has(id) ? { kind: 'argument', index: positions.get(id)! } : now(id);
    const atTheEnd = rewriter((node) => (node.kind === 'variable' ? last(node.id) : undefined));
    const guards = [
      this.fact(negation(now(this.isPoint)), 'it is an interval'),
      isSettled,
      this.fact(
        atTheEnd(all(...quantities.map((quantity) => isPossible(quantity, now(this.isPoint))))),
        'quantities are continuous',
      ),
      ...directions.map((each) => ({ ...each, expr: atTheEnd(each.expr) })),
    ];

    // Reaching a bound that saturates is a jump: only what is kept need be continuous.
    const saturates = any(...quantities.map(reachesSaturation));
    const tables = quantities.map((quantity) => {
      const { magnitude, directions: turns } = excuse(quantity, arrives(quantity, last));
      return all(quantity.isKept ? magnitude : any(saturates, magnitude), any(saturates, turns));
    });
    const changes = [...this.movingParts(), ...clocks.ids]
      .filter((id) => !positions.has(id))
      .map((id) => is(next(id), '!=', now(id)));
    const effect = all(
      ...tables,
      any(...changes),
      clocks.arriving(isInfinite(quantities, next)),
      next(this.isPoint),
      implies(saturates, negation(isInfinite(quantities, next))),
    );
    this.rules.push(
      this.ruleOf(
        action,
        guards,
        [this.fact(effect, 'quantities are continuous')],
        [...this.movingParts(), ...clocks.ids, this.isPoint],
      ),
    );
  }

  /** The variables through which those of a role are steered. */
  private handlesOf(role: 'input' | 'uncontrolled'): number[] {
    return idsWithRole(this.source, role).map((id) => this.quantities.byId.get(id)?.direction ?? id);
  }

  private addChange(mayJump: Clause[]): number | undefined {
    const handles = this.handlesOf('input');
    if (handles.length === 0) return undefined;
    const action = this.addAction(
      'a change of inputs',
      handles.map((id) => ({ ...this.quantities.variables[id], beside: id })),
    );
    const argument = (index: number): Expr => ({ kind: 'argument', index });
    const differs = this.fact(
      any(...handles.map((id, i) => is(now(id), '!=', argument(i)))),
      'some input changes',
    );
    const sets = this.fact(
      all(...handles.map((id, i) => is(next(id), '==', argument(i)))),
      'the inputs are as set',
    );
    this.rules.push(this.asJump(this.ruleOf(action, [...mayJump, differs], [sets], handles), true));
    return action;
  }

  private addEnvironment(isSettled: Clause): number | undefined {
    const handles = this.handlesOf('uncontrolled');
    if (handles.length === 0) return undefined;
    const action = this.addAction('a change in the environment');
    const differs = this.fact(
      any(...handles.map((id) => is(now(id), '!=', next(id)))),
      'something uncontrolled changes',
    );
    const guards = [this.fact(negation(now(this.isPoint)), 'it is an interval'), isSettled];
    this.rules.push(this.asJump(this.ruleOf(action, guards, [differs], handles), false));
    return action;
  }
}

function writesOf(ids: readonly number[]): Write[] {
  return ids.map((id) => ({ variable: id, when: ALWAYS }));
}
