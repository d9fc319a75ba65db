import { describeDuration, listOf } from '../../../model/wording.ts';
import { describeCondition } from '../../dialect.ts';
import { tidy } from '../../numbers.ts';
import type { Invocation, Requirement, Statement } from '../statements.ts';
import { type Condensed, condensed, type Loop, type Ramp } from './condensed.ts';
import { unwrapped } from './paths.ts';
import type { Wording } from './wording.ts';

/** A row of a printed test: what the tester does, and then checks. */
export interface ProcedureStep {
  number: string;
  actions: string[];
  checks: string[];
}

const INCONCLUSIVE = 'stop: the test is inconclusive';

/** Says a test in sentences. The steps of a branch are numbered below the step that leads to them. */
export class ProcedureSteps {
  private readonly wording: Wording;
  private readonly prefix: string;
  private readonly steps: ProcedureStep[] = [];
  private count = 0;
  /** The step that can take more. */
  private open?: ProcedureStep;

  constructor(wording: Wording, prefix = '') {
    this.wording = wording;
    this.prefix = prefix;
  }

  write(statements: readonly Statement[], ...opening: string[]): ProcedureStep[] {
    opening.forEach((action) => this.act(action));
    for (const statement of condensed(statements.flatMap(unwrapped))) this.add(statement);
    return this.steps;
  }

  private add(statement: Condensed): void {
    switch (statement.kind) {
      case 'pause':
        return this.close();
      case 'remark':
        return this.act(`Note: ${statement.text}`);
      case 'do':
        return this.act(`${this.stimulus(statement.invocation)}.`);
      case 'attempt':
        return this.act(
          `${this.stimulus(statement.invocation)}. The system may refuse it, or report an error.`,
        );
      case 'unsure':
        return this.act('From here on, a mismatch makes the test inconclusive, and is no failure.');
      case 'wait':
        return this.act(
          `Wait ${describeDuration(statement.seconds)}${statement.note ? `, ${statement.note}` : ''}.`,
        );
      case 'branch':
        return this.addBranch(statement);
      case 'hold':
      case 'until':
        return this.addSampling(this.loop(statement), statement.body);
      case 'ramp':
        return this.addSampling(this.ramp(statement), statement.body);
      default:
        this.current().checks.push(...this.checksOf(statement));
    }
  }

  private checksOf(statement: Condensed): string[] {
    const { wording } = this;
    switch (statement.kind) {
      case 'read':
        return [
          `Note ${statement.variable.name}${statement.before ? ` as before(${statement.variable.name})` : ''}.`,
        ];
      case 'check':
        return [this.all([statement])];
      case 'capture': {
        const { variable, handle, others, message } = statement;
        return [
          message ? `Unless ${variable.name} is returned, ${INCONCLUSIVE}.` : `${variable.name} is returned`,
          `Note it as ${wording.literal(handle)}.`,
          ...others.map((other) => `${wording.literal(handle)} differs from ${wording.literal(other)}`),
        ];
      }
      case 'assert':
        return [
          `${statement.truth ? 'It holds that' : 'It must not hold that'} ${describeCondition(statement.condition)}`,
        ];
      case 'skipUnless':
        return [`Unless ${describeCondition(statement.condition)}, ${INCONCLUSIVE}.`];
      case 'goOnIf':
        return [`Unless ${this.all(statement.requirements)}, ${INCONCLUSIVE}.`];
      case 'where':
        return this.checksIn(statement.body).map(
          (check) => `If ${this.all(statement.requirements)}: ${check}`,
        );
      case 'whereReturned': {
        const results = statement.results.map(({ name }) => name).join(' and ');
        return this.checksIn(statement.body).map((check) => `If the call returns ${results}: ${check}`);
      }
      default:
        throw new Error(`A sample only reads and checks, but this one has ‘${statement.kind}’.`);
    }
  }

  private checksIn(body: readonly Statement[]): string[] {
    return condensed(body).flatMap((statement) => this.checksOf(statement));
  }

  private addBranch({ requirements, body }: Extract<Statement, { kind: 'branch' }>): void {
    this.close();
    const { number, actions } = this.current();
    const next = `${this.prefix}${this.count + 1}`;
    actions.push(
      `If ${this.all(requirements)}, go on with step ${number}.1.`,
      `Otherwise go to step ${next}.`,
    );
    const branch = new ProcedureSteps(this.wording, `${number}.`);
    branch.write(body);
    branch.act('The test ends here.');
    this.steps.push(...branch.steps);
    this.close();
  }

  private addSampling(actions: readonly string[], body: readonly Statement[]): void {
    actions.forEach((action) => this.act(action));
    this.current().checks.push(...this.checksIn(body).map((check) => `At each reading: ${check}`));
    this.close();
  }

  private loop(loop: Loop): string[] {
    const time =
      loop.seconds === undefined ? 'the rest of the time given last' : describeDuration(loop.seconds);
    const pace = `Take readings every ${describeDuration(loop.every)}`;
    if (loop.kind === 'hold') return [`${pace} for ${time}.`];
    const outcome = loop.due
      ? `the test fails if all the while ${this.all(loop.due.requirements)}. Otherwise ${INCONCLUSIVE}`
      : INCONCLUSIVE;
    return [
      `${pace} until ${this.all(loop.requirements)}, for at most ${time}.`,
      ...(loop.followsRamp ? ['Leave this out if it was so during the ramp.'] : []),
      `If it is not seen, ${outcome}.`,
    ];
  }

  private ramp(ramp: Ramp): string[] {
    const { rows, every, requirements } = ramp;
    const courses = this.wording.courses(ramp).map(({ name, course }) => `${name} ${course}`);
    const pace = `${rows.length} even steps of ${describeDuration(tidy(every))}`;
    return [
      `Ramp ${listOf(courses, 'and', Infinity)} in ${pace}, and take readings at the end of each.`,
      ...(requirements ? [`Note whether ${this.all(requirements)} at any of them.`] : []),
    ];
  }

  private stimulus(invocation: Invocation): string {
    const { wording } = this;
    const { method, args } = invocation;
    if (method.kind === 'set') {
      const { name, value } = wording.setting(invocation);
      return `Set ${name} to ${wording.literal(value)}`;
    }
    const named = args.map((each, i) => `${method.parameters[i].name} = ${wording.literal(each)}`);
    return `Call ${method.subject}${named.length > 0 ? ` with ${named.join(', ')}` : ''}`;
  }

  private all(requirements: readonly Requirement[]): string {
    return requirements
      .map((each) => `${each.variable.name} is ${this.wording.expected(each)}`)
      .join(' and ');
  }

  private act(action: string): void {
    if (this.open?.checks.length) this.close();
    this.current().actions.push(action);
  }

  private current(): ProcedureStep {
    if (!this.open) {
      this.open = { number: `${this.prefix}${++this.count}`, actions: [], checks: [] };
      this.steps.push(this.open);
    }
    return this.open;
  }

  private close(): void {
    this.open = undefined;
  }
}
