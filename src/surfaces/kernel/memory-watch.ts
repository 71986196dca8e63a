import { getHeapStatistics } from "node:v8";

import { MAX_GROWTH_MEGABYTES } from "./limits.js";

const INTERVAL = 25;
const MEGABYTE = 2 ** 20;

/**
 * Calls `onExcess` if the workers' memory grows too much from now on, and gives the function that stops watching.
 * A heap limit isn't enough: when one large array or Map crosses it, V8 aborts the whole process.
 */
export function watchMemory(onExcess: () => void): () => void {
  const limit = memoryOutsideThisThread() + MAX_GROWTH_MEGABYTES * MEGABYTE;
  const timer = setInterval(() => {
    if (memoryOutsideThisThread() > limit) {
      clearInterval(timer);
      onExcess();
    }
  }, INTERVAL);
  return () => clearInterval(timer);
}

/** Node 20 can't measure a busy worker, so this takes what is left of the process. */
function memoryOutsideThisThread(): number {
  const heap = getHeapStatistics();
  return process.memoryUsage.rss() - heap.total_physical_size - heap.external_memory;
}
