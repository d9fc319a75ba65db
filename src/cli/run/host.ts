import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { inspect } from 'node:util';
import { HostedAdapter } from './hosted-adapter.ts';
import { type Bindings, HOST_CHANNEL, LIST_METHODS, type Question, type Reply } from './protocol.ts';

// The program that speaks the protocol for a JavaScript adapter, whose path is its argument.

const [path] = process.argv.splice(2);
const channel = new Socket({ fd: HOST_CHANNEL });
let adapter: HostedAdapter;

async function replyTo({ id, method, args }: Question): Promise<Reply> {
  try {
    if (method !== LIST_METHODS) return { id, result: await adapter.call(method, args) };
    adapter = await HostedAdapter.load(path, args[0] as Bindings);
    return { id, result: adapter.methods() };
  } catch (error) {
    if (!(error instanceof Error)) return { id, error: inspect(error) };
    const type = error.name === 'Error' ? error.constructor.name : error.name;
    if (type !== 'MissingBinding') printOwnFrames(error);
    return { id, error: error.message, type };
  }
}

function printOwnFrames({ stack = '' }: Error): void {
  const isOurs = (line: string): boolean => line.includes(import.meta.dirname) || /[( ]node:/.test(line);
  const lines = stack.split('\n').filter((line) => !isOurs(line));
  if (lines.length > 1) process.stderr.write(`${lines.join('\n')}\n`);
}

createInterface({ input: channel })
  .on('line', (line) => {
    void replyTo(JSON.parse(line) as Question).then((reply) => channel.write(`${JSON.stringify(reply)}\n`));
  })
  // The adapter may have left timers or servers behind.
  .on('close', () => process.stdout.write('', () => process.exit()));
