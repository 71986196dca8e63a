import type { AppInfo } from "../base/backend-data.js";
import type { Lock } from "../state/file-lock.js";
import type { StateFolder } from "../state/folder.js";
import { tryInputTurn, tryLease } from "../state/leases.js";
import type { Call } from "./call.js";
import type { FarGuard, Lease } from "./far-guard.js";

const POLL_INTERVAL = 10;

/** The locks that all callers of one desktop share. */
export interface Locks {
  tryLease(app: AppInfo): Promise<{ lease: Lease } | { holder: string }>;
  tryInputTurn(timeout: number): Promise<Lock | undefined>;
}

/** They lie in the state folder of the machine whose desktop it is. */
export function locksOf(folder: StateFolder, caller: string, farGuard: FarGuard | undefined): Locks {
  return {
    tryLease: ({ id = "", pid }) => farGuard?.tryLease(pid) ?? tryLease(folder, { id, pid }, caller),
    tryInputTurn: (timeout) => farGuard?.tryInputTurn({ timeout }) ?? tryInputTurn(folder),
  };
}

/** One Computer's turn at the real keyboard and pointer, which all processes share. */
export class InputTurn {
  readonly #locks: Locks;
  #lock: Lock | undefined;

  constructor(locks: Locks) {
    this.#locks = locks;
  }

  async tryTake(call: Call): Promise<boolean> {
    if (!this.#lock) {
      const lock = await this.#locks.tryInputTurn(call.remaining);
      // Another call may have got the turn meanwhile, and its lock must not be lost.
      this.#lock ??= lock;
    }
    return this.#lock !== undefined;
  }

  async take(call: Call): Promise<void> {
    while (!(await this.tryTake(call))) {
      call.waits += 1;
      call.log("waiting for another caller to finish with the keyboard and pointer");
      await call.sleep(POLL_INTERVAL);
    }
  }

  end(): void {
    this.#lock?.release();
    this.#lock = undefined;
  }
}
