import { proxy, type Remote, wrap } from 'comlink';

export class Stopped extends Error {}

/** A callback for a worker. Reading a large message and drawing it are two tasks, so that neither is a long one. */
export function listening<Args extends unknown[]>(
  callback: (...args: Args) => void,
): (...args: Args) => void {
  return proxy((...args) => void setTimeout(callback, 0, ...args));
}

/** A worker that is started on first use, and again after it was stopped or has crashed. */
export class WorkerHost<Api> {
  private readonly start: () => Worker;
  private running?: { worker: Worker; api: Remote<Api>; rejections: Set<(error: Error) => void> };

  constructor(start: () => Worker) {
    this.start = start;
  }

  run<T>(call: (api: Remote<Api>) => Promise<T>): Promise<T> {
    if (!this.running) {
      const worker = this.start();
      const onDeath = (): void => this.close(new Error('The background worker stopped unexpectedly.'));
      worker.addEventListener('error', onDeath);
      worker.addEventListener('messageerror', onDeath);
      this.running = { worker, api: wrap<Api>(worker), rejections: new Set() };
    }
    const { api, rejections } = this.running;
    return new Promise((resolve, reject) => {
      rejections.add(reject);
      void call(api)
        .then(resolve, (error: Error) => {
          reject(error);
          // What went wrong may have left Z3 or the heap in any state.
          if (this.running?.api === api && rejections.size === 1) this.close();
        })
        .finally(() => rejections.delete(reject));
    });
  }

  /** Ends whatever is running, at once. A solver never yields, so it could not be asked to. */
  stop(): void {
    if (this.running?.rejections.size) this.close();
  }

  private close(reason: Error = new Stopped()): void {
    this.running?.worker.terminate();
    this.running?.rejections.forEach((reject) => reject(reason));
    this.running = undefined;
  }
}
