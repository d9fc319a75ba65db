import { Encoding } from '../../encoding/encoding.ts';
import { unroll } from '../../encoding/solvers.ts';
import { allOf } from '../../model/expr.ts';
import type { Model } from '../../model/model.ts';
import { idsWithRole } from '../../model/queries.ts';
import { countCodes } from '../../model/types.ts';
import { limitMetBy, LimitReached } from '../../solvers/limit.ts';
import type { Covered, Monitor, TestStep } from '../answer.ts';
import { ACTS_PER_STEP, actsOfTest } from '../derivation/acts.ts';
import { arenaFor } from '../goals/arena.ts';
import { Solver } from '../goals/solve.ts';
import type { Move } from '../goals/task.ts';
import { Replayer } from '../replay.ts';
import { Beliefs } from './beliefs.ts';
import { Bench } from './bench.ts';
import { conflictAlong, movesOf, type Pin } from './history.ts';
import { among } from './oracle-expr.ts';
import { type Leg, OracleWriter } from './oracle.ts';
import { type Clue, shortestClue } from './possible.ts';
import { partingTask, type Product, productOf } from './product.ts';
import { isNetwork, QuantifiedTelling, settled } from './quantified.ts';
import { underTest } from './rival.ts';
import { bestShares, type Rated } from './share.ts';
import { noneUnlessFlawed } from './silence.ts';
import { type Branch, type Telling, untold } from './telling.ts';

export const BUDGETS = {
  quick: { relationNodes: 1 << 19, nodes: 1 << 22, routeEffort: 12e6 },
  thorough: { relationNodes: 1 << 24, nodes: 1 << 24, routeEffort: 300e6 },
};
const EFFORT_FOR_SHARE = 20e6;
export const SAME_OUTPUTS = 'Under any test, their outputs are the same.';
const ALIKE =
  'Under calls that are sure to be permitted, whatever one of the two can show, the other can too.';

export type Effort = keyof typeof BUDGETS;

/** Finds the best test that tells a clocked model from a rival. */
export class Teller {
  private readonly model: Model;
  private readonly monitor: Monitor;
  private readonly replayer: Replayer;
  private writer?: OracleWriter;

  constructor(model: Model, monitor: Monitor) {
    this.model = model;
    this.monitor = monitor;
    this.replayer = new Replayer(new Encoding(model, monitor.poll));
  }

  tell(rival: Model, effort: Effort): Telling {
    if (idsWithRole(this.model, 'output').length === 0) return untold('The model has no output.', 'none');
    const found = attempted(() => this.search(rival, effort));
    const isOpen = !found.discrimination || found.betterNotExcluded;
    if (!isOpen || !isNetwork(this.model) || !isNetwork(rival)) return found;
    const quantified = attempted(() => this.quantify(rival, effort));
    return quantified.discrimination && quantified.discrimination !== found.discrimination
      ? quantified
      : found;
  }

  /** For a network. Once the settings are known, what is left of it is small, and is searched like any other. */
  quantify(rival: Model, effort: Effort): Telling {
    const { model, monitor } = this;
    const { discrimination, settings } = new QuantifiedTelling(
      productOf(model, rival),
      monitor.poll,
      BUDGETS[effort].routeEffort,
    ).best();
    if (discrimination === 'none') return untold(ALIKE, discrimination);
    const parts = settings.map((setting) =>
      new Teller(settled(model, setting), monitor).search(settled(rival, setting), effort),
    );
    const open = parts.find((part) => !part.discrimination);
    const branches = this.replayed(parts.flatMap((part) => part.branches.map(({ steps }) => steps)));
    return open ?? { discrimination, branches, betterNotExcluded: discrimination === 'possible' };
  }

  private search(rival: Model, effort: Effort): Telling {
    const { model, monitor } = this;
    const product = productOf(model, rival);
    const solver = new Solver(undefined, [partingTask(product)], monitor);
    solver.run(effort === 'quick' ? solver.quickRounds : solver.rounds);
    const [{ answer }] = solver.solutions;
    if (answer.status === 'undecided') {
      if (solver.isTimedOut) throw new LimitReached('time', answer.reason.text);
      return untold(answer.reason.text);
    }
    if (answer.status === 'unreachable') {
      return noneUnlessFlawed(model, product, SAME_OUTPUTS, monitor);
    }
    if (answer.certainty === 'possible') {
      return this.tellPerhaps(product, rival, effort, answer.betterNotExcluded);
    }
    return {
      discrimination: answer.certainty === 'certain' ? 'definite' : 'strategy',
      betterNotExcluded: answer.betterNotExcluded,
      branches: this.replayed(this.forced(answer) ?? this.sharpened(product, rival, answer)),
    };
  }

  /** Where the model leaves nothing open that can be read, the product's test is the model's. */
  private forced({ branches }: Covered): TestStep[][] | undefined {
    const isForced = branches
      .flat()
      .every(({ readings }) => readings.every(({ allowed }) => countCodes(allowed) === 1));
    if (!isForced || idsWithRole(this.model, 'uncontrolled').length > 0) return undefined;
    return branches.map((steps) =>
      steps.map((step) => ({ ...step, state: step.state.slice(0, this.model.variables.length) })),
    );
  }

  private sharpened(product: Product, rival: Model, answer: Covered): TestStep[][] {
    const legs = actsOfTest(product.model, answer).map((acts, branch) =>
      movesOf(this.model, answer.branches[branch]).map((move, time): Leg => {
        const [before, after] = acts
          .slice(ACTS_PER_STEP * time)
          .flatMap((act, i) => (i < ACTS_PER_STEP && act.kind === 'observation' ? act.seen : []));
        return { ...move, before, after };
      }),
    );
    return this.oracleWriter().sharpen(legs, new Bench(this.model, rival, this.monitor.poll));
  }

  /** Some runs of the two differ, which they may do even if each can show all that the other can. */
  private tellPerhaps(product: Product, rival: Model, effort: Effort, betterNotExcluded: boolean): Telling {
    const { monitor } = this;
    const budget = BUDGETS[effort];
    const arena = arenaFor(new Encoding(product.model, monitor.poll), budget, monitor);
    const { sets, encoding } = arena.space;
    const beliefs = new Beliefs(arena, product);
    const shortest = sets.withEffort(budget.routeEffort, () => shortestClue(beliefs));
    if (!shortest) return noneUnlessFlawed(this.model, product, ALIKE, monitor);

    let best: Rated | undefined;
    const isCounted = sets.attempt(encoding.integers ? 0 : EFFORT_FOR_SHARE, () => {
      for (const rated of bestShares(beliefs, shortest.moves.length)) best = rated;
      return true;
    });
    return {
      discrimination: 'possible',
      share: best?.share,
      betterNotExcluded: betterNotExcluded || (!isCounted && !encoding.integers),
      branches: this.replayed(this.testOn(best?.clue ?? shortest, rival)),
    };
  }

  /** On a clue of the rival's the test fails. Otherwise it passes only on the model's, and is inconclusive elsewhere. */
  private testOn({ moves, history, isTheirs }: Clue, rival: Model): TestStep[][] {
    const { model, monitor } = this;
    const ids = [...idsWithRole(model, 'uncontrolled'), ...idsWithRole(model, 'output')];
    const pins = history.flatMap((codes, time) =>
      ids.map((variable, i): Pin => ({ time, variable, code: codes[i] })),
    );
    const earlier = pins.filter(
      ({ time, variable }) => time < moves.length - 1 || model.variables[variable].role !== 'output',
    );
    const wanted = isTheirs
      ? []
      : conflictAlong(unroll(new Encoding(underTest(rival), monitor.poll), monitor.poll), moves, pins)!;

    const writer = this.oracleWriter();
    const isSafe = writer.describe(legsOf(model, moves, wanted), false).every(({ unsure }) => !unsure);
    const legs = legsOf(model, moves, isSafe ? wanted : [...new Set([...earlier, ...wanted])]);
    return isTheirs
      ? writer.sharpen([legs], new Bench(model, rival, monitor.poll), pins)
      : [writer.describe(legs, true)];
  }

  private oracleWriter(): OracleWriter {
    return (this.writer ??= new OracleWriter(
      arenaFor(this.replayer.encoding, BUDGETS.thorough, this.monitor),
    ));
  }

  private replayed(branches: TestStep[][]): Branch[] {
    return branches.map((steps) => ({ steps, trace: this.replayer.replay(steps) }));
  }
}

export function attempted(search: () => Telling): Telling {
  let telling: Telling | undefined;
  const limit = limitMetBy(() => (telling = search()));
  return telling ?? untold(limit!.message);
}

function legsOf(model: Model, moves: readonly Move[], pins: readonly Pin[]): Leg[] {
  return moves.map((move, time) => {
    const [before, after] = ['uncontrolled', 'output'].map((role) => {
      const own = pins.filter((pin) => pin.time === time && model.variables[pin.variable].role === role);
      return allOf(own.map(({ variable, code }) => among(variable, [code])));
    });
    return { ...move, before, after };
  });
}
