import { lower } from '../../encoding/lower.ts';
import { playable } from '../../engines/scenarios/playable.ts';
import { Stepper } from '../../engines/stepping/stepper.ts';
import { injectedBy, withInjections } from '../../model/injection.ts';
import type { Model, State } from '../../model/model.ts';
import { idsWhere, idsWithRole, nameOfCounter } from '../../model/queries.ts';
import { everyValuation } from '../../model/reference.ts';
import { sizeOf, valueOf } from '../../model/types.ts';
import type { Poll } from '../../solvers/limit.ts';
import { keyOfSequence, renumbered, type Sequence, type Setting, type Stimulus } from './sequence.ts';

/** A sequence that the model allows, with the state after each stimulus. */
export interface Route {
  sequence: Sequence;
  places: Place[];
}

export interface Place {
  state: State;
  /** By stimulus: where it leads, or null if the model does not allow it. */
  exits: Map<string, Place | null>;
}

const MOST_STIMULI = 2000;

/** None if a hidden choice takes its run away from the sequence, since it would then propose nothing like it. */
export function scoutFor(model: Model, sequence: Sequence, poll: Poll): Scout | undefined {
  if (model.timing !== 'clocked') return undefined;
  const scout = new Scout(model, sequence, poll);
  return keyOfSequence(scout.repair(sequence).sequence) === keyOfSequence(sequence) ? scout : undefined;
}

/**
 * Follows one run of a clocked model, and remembers every step, so that sequences are cheap to propose.
 * It judges nothing: each still gets its expectations from all of the runs.
 */
export class Scout {
  /** Whether the model has left the system or the environment a choice anywhere so far. */
  hasMetChoice = false;
  readonly model: Model;
  private readonly stepper: Stepper;
  private readonly poll: Poll;
  private readonly places = new Map<string, Place>();
  private readonly outside: Place = { state: [], exits: new Map() };

  /** The faults that `sequence` injects may be injected. */
  constructor(model: Model, sequence: Sequence, poll: Poll) {
    const calls = sequence.flatMap(({ call }) => (call ? model.actions[call.action].name : []));
    this.model = lower(withInjections(playable(model), injectedBy(model, calls)));
    this.stepper = new Stepper(this.model, poll);
    this.poll = poll;
  }

  /** Leaves out what the model does not allow, and numbers the handles anew. */
  repair(wanted: Sequence): Route {
    const [sequence, places]: [Stimulus[], Place[]] = [[], []];
    const names = new Map<string, string>();
    for (const stimulus of wanted) {
      const call = stimulus.call && renumbered(this.model, stimulus.call, names);
      const here = places.at(-1) ?? this.outside;
      if (here !== this.outside && !call) continue;
      // Where there are several runs, another may permit the call.
      if (stimulus.isRefused && this.hasMetChoice) continue;
      const next = this.after(here, { ...stimulus, call });
      if (!next && here === this.outside) break;
      if (!next) continue;
      const made = this.madeBy({ ...stimulus, call }, here, next);
      made.slice(0, stimulus.made.length).forEach((name, i) => names.set(stimulus.made[i], name));
      const needs = stimulus.needs.filter(([id, code]) => next.state[id] === code);
      sequence.push({ ...stimulus, call, needs, made });
      places.push(next);
    }
    return { sequence, places };
  }

  /** All sequences of no step, of one step, and so on, for as long as there are at most `most` of a length. */
  *everySequence(most: number, triesRefusals: boolean): Generator<Sequence[]> {
    const stimuli = this.everyStimulus();
    if (!stimuli) return;
    if (triesRefusals) {
      stimuli.calls.push(...stimuli.calls.map((each) => ({ ...each, isRefused: true as const })));
    }
    let routes: { sequence: Sequence; end: Place }[] = [{ sequence: [], end: this.outside }];
    for (let choices = stimuli.starts; ; choices = stimuli.calls) {
      const longer: typeof routes = [];
      for (const { sequence, end } of routes) {
        for (const stimulus of choices) {
          const next = this.after(end, stimulus);
          if (next) longer.push({ sequence: [...sequence, stimulus], end: next });
          if (longer.length > most) return;
        }
      }
      if (triesRefusals && this.hasMetChoice) return;
      routes = longer;
      yield routes.map(({ sequence }) => sequence);
    }
  }

  private everyStimulus(): { starts: Stimulus[]; calls: Stimulus[] } | undefined {
    const { actions, variables } = this.model;
    const ids = idsWithRole(this.model, 'input');
    const inputs = ids.map((id) => variables[id]);
    const counts = [inputs, ...actions.map(({ parameters }) => [...inputs, ...parameters])].map((slots) =>
      slots.reduce((product, { type }) => product * sizeOf(type), 1),
    );
    if (counts.reduce((sum, count) => sum + count) > MOST_STIMULI) return undefined;
    const starts = [...everyValuation(inputs)].map((codes): Stimulus => ({
      inputs: codes.map((code, i): Setting => [ids[i], code]),
      needs: [],
      made: [],
    }));
    const calls = actions.flatMap(({ parameters }, action) =>
      [...everyValuation(parameters)].flatMap((args) =>
        starts.map((start) => ({ ...start, call: { action, args } })),
      ),
    );
    return { starts, calls };
  }

  private after(place: Place, stimulus: Stimulus): Place | null {
    this.poll();
    const key = keyOfSequence([stimulus]);
    if (!place.exits.has(key)) place.exits.set(key, this.step(place, stimulus));
    return place.exits.get(key)!;
  }

  private step(place: Place, { call, isRefused, inputs, needs }: Stimulus): Place | null {
    const { stepper, model } = this;
    const before = place.state;
    if (call && !stepper.replayer.reference.isPermitted(before, call)) {
      return isRefused && inputs.every(([id, code]) => before[id] === code) ? place : null;
    }
    if (isRefused) return null;
    const wishes = new Map([...needs, ...inputs]);
    const landing = call ? stepper.step(before, call, wishes, []) : stepper.start(wishes);
    if ('text' in landing) return null;
    const { state, open } = landing;
    const rivals = call ? stepper.replayer.reference.enabledRules(before, call) : [];
    this.hasMetChoice ||=
      open.some((id) => model.variables[id].role !== 'input' && !model.variables[id].result) ||
      rivals.some((rules) => rules.length > 1);
    if (inputs.some(([id, code]) => state[id] !== code)) return null;
    const key = state.join();
    if (!this.places.has(key)) this.places.set(key, { state, exits: new Map() });
    return this.places.get(key)!;
  }

  private madeBy({ call }: Stimulus, before: Place, after: Place): string[] {
    const { variables } = this.model;
    const fresh = idsWhere(this.model, ({ result }) => !!result?.isFresh && result.action === call?.action);
    return fresh.flatMap((id) => {
      const counter = variables.findIndex(({ name }) => name === nameOfCounter(variables[id].type));
      const isMade = after.state[counter] > before.state[counter];
      return isMade ? String(valueOf(variables[id].type, after.state[id])) : [];
    });
  }
}
