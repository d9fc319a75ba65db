import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const FOLDER = '/tools/telltale/';

/** Serves the build under a sub-path, with no header but the type. `edit` may change a file on its way. */
export async function staticHost(edit = (_name, bytes) => bytes) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const name = url.slice(FOLDER.length) || 'index.html';
    const path = join('dist', name);
    if (!url.startsWith(FOLDER) || !existsSync(path)) return void response.writeHead(404).end();
    response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' });
    response.end(edit(name, readFileSync(path)));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  function stop() {
    server.close();
    server.closeAllConnections();
  }
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, asked, stop };
}
