import { AsyncLocalStorage } from "node:async_hooks";

/** What the running code is part of. Its timers and promises inherit that, which marks code that outlives its call. */
export interface Origin {
  call: number;
  /** The run of a callback that the main thread waits for. */
  callback?: number;
}

export const origin = new AsyncLocalStorage<Origin>();
