import { coneOf } from '../../../encoding/system/cone.ts';
import { effortLimit, LimitReached, type Poll } from '../../../solvers/limit.ts';
import {
  type Engine,
  extraWiresOf,
  type Outcome,
  type Problem,
  type Question,
  rootsOf,
} from '../question.ts';
import { Answerer } from './answers.ts';
import { Machine } from './machine.ts';

/** A question shares a larger cone if its own is at least this part of it. */
const LEAST_SHARE_OF_CONE = 0.4;

// With the limit of the clauses, these keep all the engines together under a gigabyte.
const MOST_NODES = { forward: 7_000_000, backward: 2_000_000 };
const MOST_IDLE_MACHINES = 2;
const MOST_IDLE_NODES = 500_000;

interface Plan {
  cone: Set<number>;
  questions: Question[];
  /** It has run out of memory. */
  isHopeless?: boolean;
  machine?: Machine;
  answerers: Map<Question, Answerer>;
}

/** Answers questions with BDDs: within the reachable states, which it finds first, or backwards without them. */
export class SymbolicChecker implements Engine {
  private readonly problem: Problem;
  private readonly goesForward: boolean;
  private readonly poll: Poll;
  private readonly plans: Plan[] = [];
  /** The plans that have a machine, the one that was used last at the end. */
  private recent: Plan[] = [];

  constructor(problem: Problem, goesForward: boolean, poll: Poll) {
    this.problem = problem;
    this.goesForward = goesForward;
    this.poll = poll;
    const { system, questions } = problem;
    const cones = questions.map((question) => ({
      question,
      cone: coneOf(system, rootsOf(system, question)),
    }));
    for (const { question, cone } of cones.sort((a, b) => b.cone.size - a.cone.size)) {
      const shared = (plan: Plan): number => [...cone].filter((input) => plan.cone.has(input)).length;
      const plan = this.plans.find(
        (each) => shared(each) >= LEAST_SHARE_OF_CONE * each.cone.size && shared(each) >= 0.8 * cone.size,
      );
      if (!plan) this.plans.push({ cone, questions: [question], answerers: new Map() });
      plan?.questions.push(question);
      cone.forEach((input) => plan?.cone.add(input));
    }
  }

  attempt(index: number, effort: number): Outcome | undefined {
    const { system, questions } = this.problem;
    const question = questions[index];
    const plan = this.plans.find((each) => each.questions.includes(question))!;
    if (plan.isHopeless || !(this.goesForward || ['reach', 'lasso', 'ctl'].includes(question.kind))) {
      return undefined;
    }

    plan.machine ??= new Machine(
      system,
      plan.cone,
      plan.questions.flatMap(extraWiresOf),
      this.goesForward,
      this.poll,
    );
    this.makeRoomFor(plan);
    if (!plan.answerers.has(question)) {
      plan.answerers.set(question, new Answerer(plan.machine, question, this.goesForward));
    }
    const { bdd } = plan.machine.space;
    bdd.maxNodes = this.goesForward ? MOST_NODES.forward : MOST_NODES.backward;
    const limit = bdd.work + effort;
    bdd.poll = () => {
      this.poll();
      if (bdd.work > limit) throw effortLimit();
    };
    try {
      return plan.answerers.get(question)!.answer();
    } catch (error) {
      if (!(error instanceof LimitReached) || error.limit !== 'memory') throw error;
      plan.isHopeless = true;
      this.forget(plan);
      return undefined;
    }
  }

  private makeRoomFor(plan: Plan): void {
    const idle = this.recent.filter((each) => each !== plan);
    this.recent = [...idle, plan];
    idle.forEach((each, i) => {
      const isLarge = each.machine!.space.bdd.nodeCount > MOST_IDLE_NODES;
      if (isLarge || i < idle.length - MOST_IDLE_MACHINES) this.forget(each);
    });
  }

  private forget(plan: Plan): void {
    this.recent = this.recent.filter((each) => each !== plan);
    plan.machine = undefined;
    plan.answerers.clear();
  }
}
