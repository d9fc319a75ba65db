import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import sirv from 'sirv';
import { BUNDLE_PATH } from '../language/bundle.ts';
import type { SourceFile } from '../language/syntax/tree.ts';
import { parseRunResult, RESULT_PAGE, RESULT_PATH } from '../suites/run/result.ts';
import { HOST, USUAL_PORT } from './address.ts';
import { reasonFor, Refusal } from './failure.ts';
import { CONTENT_POLICY } from './policy.ts';
import { bundleAt, readText } from './sources.ts';
import { printMessage, printResult } from './terminal.ts';

const PORTS_TO_TRY = 20;

export interface ServeOptions {
  port?: number;
  result?: string;
}

/** Serves the built page, and the file with its imports, to this machine alone. */
export async function serveCommand(path: string | undefined, { port, result }: ServeOptions): Promise<void> {
  if (result !== undefined && path === undefined) {
    throw new Refusal('--result needs the model too: telltale MODEL --result FILE.');
  }
  if (result !== undefined) resultAt(result);
  if (path !== undefined) (await bundleAt(path)).warnings.forEach(printMessage);
  const page = sirv(join(import.meta.dirname, '..'), { etag: true });
  const readers = new Map<string | undefined, () => unknown>();
  if (path !== undefined) readers.set(`/${BUNDLE_PATH}`, () => bundleAt(path));
  if (result !== undefined) readers.set(`/${RESULT_PATH}`, () => resultAt(result));
  const server = createServer((request, response) => {
    // Another site could point its own name at this address, and would then be allowed to read the file.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? '')) {
      return void response.writeHead(403).end();
    }
    response.setHeader('content-security-policy', `${CONTENT_POLICY}; frame-ancestors 'none'`);
    if (request.url === `/${RESULT_PAGE}`) request.url = '/';
    const read = readers.get(request.url);
    if (read) void send(read, response);
    else page(request, response);
  });
  await listen(server, port);
  const name = result === undefined ? '' : RESULT_PAGE;
  printResult(
    `http://${HOST}:${(server.address() as AddressInfo).port}/${name}${path === undefined ? '' : '#opened'}`,
  );
  printMessage('The workbench is at that address until you press Ctrl+C.');
}

function resultAt(path: string): SourceFile {
  const text = readText(path);
  try {
    parseRunResult(text);
  } catch (error) {
    throw new Refusal(`${path}:1:1: This cannot be shown: ${reasonFor(error)}.`);
  }
  return { path: basename(path), text };
}

async function send(read: () => unknown, response: ServerResponse): Promise<void> {
  try {
    const body = JSON.stringify(await read());
    response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' }).end(body);
  } catch (error) {
    response.writeHead(500, { 'content-type': 'text/plain; charset=utf-8' }).end(reasonFor(error));
  }
}

/** The browser stores models by port, so the same one is used whenever it is free. */
async function listen(server: Server, wanted: number | undefined): Promise<void> {
  const ports =
    wanted === undefined ? Array.from({ length: PORTS_TO_TRY }, (_, i) => USUAL_PORT + i) : [wanted];
  let failure: Error | undefined;
  for (const port of ports) {
    failure = await new Promise((resolve) =>
      server.once('error', resolve).listen(port, HOST, () => resolve(undefined)),
    );
    if (failure) continue;
    if (port !== ports[0]) {
      printMessage(
        `Port ${ports[0]} is taken. Models that the browser stored there do not show on this one.`,
      );
    }
    return;
  }
  throw new Refusal(`Cannot serve on port ${ports[0]}: ${reasonFor(failure)}. Choose another with --port.`);
}
