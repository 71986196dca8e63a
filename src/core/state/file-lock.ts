import { closeSync, constants, openSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { FILE_MODE } from "./folder.js";

/** An exclusive kernel lock. It also ends when its process does. */
export interface Lock {
  /** May be called more than once. */
  release(): void;
}

type NativeLocks = typeof import("fs-native-extensions").default;

const POLL_INTERVAL = 4;
/** Polls are counted, not timed, so that neither a clock change nor a suspended machine ends the wait. */
const MAX_POLLS = 2000;

let native: NativeLocks | undefined;

/** Locks the whole of an empty file, which must never be renamed or deleted: either allows two holders. */
export async function tryLock(path: string): Promise<Lock | undefined> {
  const locks = (native ??= (await import("fs-native-extensions")).default);
  // A raw descriptor, because garbage collection closes a FileHandle and would end the lock.
  const descriptor = openSync(path, constants.O_RDWR | constants.O_CREAT, FILE_MODE);
  let held = false;
  try {
    held = locks.tryLock(descriptor);
  } finally {
    if (!held) {
      closeSync(descriptor);
    }
  }
  if (!held) {
    return undefined;
  }
  return {
    release() {
      if (!held) {
        return;
      }
      held = false;
      try {
        // Windows may take its time over a lock that is only closed.
        locks.unlock(descriptor);
      } finally {
        closeSync(descriptor);
      }
    },
  };
}

/** Runs brief work under a lock. It waits a bounded time for it, since the holder may be suspended. */
export async function withLock<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  for (let poll = 0; poll < MAX_POLLS; poll++) {
    const lock = await tryLock(path);
    if (lock) {
      try {
        return await work();
      } finally {
        lock.release();
      }
    }
    await sleep(POLL_INTERVAL);
  }
  throw new Error(`another process, perhaps a suspended one, keeps ${path} locked`);
}
