import { type ChildProcess, spawn } from 'node:child_process';
import type { Duplex, Readable, Writable } from 'node:stream';
import { describeDuration } from '../../model/wording.ts';
import { type Finding, Halt } from '../../suites/run/outcome.ts';
import { reasonFor } from '../failure.ts';
import { HOST_CHANNEL, type Reply, replyIn, writeQuestion } from './protocol.ts';

export interface Launch {
  command: string;
  /** Without any, the command is a line for the shell. */
  args?: string[];
  /** It is the host of a JavaScript adapter. */
  isHost?: boolean;
}

const MOST_OUTPUT = 8000;
const LONGEST_LINE = 2 ** 24;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** For a process to end by itself, and for the last of its output to arrive. */
const GRACE_MS = 1000;
const HAS_GROUPS = process.platform !== 'win32';

/** One process of an adapter. Whatever it does, each question gets a reply or a `Halt`. */
export class AdapterProcess {
  private readonly child: ChildProcess;
  private readonly input: Writable;
  private readonly closed: Promise<void>;
  private output = '';
  private count = 0;
  /** How it has ended, once it has. */
  private ending?: string;
  private pending?: { id: string; settle: (reply: Reply | 'hung' | 'crashed') => void };

  constructor({ command, args, isHost }: Launch) {
    // In a group of its own, so that the servers that it starts end with it.
    this.child = spawn(command, args ?? [], {
      shell: !args,
      detached: HAS_GROUPS,
      stdio: isHost ? ['ignore', 'pipe', 'pipe', 'pipe'] : 'pipe',
    });
    const { stdin, stdout, stderr, stdio } = this.child;
    const channel = isHost ? (stdio[HOST_CHANNEL] as Duplex) : undefined;
    // The end of the process tells more than a broken pipe does.
    this.input = (channel ?? stdin!).on('error', () => {});
    this.listenTo(channel ?? stdout!);
    for (const stream of channel ? [stdout!, stderr!] : [stderr!]) {
      stream.setEncoding('utf8').on('data', (text: string) => this.keep(text));
    }
    this.closed = this.watchForEnd();
    process.once('exit', this.kill);
  }

  get isAlive(): boolean {
    return this.ending === undefined;
  }

  /** What it has printed since this was last asked. */
  takeOutput(): string {
    const { output } = this;
    this.output = '';
    return output;
  }

  async ask(method: string, args: unknown[], seconds: number): Promise<Reply> {
    const reply = this.isAlive ? await this.exchange(method, args, seconds) : 'crashed';
    if (typeof reply === 'object') return reply;
    const messages = {
      hung: `The adapter did not answer ${method} within ${describeDuration(seconds)}.`,
      crashed: `The adapter ${this.ending} before it answered ${method}.`,
    };
    const finding: Finding = { kind: reply, subject: method, message: messages[reply] };
    this.kill();
    await this.closed;
    throw new Halt(finding);
  }

  /** The end of its input tells it to end. */
  async stop(): Promise<void> {
    this.input.end();
    const timer = setTimeout(this.kill, GRACE_MS);
    await this.closed;
    clearTimeout(timer);
  }

  private exchange(method: string, args: unknown[], seconds: number): Promise<Reply | 'hung' | 'crashed'> {
    const id = `telltale-${++this.count}`;
    return new Promise((resolve) => {
      const timer = setTimeout(
        () => this.pending?.settle('hung'),
        Math.min(1000 * seconds, LONGEST_TIMER_MS),
      );
      this.pending = {
        id,
        settle: (reply) => {
          clearTimeout(timer);
          this.pending = undefined;
          resolve(reply);
        },
      };
      this.input.write(writeQuestion({ id, method, args }));
    });
  }

  private readonly kill = (): void => {
    const { pid } = this.child;
    try {
      if (pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };

  private watchForEnd(): Promise<void> {
    const { child } = this;
    let ending = 'ended';
    child.once('error', (error) => (ending = `could not be started (${reasonFor(error)})`));
    child.once('exit', (status, signal) => {
      ending = signal ? `was ended by ${signal}` : `ended with status ${status}`;
      this.kill();
      // Something that has left the group may still hold the pipes.
      setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), GRACE_MS).unref();
    });
    return new Promise((resolve) =>
      child.once('close', () => {
        process.off('exit', this.kill);
        this.ending = ending;
        this.pending?.settle('crashed');
        resolve();
      }),
    );
  }

  private listenTo(replies: Readable): void {
    let unfinished = '';
    replies.setEncoding('utf8').on('end', () => this.keep(unfinished));
    replies.on('data', (text: string) => {
      const lines = text.split('\n');
      lines[0] = unfinished.length < LONGEST_LINE ? unfinished + lines[0] : lines[0];
      unfinished = lines.pop()!;
      for (const line of lines) {
        const found = this.pending && replyIn(line, this.pending.id);
        this.keep(found ? found.printed : `${line}\n`);
        if (found) this.pending!.settle(found.reply);
      }
    });
  }

  private keep(text: string): void {
    this.output = (this.output + text.replaceAll('\r\n', '\n')).slice(-MOST_OUTPUT);
  }
}
