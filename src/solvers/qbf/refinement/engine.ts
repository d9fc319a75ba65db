import { HIGH, inputWire, invert, type Wire } from '../../circuit/circuit.ts';
import { Substitution } from '../../circuit/substitution.ts';
import { outOfMemory, type Poll } from '../../limit.ts';
import {
  type Certificate,
  type Engine,
  type Game,
  goalOf,
  opponentOf,
  type Outcome,
  type Quantifier,
} from '../game.ts';
import type { Race } from '../race.ts';
import { type Rule, certificateFrom } from '../rules.ts';
import { Structure } from '../structure.ts';
import { Abstraction } from './abstraction.ts';
import { equationsBehind } from './equations.ts';
import { Play } from './play.ts';

const WORK_PER_GATE = 8;
/** After so many searches for equations that found none, only one move in so many is searched. */
const EQUATION_PATIENCE = 16;

const WIDEST_USEFUL_CHOICE = 200;
/** Literals, gates and the values in rules, together. */
const MAX_SIZE = 12_000_000;

interface RefinementOptions {
  /** Whether a move must also hold up against each refutation, on a copy of the inner blocks. */
  expands: boolean;
  /** Takes on what is left of the game after an opening that so many replies have failed against. */
  siege?: { replies: number; raceOn: (rest: Game) => Race<unknown> };
}

/**
 * Counterexample-guided search with a SAT solver for each block. The players move in turn until one has no
 * move. The opponent's last move is then put into the reason for that: the result is a condition under
 * which that move wins, and which the loser's previous move must avoid.
 */
export class Refinement implements Engine {
  private readonly game: Game;
  private readonly options: RefinementOptions;
  private readonly poll: Poll;
  private readonly structure: Structure;
  private readonly abstractions: Abstraction[] = [];

  private readonly cofactoring: Substitution;
  private readonly play: Play;
  private readonly rules: Record<Quantifier, Rule[]> = { exists: [], forall: [] };
  /** The players whose defeat would rest on expansions, from which no rules follow. */
  private readonly expanded = new Set<Quantifier>();
  /** By depth: the moves since one last had equations. */
  private readonly plainMoves: Int32Array;
  /** The moves in the second block that have failed against the present opening. */
  private failedReplies = 0;
  private siege: Race<unknown> | undefined;
  private depth = 0;
  private solverWork = 0;
  private size = 0;

  constructor(game: Game, poll: Poll, options: RefinementOptions) {
    this.game = game;
    this.poll = poll;
    this.options = options;
    this.structure = new Structure(game.circuit, game.prefix);

    this.plainMoves = new Int32Array(game.prefix.length);

    this.cofactoring = new Substitution(game.circuit);
    this.play = new Play(this.structure, game.prefix.length);
  }

  get work(): number {
    return this.solverWork + 2 * this.play.work + WORK_PER_GATE * this.cofactoring.work;
  }

  advance(workLimit: number): Outcome | undefined {
    while (this.work <= workLimit) {
      this.poll();
      if (this.size > MAX_SIZE) throw outOfMemory();
      const outcome = this.siege ? this.besiege(this.siege, workLimit) : this.step();
      if (outcome) return outcome;
    }
    return undefined;
  }

  private step(): Outcome | undefined {
    const { game, depth } = this;

    if (depth === game.prefix.length) return this.learn([goalOf(game, game.prefix[depth - 1].quantifier)]);
    const answer = this.at(depth, (abstraction) => abstraction.solve(this.play));
    const abstraction = this.abstractions[depth];
    if (answer === 'unknown') return undefined;
    if (answer === 'unsat') {
      return depth === 0 ? this.win(opponentOf(game.prefix[0].quantifier)) : this.learn(abstraction.blame());
    }
    this.play.move(depth, game.prefix[depth].inputs, (input) => abstraction.isHigh(input));
    this.depth++;
    if (depth === 0) this.failedReplies = 0;
    return undefined;
  }

  /** Works on the abstraction of a block, and counts what that costs. */
  private at<T>(depth: number, work: (abstraction: Abstraction) => T): T {
    const isNew = depth === this.abstractions.length;
    if (isNew) this.abstractions.push(new Abstraction(this.structure, depth, this.poll));
    const abstraction = this.abstractions[depth];
    const before = { work: abstraction.work, size: abstraction.size };
    if (isNew) abstraction.require(this.firstDemandAt(depth));
    const result = work(abstraction);
    this.solverWork += abstraction.work - before.work;
    this.size += abstraction.size - before.size;
    return result;
  }

  /** The goal, as if the inner blocks were the player's. To falsify one of many clauses is no guide. */
  private firstDemandAt(depth: number): Wire {
    const { game, structure } = this;
    const goal = goalOf(game, game.prefix[depth].quantifier);
    const isLast = depth === game.prefix.length - 1;
    return isLast || structure.allConjunctsOf(invert(goal), depth).length <= WIDEST_USEFUL_CHOICE
      ? goal
      : HIGH;
  }

  /** The last move wins wherever it makes all of these wires high. */
  private learn(reasons: Wire[]): Outcome | undefined {
    const { structure, cofactoring, game } = this;
    const depth = this.depth - 1;
    const { quantifier, inputs } = game.prefix[depth];
    const gatesBefore = game.circuit.size;
    cofactoring.use({
      wireFor: this.play.wireFor,
      definitions: this.equationsFor(reasons, depth),
      keeps: (node) => structure.depthOf(node) < depth,
    });
    const parts = reasons.flatMap((reason) => structure.allConjunctsOf(cofactoring.apply(reason), depth - 1));

    const condition = structure.all(parts);
    const values = Int32Array.from(inputs, (input) => cofactoring.apply(inputWire(input)));
    this.rules[quantifier].push({ condition, inputs, values });
    if (condition === HIGH) return this.win(quantifier);

    this.depth = depth - 1;
    this.at(this.depth, (abstraction) => abstraction.require(invert(condition)));
    if (this.options.expands && depth + 1 < game.prefix.length) this.expand();
    this.size += game.circuit.size - gatesBefore + inputs.length / 8;
    const { siege } = this.options;
    if (this.depth === 1 && ++this.failedReplies === siege?.replies) {
      this.siege = siege.raceOn(this.gameAfterOpening());
    }
    return undefined;
  }

  /** With the opening as constants, the matrix is smaller and no condition has to speak of it. */
  private gameAfterOpening(): Game {
    const { game, structure, play } = this;
    const wireFor = (input: number): Wire =>
      structure.depthOf(input + 1) === 0 ? play.wireFor(input) : inputWire(input);
    const matrix = this.cofactoring.use({ wireFor }).apply(game.matrix);
    return { circuit: game.circuit, prefix: game.prefix.slice(1), matrix };
  }

  /** Either the opening wins the game, or the search goes on with the reply that beats it. */
  private besiege(siege: Race<unknown>, workLimit: number): Outcome | undefined {
    const [first, second] = this.game.prefix;
    const before = siege.work;
    const outcome = siege.advance(before + workLimit - this.work + 1)?.outcome;
    this.solverWork += siege.work - before;
    if (!outcome) return undefined;
    this.siege = undefined;
    if (outcome.winner === second.quantifier) {
      this.play.move(1, second.inputs, (input) => outcome.opening.has(input));
      this.depth = 2;
      return undefined;
    }
    const rest = outcome.strategy;
    const constants = first.inputs.map((input) => [input, this.play.wireFor(input)] as const);
    const withOpening = ({ strategy, outline }: Certificate): Certificate => ({
      strategy: new Map([...constants, ...strategy]),
      outline,
    });
    const strategy = rest && { size: rest.size, build: (effort: number) => withOpening(rest.build(effort)) };
    return { winner: first.quantifier, opening: this.opening(), strategy };
  }

  private opening(): Set<number> {
    return new Set(this.game.prefix[0].inputs.filter((input) => this.play.wireFor(input) === HIGH));
  }

  private equationsFor(reasons: Wire[], depth: number): Map<number, Wire> | undefined {
    const moves = this.plainMoves[depth]++;
    if (moves > EQUATION_PATIENCE && moves % EQUATION_PATIENCE !== 0) return undefined;
    const equations = equationsBehind(this.structure, reasons, depth, this.play);
    if (equations.size > 0) this.plainMoves[depth] = 0;
    return equations;
  }

  /** The mover must beat the opponent's latest moves, with answers that depend only on earlier ones. */
  private expand(): void {
    const { game, depth, structure } = this;
    const player = game.prefix[depth].quantifier;
    const copyNames = new Map<number, string>();
    let history = '';
    for (let inner = depth + 1; inner + 1 < game.prefix.length; inner += 2) {
      history += game.prefix[inner].inputs.map(this.play.wireFor).join('');
      copyNames.set(inner + 1, history);
    }
    const isOwn = (input: number): boolean => (structure.depthOf(input + 1) - depth) % 2 === 0;
    const goal = this.cofactoring
      .use({
        wireFor: (input) => (isOwn(input) ? inputWire(input) : this.play.wireFor(input)),
        keeps: (node) => structure.depthOf(node) <= depth,
      })
      .apply(goalOf(game, player));
    this.at(depth, (abstraction) => abstraction.requireOnCopy(goal, copyNames));
    this.expanded.add(player);
  }

  private win(winner: Quantifier): Outcome {
    const { game } = this;
    const opening = this.opening();
    if (this.expanded.has(opponentOf(winner))) return { winner, opening };
    const rules = this.rules[winner];
    const size = rules.reduce((sum, { inputs }) => sum + inputs.length, 0);
    const lastBlock = game.prefix.findLast(({ quantifier }) => quantifier === winner);
    const build = (): Certificate =>
      certificateFrom(game, winner, rules, (rule) => rule.inputs === lastBlock?.inputs);
    return { winner, opening, strategy: { size, build } };
  }
}
