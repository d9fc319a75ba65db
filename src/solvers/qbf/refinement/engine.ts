import { HIGH, inputWire, invert, LOW, type Wire } from '../../circuit/circuit.ts';
import { Substitution } from '../../circuit/substitution.ts';
import { LimitReached, type Poll } from '../../limit.ts';
import { type Engine, type Game, goalOf, opponentOf, type Outcome, type Quantifier } from '../game.ts';
import { type Rule, strategyFrom } from '../rules.ts';
import { Structure } from '../structure.ts';
import { Abstraction } from './abstraction.ts';
import { equationsBehind } from './equations.ts';

const WORK_PER_NODE = 5;
/** Literals, gates and the values in rules, together. */
const MAX_SIZE = 12_000_000;

/**
 * Counterexample-guided search with a SAT solver for each block. The players move in turn until one has no
 * move. The opponent's last move is then put into the reason for that: the result is a condition under
 * which that move wins, and which the loser's previous move must avoid.
 */
export class Refinement implements Engine {
  private readonly game: Game;
  private readonly expands: boolean;
  private readonly poll: Poll;
  private readonly structure: Structure;
  private readonly abstractions: Abstraction[] = [];
  private readonly evaluation: Substitution;
  private readonly cofactoring: Substitution;
  /** By input, its constant in the latest play. */
  private readonly play: Uint8Array;
  private readonly rules: Record<Quantifier, Rule[]> = { exists: [], forall: [] };
  /** The players whose defeat would rest on expansions, from which no rules follow. */
  private readonly expanded = new Set<Quantifier>();
  private depth = 0;
  private solverWork = 0;
  private size = 0;

  /** With `expands`, a move must also hold up against each refutation on a copy of the inner blocks. */
  constructor(game: Game, poll: Poll, expands: boolean) {
    this.game = game;
    this.poll = poll;
    this.expands = expands;
    this.structure = new Structure(game.circuit, game.prefix);
    this.evaluation = new Substitution(game.circuit);
    this.cofactoring = new Substitution(game.circuit);
    this.play = new Uint8Array(game.circuit.inputCount);
  }

  get work(): number {
    return this.solverWork + WORK_PER_NODE * (this.evaluation.work + 2 * this.cofactoring.work);
  }

  advance(workLimit: number): Outcome | undefined {
    while (this.work <= workLimit) {
      this.poll();
      if (this.size > MAX_SIZE) throw new LimitReached('memory', 'The search ran out of memory.');
      const outcome = this.step();
      if (outcome) return outcome;
    }
    return undefined;
  }

  private readonly played = (input: number): Wire => this.play[input];
  private readonly evaluate = (wire: Wire): Wire => this.evaluation.apply(wire);

  private step(): Outcome | undefined {
    const { game, depth } = this;
    this.evaluation.use({ wireFor: this.played });
    if (depth === game.prefix.length) return this.learn([goalOf(game, game.prefix[depth - 1].quantifier)]);
    const answer = this.at(depth, (abstraction) => abstraction.solve(this.evaluate));
    const abstraction = this.abstractions[depth];
    if (answer === 'unknown') return undefined;
    if (answer === 'unsat') {
      return depth === 0 ? this.win(opponentOf(game.prefix[0].quantifier)) : this.learn(abstraction.blame());
    }
    for (const input of game.prefix[depth].inputs) this.play[input] = abstraction.isHigh(input) ? HIGH : LOW;
    this.depth++;
    return undefined;
  }

  /** Works on the abstraction of a block, and counts what that costs. */
  private at<T>(depth: number, work: (abstraction: Abstraction) => T): T {
    const { game } = this;
    const isNew = depth === this.abstractions.length;
    if (isNew) this.abstractions.push(new Abstraction(this.structure, depth, this.poll));
    const abstraction = this.abstractions[depth];
    const before = { work: abstraction.work, size: abstraction.size };
    if (isNew) abstraction.require(goalOf(game, game.prefix[depth].quantifier));
    const result = work(abstraction);
    this.solverWork += abstraction.work - before.work;
    this.size += abstraction.size - before.size;
    return result;
  }

  /** The last move wins wherever it makes all of these wires high. */
  private learn(reasons: Wire[]): Outcome | undefined {
    const { structure, cofactoring, game } = this;
    const depth = this.depth - 1;
    const { quantifier, inputs } = game.prefix[depth];
    const gatesBefore = game.circuit.size;
    cofactoring.use({
      wireFor: this.played,
      definitions: equationsBehind(structure, reasons, depth, this.evaluate),
      keeps: (node) => structure.depthOf(node) < depth,
    });
    const parts = reasons.flatMap((reason) => structure.allConjunctsOf(cofactoring.apply(reason), depth - 1));
    const condition = structure.all(parts);
    const values = Int32Array.from(inputs, (input) => cofactoring.apply(inputWire(input)));
    this.rules[quantifier].push({ condition, inputs, values });
    if (condition === HIGH) return this.win(quantifier);

    this.depth = depth - 1;
    this.at(this.depth, (abstraction) => abstraction.require(invert(condition)));
    if (this.expands && depth + 1 < game.prefix.length) this.expand();
    this.size += game.circuit.size - gatesBefore + inputs.length / 8;
    return undefined;
  }

  /** The player to move must beat the opponent's latest moves, with answers that depend only on earlier ones. */
  private expand(): void {
    const { game, depth, structure } = this;
    const player = game.prefix[depth].quantifier;
    const copyNames = new Map<number, string>();
    let history = '';
    for (let inner = depth + 1; inner + 1 < game.prefix.length; inner += 2) {
      history += game.prefix[inner].inputs.map(this.played).join('');
      copyNames.set(inner + 1, history);
    }
    const isOwn = (input: number): boolean => (structure.depthOf(input + 1) - depth) % 2 === 0;
    const goal = this.cofactoring
      .use({
        wireFor: (input) => (isOwn(input) ? inputWire(input) : this.played(input)),
        keeps: (node) => structure.depthOf(node) <= depth,
      })
      .apply(goalOf(game, player));
    this.at(depth, (abstraction) => abstraction.requireOnCopy(goal, copyNames));
    this.expanded.add(player);
  }

  private win(winner: Quantifier): Outcome {
    const { game } = this;
    const opening = new Set(game.prefix[0].inputs.filter((input) => this.play[input] === HIGH));
    if (this.expanded.has(opponentOf(winner))) return { winner, opening };
    const rules = this.rules[winner];
    const size = rules.reduce((sum, { inputs }) => sum + inputs.length, 0);
    return { winner, opening, strategy: { size, build: () => strategyFrom(game, winner, rules) } };
  }
}
