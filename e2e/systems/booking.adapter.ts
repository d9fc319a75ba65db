import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Contract, type Real } from './booking.contract.js';

/** Each test gets a server of its own. */
export class Adapter extends Contract {
  server!: ChildProcess;
  address!: string;

  real: Real = {
    api: {
      book: async (user, room) => {
        const response = await this.send(user, 'POST', '/bookings', JSON.stringify({ room }));
        const { id } = (await response.json()) as { id?: string };
        return { status: response.status, id };
      },
      cancel: (user, id) => this.send(user, 'DELETE', `/bookings/${String(id)}`),
    },
  };

  async setup() {
    this.server = spawn(process.execPath, ['booking-server.mjs']);
    const [line] = await once(this.server.stdout!, 'data');
    this.address = String(line).trim();
  }

  override teardown() {
    this.server.stdin!.end();
  }

  send(user: string, method: string, path: string, body?: string) {
    return fetch(this.address + path, { method, headers: { 'x-user': user }, body });
  }
}
