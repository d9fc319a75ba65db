import { HIGH, invert, LOW } from '../../circuit/circuit.ts';
import type { Poll } from '../../limit.ts';
import { type Lit, variableOf } from '../../sat/index.ts';
import { type Engine, type Game, opponentOf, type Outcome } from '../game.ts';
import { type Rule, certificateFrom } from '../rules.ts';
import { Analysis } from './analysis.ts';
import { Database } from './database.ts';
import { Decisions } from './decisions.ts';
import { type Constraint, type Derivation, inputOf, type Problem, toProblem, wireOf } from './problem.ts';

const CONFLICTS_PER_RESTART = 100;
const FIRST_CAPACITY = 2000;
const CAPACITY_STEP = 300;
const GLUE_TO_KEEP = 2;
const WORK_PER_CONSTRAINT = 150;
const WORK_PER_POLL = 100_000;
/** Numbers in derivations. Beyond that they are let go, and with them the strategy. */
const MAX_RECORDED = 20_000_000;

/**
 * Clause and cube learning (QCDCL). Both players' goals are clauses, so a win is found by propagation just as
 * a loss is, and one procedure learns from both.
 */
export class Learning implements Engine {
  private readonly game: Game;
  private readonly poll: Poll;
  private readonly problem: Problem;
  private readonly analysis: Analysis;
  private readonly decisions: Decisions;
  private database: Database;
  private learned: Constraint[] = [];
  private capacity = FIRST_CAPACITY;
  private recorded = 0;
  private ownWork: number;

  constructor(game: Game, poll: Poll) {
    this.game = game;
    this.poll = poll;
    this.problem = toProblem(game);
    const { depths, constraints } = this.problem;
    this.analysis = new Analysis(this.problem);
    this.decisions = new Decisions(depths);
    this.database = new Database(depths, constraints);
    this.ownWork = WORK_PER_CONSTRAINT * constraints.length;
  }

  get work(): number {
    return this.ownWork + this.database.work + this.analysis.work;
  }

  advance(workLimit: number): Outcome | undefined {
    for (let nextPoll = 0; this.work <= workLimit;) {
      if (this.work >= nextPoll) {
        this.poll();
        nextPoll = this.work + WORK_PER_POLL;
      }
      const { database } = this;
      const conflict = database.propagate();
      if (!conflict) {
        // The goals are opposite, so there is a conflict before the variables run out.
        database.trail.decide(this.decisions.next(database.trail));
        this.ownWork += 8;
        continue;
      }
      const constraint = this.analysis.learn(database, conflict);
      if (constraint.lits.length === 0) return this.defeatBy(constraint);
      this.add(constraint);
    }
    return undefined;
  }

  private add(constraint: Constraint): void {
    const { database, analysis } = this;
    const { lits, derivation } = constraint;
    this.decisions.bump(analysis.involved);
    this.backtrack(lits.length > 1 ? database.trail.levels[variableOf(lits[1])] : 0);
    database.assert(constraint);
    this.learned.push(constraint);

    this.recorded += derivation?.premises.length ?? 0;
    for (const { dropped, kept } of derivation?.reductions ?? []) {
      this.recorded += dropped.length + kept.length;
    }
    if (this.recorded > MAX_RECORDED) constraint.derivation = undefined;
    if (this.learned.length > this.capacity) this.forget();
    else if (analysis.conflicts % CONFLICTS_PER_RESTART === 0) this.backtrack(0);
  }

  private backtrack(level: number): void {
    const { trail } = this.database;
    this.ownWork += 2 * (trail.size - trail.sizeAt(level));
    this.decisions.release(trail, trail.sizeAt(level));
    this.database.backtrack(level);
  }

  /** Starts afresh without the half of the learned constraints that has gone longest without use. */
  private forget(): void {
    const { database, problem } = this;
    const byUse = this.learned.sort((a, b) => b.lastUse - a.lastUse);
    this.learned = byUse.filter(({ glue }, rank) => glue <= GLUE_TO_KEEP || 2 * rank < byUse.length);
    this.capacity = Math.max(this.capacity, 1.5 * this.learned.length) + CAPACITY_STEP;
    this.decisions.release(database.trail, 0);
    this.ownWork += database.work;
    this.database = new Database(problem.depths, [...problem.constraints, ...this.learned]);
  }

  /** The winner's strategy is to falsify what the loser's proof dropped (Balabanov and Jiang, 2012). */
  private defeatBy({ side, derivation }: Constraint): Outcome {
    const { game, problem } = this;
    const first = game.prefix[0].quantifier;
    const winner = side === 0 ? opponentOf(first) : first;
    const isNegated = (lit: Lit): boolean => (lit & 1) === 1;
    const lastDropped = derivation?.reductions.at(-1)?.dropped ?? [];
    const opening = new Set(lastDropped.filter(isNegated).map((lit) => inputOf(problem, lit)));
    if (this.recorded > MAX_RECORDED) return { winner, opening };

    const reductions = ancestorsOf(derivation).flatMap((each) => each.reductions);
    const toRule = ({ dropped, kept }: Derivation['reductions'][number]): Rule => ({
      condition: invert(game.circuit.any(kept.toSorted((a, b) => a - b).map((lit) => wireOf(problem, lit)))),
      inputs: dropped.map((lit) => inputOf(problem, lit)),
      values: dropped.map((lit) => (isNegated(lit) ? HIGH : LOW)),
    });
    const size = reductions.reduce((sum, { dropped, kept }) => sum + dropped.length + kept.length, 0);
    return {
      winner,
      opening,
      strategy: { size, build: () => certificateFrom(game, winner, reductions.map(toRule)) },
    };
  }
}

/** With the derivation itself, earliest first. */
function ancestorsOf(derivation: Derivation | undefined): Derivation[] {
  const found = new Set(derivation ? [derivation] : []);
  // The loop also visits what it adds.
  for (const { premises } of found) for (const premise of premises) found.add(premise);
  return [...found].sort((a, b) => a.order - b.order);
}
