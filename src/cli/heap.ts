import { watchHeapBy } from '../jobs/control.ts';

/** The rest is for garbage, and for writing out the answers. */
const SHARE_FOR_SEARCH = 0.7;

/** V8 counts its young generation into the limit, but nothing stays there. */
const YOUNG_BYTES = 48 * 2 ** 20;

export function watchHeap(): void {
  watchHeapBy(() => {
    // Loading this takes milliseconds, which a short job is spared.
    const { used_heap_size: used, heap_size_limit: most } = process
      .getBuiltinModule('node:v8')
      .getHeapStatistics();
    return used > SHARE_FOR_SEARCH * (most - YOUNG_BYTES);
  });
}
