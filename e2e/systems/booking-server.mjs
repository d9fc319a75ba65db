// A room-booking API. It prints its address, and ends when its input does.

import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const { FAULT } = process.env;
const bookings = new Map();

function book(user, { room }) {
  const isTaken = [...bookings.values()].some((booking) => booking.room === room);
  if (isTaken && FAULT !== 'overbooking') return [409];
  const id = randomUUID();
  bookings.set(id, { owner: user, room });
  return [201, { id }];
}

function cancel(user, id) {
  if (!bookings.has(id)) return [404];
  if (bookings.get(id).owner !== user && FAULT !== 'trusting') return [403];
  if (FAULT !== 'undead') bookings.delete(id);
  return [204];
}

const server = createServer(async (request, response) => {
  const user = request.headers['x-user'];
  const [status, body = {}] =
    request.method === 'POST' ? book(user, await json(request)) : cancel(user, request.url.split('/').at(-1));
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
});

server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
process.stdin.on('end', () => process.exit()).resume();
