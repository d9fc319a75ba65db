import { TRUE } from '../bdd/index.ts';
import { type Circuit, HIGH, invert, type Wire } from '../circuit/circuit.ts';
import { CircuitCopy } from '../circuit/to-clauses.ts';
import { effortLimit, type Poll, unlessLimited } from '../limit.ts';
import { SatSolver } from '../sat/index.ts';
import { Diagrams } from './diagrams.ts';

const WORK_PER_GATE = 60;
const GATES_PER_POLL = 4096;
const CONFLICTS_PER_CALL = 200;
const WORK_PER_FIRST_BDD_TURN = 2_000_000;
/** The work that BDDs get, for each unit of the SAT solver's. */
const BDD_SHARE = 0.5;
const FAVOURED_BDD_SHARE = 8;

/** Proves that wires are high wherever some premises are, within a limit of effort for all calls together. */
export class Prover {
  private readonly circuit: Circuit;
  private readonly poll: Poll;
  private effortLeft: number;

  constructor(circuit: Circuit, poll: Poll, effort: number) {
    this.circuit = circuit;
    this.poll = poll;
    this.effortLeft = effort;
  }

  spend(work: number): void {
    this.poll();
    this.effortLeft -= work;
    if (this.effortLeft < 0) throw effortLimit();
  }

  /** It takes the claims one at a time, so that each helps with the next. With an order, BDDs get more effort. */
  follows(premises: readonly Wire[], claims: readonly Wire[], bddOrder?: readonly number[]): boolean {
    const given = new Set([HIGH, ...premises]);
    const open = claims.filter((claim) => !given.has(claim)).reverse();
    if (open.length === 0) return true;
    const solver = new SatSolver({ poll: this.poll });
    const copy = new CircuitCopy(this.circuit, solver);
    const gates = this.circuit.gatesUnder([...premises, ...open], () => false);
    this.spend(WORK_PER_GATE * gates.length);
    gates.forEach((gate, i) => {
      if (i % GATES_PER_POLL === 0) this.poll();
      copy.lit(2 * gate);
    });
    for (const premise of premises) solver.addClause([copy.lit(premise)]);

    const bddShare = bddOrder ? FAVOURED_BDD_SHARE : BDD_SHARE;
    for (let bddTurn = WORK_PER_FIRST_BDD_TURN / bddShare; open.length > 0;) {
      const workBefore = solver.work;
      const answer = solver.solve([copy.lit(invert(open.at(-1)!))], CONFLICTS_PER_CALL);
      if (answer === 'sat') return false;
      if (answer === 'unsat') solver.addClause([copy.lit(open.pop()!)]);
      this.spend(solver.work - workBefore);
      if (answer === 'unsat' || solver.work < bddTurn) continue;
      // Parities, for one, are beyond resolution.
      const verdict = this.followsAsBdds(premises, open, bddShare * solver.work, bddOrder);
      if (verdict !== undefined) return verdict;
      bddTurn = 4 * solver.work;
    }
    return true;
  }

  private followsAsBdds(
    premises: readonly Wire[],
    claims: Wire[],
    effort: number,
    order?: readonly number[],
  ): boolean | undefined {
    const { circuit } = this;
    const whole = circuit.implies(circuit.all(premises), circuit.all(claims));
    const diagrams = new Diagrams(circuit, whole, order);
    diagrams.limitTo(Math.min(effort, this.effortLeft), this.poll);
    const verdict = unlessLimited(() => diagrams.fromWires([whole])[0] === TRUE);
    this.effortLeft -= diagrams.work;
    return verdict;
  }
}
