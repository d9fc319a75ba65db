import { setTimeout as sleep } from 'node:timers/promises';
import type { Played, Player } from '../../jobs/run/bench.ts';
import { nearest } from '../../language/problem.ts';
import { listOf } from '../../model/wording.ts';
import type { Contract } from '../../suites/export/contract.ts';
import type { Script } from '../../suites/export/statements.ts';
import { TypeScriptAdapter } from '../../suites/export/typescript.ts';
import { describeForeign } from '../../suites/run/foreign.ts';
import { interpret, methodsUsedBy, type Request } from '../../suites/run/interpreter.ts';
import { type Finding, Halt, type Outcome, verdictOf } from '../../suites/run/outcome.ts';
import { AdapterProcess, type Launch } from './adapter-process.ts';
import { type Bindings, LIST_METHODS } from './protocol.ts';

/** As in an exported test, these errors are the adapter's own, and never the system's answer to a doubtful step. */
const KINDS = new Map<unknown, Finding['kind']>([
  ['MissingBinding', 'missing'],
  ['TypeError', 'mistake'],
]);

/** A machine under load may take long to start a program, however quick its calls are. */
const LEAST_SECONDS_TO_START = 10;

/** Plays scripts on an adapter, and starts its process anew where that is needed. */
export class Adapter {
  private readonly launch: Launch;
  private readonly contract: Contract;
  private readonly names: TypeScriptAdapter;
  private readonly callSeconds: number;
  private process?: AdapterProcess;
  private methods: string[] = [];

  constructor(launch: Launch, contract: Contract, callSeconds: number) {
    this.launch = launch;
    this.contract = contract;
    this.names = new TypeScriptAdapter('', contract);
    this.callSeconds = callSeconds;
  }

  /** Why no test can be run on it, if none can. */
  async probe(): Promise<string | undefined> {
    const finding = await findingOf(this.start());
    const output = await this.stop();
    return finding && `${finding.message}\n${output}`.trimEnd();
  }

  readonly play: Player = async (script, company): Promise<Played> => {
    if (company === 'alone') await this.stop();
    const obstacle = (await findingOf(this.start())) ?? this.lackFor(script);
    const outcome = obstacle ? { finding: obstacle, readings: [{}] } : await this.withTeardown(script);
    const output = company === 'alone' ? await this.stop() : this.process!.takeOutput();
    return { ...outcome, output: output || undefined };
  };

  /** Returns the last of its output. */
  async stop(): Promise<string> {
    const { process } = this;
    this.process = undefined;
    await process?.stop();
    return process?.takeOutput() ?? '';
  }

  private async start(): Promise<void> {
    if (this.process?.isAlive) return;
    this.process = new AdapterProcess(this.launch);
    const args = this.launch.isHost ? [this.bindings()] : [];
    try {
      const methods = await this.ask(LIST_METHODS, args, Math.max(this.callSeconds, LEAST_SECONDS_TO_START));
      if (!Array.isArray(methods)) {
        const message = `The adapter must answer ${LIST_METHODS} with a list of names, and gave ${describeForeign(methods)}.`;
        throw new Halt({ kind: 'missing', message });
      }
      this.methods = methods.map(String);
    } catch (error) {
      await this.process.stop();
      throw error;
    }
  }

  private bindings(): Bindings {
    const entries = this.contract.methods.map((method) => {
      const { parameters, returns, real } = method;
      return [this.names.nameOf(method), { parameters, returns, real }] as const;
    });
    return Object.fromEntries(entries);
  }

  /** A method on a branch that is not taken counts too, so that no misspelling goes unnoticed. */
  private lackFor(script: Script): Finding | undefined {
    const needed = ['setup', ...[...methodsUsedBy(script)].map((method) => this.names.nameOf(method))];
    const lacking = needed.filter((name) => !this.methods.includes(name));
    if (lacking.length === 0) return undefined;
    const known = this.bindings();
    const strays = this.methods.filter((name) => !Object.hasOwn(known, name) && !needed.includes(name));
    const guess = nearest(lacking[0], strays);
    const advice = guess ? ` It has ${guess}, which may be a misspelling.` : '';
    return {
      kind: 'missing',
      subject: lacking[0],
      message: `The adapter lacks ${listOf(lacking)}.${advice}`,
    };
  }

  private async withTeardown(script: Script): Promise<Outcome> {
    const outcome = await this.converse(script);
    const hasTeardown = this.methods.includes('teardown') && this.process!.isAlive;
    const finding = hasTeardown ? await findingOf(this.ask('teardown', [])) : undefined;
    return finding && verdictOf(outcome) !== 'failed' ? { ...outcome, finding } : outcome;
  }

  private async converse(script: Script): Promise<Outcome> {
    const dialogue = interpret(script, this.contract.slots);
    let turn = dialogue.next();
    while (!turn.done) {
      turn = await this.answer(turn.value).then(
        (value) => dialogue.next(value),
        (error: unknown) => dialogue.throw(error),
      );
    }
    return turn.value;
  }

  private answer(request: Request): Promise<unknown> {
    if (request.kind === 'setup') return this.ask('setup', [request.initial]);
    if (request.kind === 'invoke') return this.ask(this.names.nameOf(request.method), request.args);
    const { seconds } = request;
    return this.methods.includes('wait')
      ? this.ask('wait', [seconds], seconds + this.callSeconds)
      : sleep(1000 * seconds);
  }

  private async ask(method: string, args: unknown[], seconds = this.callSeconds): Promise<unknown> {
    const { result, error, type } = await this.process!.ask(method, args, seconds);
    if (error === undefined || error === null) return result;
    const kind = KINDS.get(type) ?? 'threw';
    const text = typeof error === 'string' ? error : describeForeign(error);
    const message = kind === 'missing' || method === LIST_METHODS ? text : `${method} threw: ${text}`;
    throw new Halt({ kind, subject: method, message });
  }
}

async function findingOf(work: Promise<unknown>): Promise<Finding | undefined> {
  try {
    await work;
    return undefined;
  } catch (error) {
    if (error instanceof Halt) return error.finding;
    throw error;
  }
}
