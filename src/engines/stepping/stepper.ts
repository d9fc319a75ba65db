import { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import type { Unrolling } from '../../encoding/unrolling.ts';
import { isChoice } from '../../model/choices.ts';
import type { Explanation } from '../../model/diagnostic.ts';
import type { Call, Model, Rule, State } from '../../model/model.ts';
import { causeOf, describeCall, idsWhere } from '../../model/queries.ts';
import { quoted, quotedTexts } from '../../model/wording.ts';
import type { Poll } from '../../solvers/limit.ts';
import type { Lit } from '../../solvers/sat/index.ts';
import { explainNoOutcome } from '../goals/flaw.ts';
import { explainNoStart } from '../goals/impossible.ts';
import { Replayer } from '../replay.ts';

/** A state, with the variables that could have had another value. */
export interface Landing {
  state: State;
  open: number[];
  /** The state that was left, with the choices that lead here. */
  origin?: State;
}

/** What a call can do in a state. */
export interface Opportunity {
  action: number;
  /** Between them, these take every rule that can be taken. Rules go by their positions in the model. */
  ways: { args: number[]; rules: number[] }[];
  /** Where it cannot be called with any arguments. */
  obstacle?: Explanation;
}

/** Codes that the user wants, by variable. A wish that the model forbids is passed over. */
export type Wishes = ReadonlyMap<number, number>;

/** Proposes single steps, for walking through a model by hand. */
export class Stepper {
  readonly replayer: Replayer;
  private readonly encoding: Encoding;
  private readonly solver: Unrolling;
  private readonly poll: Poll;
  private readonly choices: Set<number>;

  constructor(model: Model, poll: Poll) {
    this.encoding = new Encoding(model, poll);
    this.solver = unroll(this.encoding, poll);
    this.replayer = new Replayer(this.encoding);
    this.poll = poll;
    this.choices = new Set(idsWhere(model, isChoice));
  }

  start(wishes: Wishes): Landing | Explanation {
    const facts = this.solver.start();
    return this.solver.isPossible(facts)
      ? this.land(facts, 0, wishes)
      : explainNoStart(this.encoding, this.poll).reason;
  }

  /** Takes a favoured rule where it is one of several that are enabled. */
  step(state: State, call: Call, wishes: Wishes, favoured: readonly Rule[]): Landing | Explanation {
    const { solver, encoding } = this;
    const before = [...this.leaving(state), ...solver.calling(0, call)];
    if (!this.replayer.reference.isPermitted(state, call)) {
      return this.obstacleTo(call.action, before, quoted(describeCall(encoding.model, call)), state);
    }
    const rules = this.rulesFor(state, call, favoured);
    const taken = rules.map((rule) => solver.at(0, encoding.call(call.action).taken.get(rule)!));
    const facts = [...before, ...taken, solver.stepsFrom(0), solver.isStateAt(1)];
    if (solver.isPossible(facts)) {
      const landing = this.land(facts, 1, wishes, state);
      return { ...landing, origin: this.originOf(landing.state, facts, state) };
    }
    const { message, span } = explainNoOutcome(encoding, this.poll, state, call, rules);
    return { text: message, causes: [{ text: 'no outcome', span }] };
  }

  /** Of the first so many actions. */
  opportunities(state: State, count?: number): Opportunity[] {
    const { solver, encoding } = this;
    const { model, layout } = encoding;
    const here = solver.having(0, layout.current, state);
    const positions = new Map(model.rules.map((rule, position) => [rule, position]));
    return model.actions.slice(0, count).map(({ name, kind }, action) => {
      const { permitted } = encoding.call(action);
      const ways: Opportunity['ways'] = [];
      for (const rule of this.replayer.reference.candidates(state, action).flat()) {
        if (ways.some(({ rules }) => rules.includes(positions.get(rule)!))) continue;
        const facts = [...here, solver.at(0, permitted), solver.at(0, encoding.allHold(rule.guards, action))];
        if (!solver.isPossible(facts)) continue;
        const args = solver.choose(facts, 0, layout.parameters[action]);
        ways.push({
          args,
          rules: this.rulesFor(state, { action, args }, [rule]).map((taken) => positions.get(taken)!),
        });
      }
      if (ways.length === 0 && kind === 'tick') ways.push({ args: [], rules: [] });
      return {
        action,
        ways,
        obstacle: ways.length === 0 ? this.obstacleTo(action, here, quoted(name), state) : undefined,
      };
    });
  }

  /** The choices are left free, so that the user picks the next values and not what stands for them. */
  private leaving(state: State): Lit[] {
    const { solver, encoding, choices } = this;
    const isFixed = (_: unknown, id: number): boolean => !choices.has(id);
    const fixed = solver.having(0, encoding.layout.current.filter(isFixed), state.filter(isFixed));
    return choices.size > 0 ? [...fixed, solver.isStateAt(0)] : fixed;
  }

  private originOf(arrival: State, facts: Lit[], left: State): State {
    const { solver, encoding, choices } = this;
    const { current } = encoding.layout;
    if (choices.size === 0) return left;
    return solver.choose([...facts, ...solver.having(1, current, arrival)], 0, current);
  }

  private rulesFor(state: State, call: Call, favoured: readonly Rule[]): Rule[] {
    const enabled = this.replayer.reference.enabledRules(state, call);
    return enabled.map((group) => group.find((rule) => favoured.includes(rule)) ?? group[0]);
  }

  private obstacleTo(action: number, facts: Lit[], subject: string, state: State): Explanation {
    const { solver, encoding } = this;
    const { model, layout } = encoding;
    const inBounds = solver.at(0, encoding.withinBounds(layout.parameters[action]));
    const guards = this.replayer.reference
      .candidates(state, action)
      .flat()
      .flatMap(
        (rule) =>
          solver.conflictAmong([...facts, inBounds], rule.guards, ({ expr }) =>
            solver.at(0, encoding.holds(expr, action)),
          ) ?? [],
      );
    if (guards.length > 0) {
      return { text: `${subject} is stopped by ${quotedTexts(guards)}.`, causes: guards.map(causeOf) };
    }

    const sources = encoding.groups[action].flat().map((rule) => rule.guards[0]);
    const distinct = [...new Map(sources.map((source) => [source.text, source])).values()];
    if (distinct.length === 0) {
      return {
        text: `No transition is taken on ${subject}.`,
        causes: [causeOf({ text: subject, span: model.actions[action].span })],
      };
    }
    return { text: `${subject} needs ${quotedTexts(distinct, 'or')}.`, causes: distinct.map(causeOf) };
  }

  /** Honours the wishes first, and otherwise changes as little as it can. */
  private land(facts: Lit[], time: number, wishes: Wishes, before?: State): Landing {
    const { solver, encoding } = this;
    const { model, layout, ids } = encoding;
    const order = [
      ...new Set([...wishes.keys(), ...ids.uncontrolled, ...ids.input, ...ids.stored, ...ids.derived]),
    ];
    const favourites = order.map((id) =>
      [wishes.get(id), before?.[id], model.variables[id].default].filter((code) => code !== undefined),
    );
    const codes = solver.choose(
      [...facts],
      time,
      order.map((id) => layout.current[id]),
      favourites,
    );
    const state = model.variables.map(() => 0);
    order.forEach((id, i) => (state[id] = codes[i]));

    // Each kind of variable is open only as far as the kinds that are settled before it allow.
    const known = [...facts];
    const open: number[] = [];
    for (const kind of [ids.stored, [...ids.uncontrolled, ...ids.input], ids.derived]) {
      const fields = kind.map((id) => layout.current[id]);
      const values = kind.map((id) => state[id]);
      if (solver.mayDiffer(known, time, fields, values)) {
        open.push(...kind.filter((_, i) => solver.mayDiffer(known, time, [fields[i]], [values[i]])));
      }
      known.push(...solver.having(time, fields, values));
    }
    return { state, open: open.filter((id) => model.variables[id].role !== 'bookkeeping') };
  }
}
