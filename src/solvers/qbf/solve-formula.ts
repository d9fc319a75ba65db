import { HIGH, LOW } from '../circuit/circuit.ts';
import { Substitution } from '../circuit/substitution.ts';
import { limitIn, type Poll } from '../limit.ts';
import { checkedStrategy } from './check.ts';
import type { Formula } from './formula.ts';
import { alternating, type Certificate, type Quantifier, type Strategy } from './game.ts';
import { Matrix } from './preprocess/matrix.ts';
import { simplifyFully, simplifyGently } from './preprocess/simplify.ts';
import { literalGame, type Reduction, toGame } from './preprocess/to-game.ts';
import { type EngineName, entrantsFor } from './portfolio.ts';
import { type Entrant, type Finish, Race } from './race.ts';
import type { SolveOptions } from './solve-game.ts';

export interface FormulaOptions extends SolveOptions {
  /** Whether to go on until a strategy is checked. By default that gets about as much work as the verdict. */
  insists?: boolean;
}

export interface FormulaAnswer {
  winner: Quantifier;
  engine: EngineName;
  /** The variables that are true in the winner's move, if the outermost block is the winner's. */
  opening?: Set<number>;
  /** Whether a whole strategy, with that opening, has been checked against the formula as it was given. */
  isChecked: boolean;
}

interface Attempt {
  form: Reduction;
  engine: EngineName;
}

/** A second form of the formula halves the effort for the first, so it must differ by more than this. */
const WORTHWHILE_SHRINKING = 0.97;
const LEAST_CHECKING_WORK = 40_000_000;

/** Decides a formula, or throws `LimitReached`. A limit that comes after the verdict leaves it unchecked. */
export function solveFormula(formula: Formula, poll: Poll, options: FormulaOptions = {}): FormulaAnswer {
  const { effort = Infinity, insists = false } = options;

  const matrix = new Matrix(formula, poll);
  function entrants(): Entrant<Attempt>[] {
    const form = toGame(formula, matrix, poll);
    return entrantsFor(form.game, poll, options.engine).map((each) => ({
      ...each,
      label: { form, engine: each.label },
    }));
  }

  simplifyGently(matrix);
  const [leader, ...others] = entrants();
  const race = new Race([leader]);
  let first = race.advance(Math.min(effort, leader.firstBudget));
  if (!first) {
    // Eliminating variables wins on some formulas, and on others it ruins the gates.
    const before = { clauses: matrix.clauses.length, blocks: matrix.prefix.length };
    simplifyFully(matrix);
    const hasChanged =
      matrix.isFalse ||
      matrix.prefix.length < before.blocks ||
      matrix.clauses.length < WORTHWHILE_SHRINKING * before.clauses;
    race.enter(hasChanged ? [...entrants(), ...others] : others);
    first = race.next(effort);
  }

  const allowance = insists ? effort : Math.min(effort, Math.max(LEAST_CHECKING_WORK, race.work));
  const workLimit = race.work + allowance;
  try {
    for (let finish = first; ; finish = race.next(workLimit)) {
      const strategy = certify(formula, finish, poll, allowance);
      if (strategy) return { ...answerOf(formula, finish, strategy), isChecked: true };
      // A check that was tried has used up the allowance.
      if (finish.outcome.strategy && !insists) break;
    }
  } catch (error) {
    if (!limitIn(error)) throw error;
  }
  const { winner, opening } = first.outcome;
  const firstMove: Strategy = new Map([...opening].map((input) => [input, HIGH]));
  return { ...answerOf(formula, first, first.label.form.restore(winner, firstMove)), isChecked: false };
}

function certify(
  formula: Formula,
  finish: Finish<Attempt>,
  poll: Poll,
  effort: number,
): Strategy | undefined {
  const { game, restore } = finish.label.form;
  const { winner, strategy } = finish.outcome;
  if (!strategy) return undefined;
  const restored = (found: Certificate): Certificate => ({
    ...found,
    strategy: restore(winner, found.strategy),
  });
  const draft = { size: strategy.size, build: (part: number) => restored(strategy.build(part)) };
  return checkedStrategy(literalGame(formula, game.circuit), winner, draft, poll, effort);
}

function answerOf(
  formula: Formula,
  { label: { form, engine }, outcome: { winner } }: Finish<Attempt>,
  strategy: Strategy,
): Omit<FormulaAnswer, 'isChecked'> {
  const [{ quantifier, inputs }] = alternating(formula.prefix);
  if (quantifier !== winner) return { winner, engine };
  const evaluation = new Substitution(form.game.circuit).use({ wireFor: () => LOW });
  const opening = new Set(inputs.filter((input) => evaluation.apply(strategy.get(input)!) === HIGH));
  return { winner, engine, opening };
}
