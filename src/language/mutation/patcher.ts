import { contestOf } from '../../model/contests.ts';
import { isError, type Span } from '../../model/diagnostic.ts';
import { indexBy } from '../../model/group-by.ts';
import type { Behaviour, Fault, Model, Rule } from '../../model/model.ts';
import { checkBehaviour, NO_BEHAVIOUR } from '../checker/behaviour.ts';
import { initialBookkeeping } from '../checker/bookkeeping.ts';
import { checkConstraints } from '../checker/constraints.ts';
import { AliasMemory, type Context, type Item } from '../checker/context.ts';
import { entriesAtStart } from '../checker/machines.ts';
import { checkOperation } from '../checker/operations.ts';
import { Precedence } from '../checker/precedence.ts';
import type { EntityOf } from '../checker/scope.ts';
import { checkTransition } from '../checker/transitions.ts';
import type { DeclarationOf, Transition } from '../syntax/tree.ts';
import { type Change, whileChanged } from './change.ts';

export type Patch = Pick<Fault, 'removed' | 'added'>;

/** Checks a declaration as it now stands. */
export type Recheck = (context: Context) => Patch;

const NO_POSITIONS: Patch['removed'] = { initial: [], constraints: [], rules: [] };

/** Turns changed syntax into a patch on a model. It checks as little again as it can, because there are thousands. */
export class Patcher {
  private readonly model: Model;
  private readonly context: Context;
  /** The model's rules before their precedence is settled, at the same positions. */
  private readonly written: Rule[];
  private readonly positions: Map<Rule, number>;
  private readonly contests: Map<string, Rule[]>;
  private readonly byTransition: Map<string, Rule[]>;
  private readonly byMachine: Map<number, Rule[]>;
  private latest?: { change: Change; patch: Patch };

  constructor(model: Model, context: Context) {
    this.model = model;
    this.context = context;
    this.written = checkBehaviour(scratchOf(context)).rules;
    this.positions = new Map(this.written.map((rule, position) => [rule, position]));
    const moves = this.written.filter(({ transition }) => transition);
    this.contests = indexBy(moves, contestOf);
    this.byTransition = indexBy(moves, ({ transition }) => `${transition!.machine} ${transition!.index}`);
    this.byMachine = indexBy(moves, ({ transition }) => transition!.machine);
  }

  /** Undefined if the checker refuses it. */
  patchFor(change: Change, recheck: Recheck): Patch | undefined {
    const context = scratchOf(this.context);
    context.textOf = ({ span }) => this.textAfter(change, span);
    const patch = whileChanged(change, () => context.attempt(() => recheck(context)));
    return context.diagnostics.some(isError) ? undefined : patch;
  }

  /** For a change that the checker accepts. It is checked again when it is read, and only the latest is held. */
  onDemand(change: Change, recheck: Recheck): Patch {
    const patch = (): Patch => {
      if (this.latest?.change !== change) this.latest = { change, patch: this.patchFor(change, recheck)! };
      return this.latest.patch;
    };
    return {
      get removed() {
        return patch().removed;
      },
      get added() {
        return patch().added;
      },
    };
  }

  forTransition({ scope }: Item, syntax: Transition, machine: number, index: number): Recheck {
    const isOwn = ({ transition }: Rule): boolean =>
      transition?.machine === machine && transition.index === index;
    const contests = new Set(this.byTransition.get(`${machine} ${index}`)?.map(contestOf));
    // Its rivals hold its guards, and any rule of the machine may start its clocks again.
    const affected =
      this.model.timing === 'clocked'
        ? [...contests].flatMap((contest) => this.contests.get(contest)!)
        : (this.byMachine.get(machine) ?? []);
    return (context) => {
      const own = checkTransition({ context, scope }, syntax, context.charts[machine], index);
      const rules = [...affected.filter((rule) => !isOwn(rule)), ...own];
      return this.replacing(affected, new Precedence(context).settle({ ...NO_BEHAVIOUR, rules }).rules);
    };
  }

  forOperation({ scope, syntax }: Item<DeclarationOf<'operation'>>): Recheck {
    const action = scope.own('call', syntax.name.text) as EntityOf<'action'>;
    const own = this.written.filter((rule) => rule.action === action.index);
    return (context) => this.replacing(own, [checkOperation({ context, scope }, syntax, action)]);
  }

  /** `positions` are those of its constraints in the model. */
  forConstraints({ scope, syntax }: Item, positions: number[]): Recheck {
    return (context) => ({
      removed: { ...NO_POSITIONS, constraints: positions },
      added: { ...NO_BEHAVIOUR, constraints: checkConstraints({ context, scope }, syntax) },
    });
  }

  /** For a change that may show anywhere. */
  forEverything(): Recheck {
    const all = (part: keyof Behaviour): number[] => [...this.model[part].keys()];
    const removed = { initial: all('initial'), constraints: all('constraints'), rules: all('rules') };
    return (context) => {
      context.aliases = new AliasMemory();
      const behaviour = new Precedence(context).settle(checkBehaviour(context));
      const implied = [...entriesAtStart(context, behaviour.initial), ...initialBookkeeping(context)];
      return { removed, added: { ...behaviour, initial: [...behaviour.initial, ...implied] } };
    };
  }

  /** So that a message about a mutant quotes what the mutant says. */
  private textAfter({ span: changed, written }: Change, span: Span): string {
    const textOf = (start: number, end: number): string =>
      this.context.textOf({ span: { ...span, start, end } });
    const holdsIt = span.file === changed.file && span.start <= changed.start && changed.end <= span.end;
    if (written === undefined || !holdsIt) return textOf(span.start, span.end);
    return textOf(span.start, changed.start) + written + textOf(changed.end, span.end);
  }

  private replacing(old: readonly Rule[], rules: Rule[]): Patch {
    const positions = old.map((rule) => this.positions.get(rule)!);
    return { removed: { ...NO_POSITIONS, rules: positions }, added: { ...NO_BEHAVIOUR, rules } };
  }
}

/** One that knows all that the context does. What it finds, and what it spends of the limits, is its own. */
export function scratchOf(context: Context): Context {
  const own = { diagnostics: [], mentions: [], tables: new Map(), charts: [...context.charts] };
  return Object.assign(Object.create(context) as Context, own);
}
