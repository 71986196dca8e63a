import { AppBusyError } from "../base/errors.js";
import { quote } from "../base/text.js";
import type { AppState } from "../desktop/app-state.js";
import type { Call } from "./call.js";
import type { GuardEvents } from "./events.js";
import type { Lease } from "./far-guard.js";
import type { ForegroundRestorer } from "./foreground-restorer.js";
import { IdleTimers } from "./idle-timers.js";
import type { InputDevices } from "./input-devices.js";
import type { Locks } from "./input-turn.js";
import type { SyntheticForeground } from "./synthetic-foreground.js";

const IDLE_LIMIT = 2 * 60_000;
const QUEUE_POLL_INTERVAL = 25;

interface Parts {
  locks: Locks;
  events: GuardEvents;
  devices: Pick<InputDevices, "releaseIn" | "releaseAll">;
  syntheticForeground: Pick<SyntheticForeground, "end">;
  foreground: Pick<ForegroundRestorer, "end">;
  /** While this holds, no lease idles out. */
  isBusy: () => boolean;
}

/** The leases that one Computer holds: one for each running app that it has acted in. */
export class LeaseKeeper {
  readonly #parts: Parts;
  readonly #queueTime: number;
  readonly #held = new Map<AppState, Lease>();
  /** Claims and releases under way, which a Computer's own calls must not mistake for another holder. */
  readonly #changing = new Map<AppState, Promise<unknown>>();
  readonly #idle: IdleTimers;

  constructor(parts: Parts, queueTime: number) {
    this.#parts = parts;
    this.#queueTime = queueTime;
    this.#idle = new IdleTimers(IDLE_LIMIT, parts.isBusy, (app) => void this.release(app));
  }

  holds(pid: number): boolean {
    return [...this.#held.keys()].some((app) => app.info.pid === pid);
  }

  async take(call: Call, app: AppState): Promise<void> {
    if (this.#held.has(app)) {
      return;
    }
    this.#parts.events.emit("leaseWanted");
    // A person's input is reported only for watched apps.
    if (!app.watched) {
      await call.desktop.apps.watch(call, app);
    }
    let holder = await this.#claim(call, app);
    const giveUpAt = performance.now() + this.#queueTime;
    while (holder !== undefined && performance.now() < giveUpAt) {
      call.waits += 1;
      await call.checkDesktop();
      await call.offTheClock(() => call.sleep(QUEUE_POLL_INTERVAL));
      holder = await this.#claim(call, app);
    }
    if (holder !== undefined) {
      throw new AppBusyError(
        `${app.description} is being driven by ${quote(holder)}. Try again later, or queue with the leaseTimeout option of connect().`,
        { holder },
      );
    }
  }

  /** Restarts the idle time of these apps, by default all, and ends the leases that have been idle too long. */
  renew(apps: Iterable<AppState> = this.#held.keys()): void {
    for (const app of [...apps].filter((each) => this.#held.has(each))) {
      this.#idle.restart(app);
    }
    this.#idle.sweep();
  }

  /** The next holder finds no key down and no synthetic foreground. */
  release(app: AppState): Promise<void> {
    const lease = this.#held.get(app);
    this.#held.delete(app);
    this.#idle.stop(app);
    this.#parts.events.emit("leaseEnded", app);
    return this.#change(app, async () => {
      const { devices, syntheticForeground, foreground } = this.#parts;
      if (lease) {
        await Promise.all([devices.releaseIn(app), syntheticForeground.end(app)]);
        // Only now, so that the keys come up in the window in which they went down.
        await foreground.end(app);
      }
      await lease?.release();
    });
  }

  async releaseAll(): Promise<void> {
    const apps = new Set([...this.#held.keys(), ...this.#changing.keys()]);
    // A button can be down where there is no app.
    await Promise.all([this.#parts.devices.releaseAll(), ...[...apps].map((app) => this.release(app))]);
  }

  /** Gives the name of the other holder, if there is one. */
  #claim(call: Call, app: AppState): Promise<string | undefined> {
    const claimed = this.#change(app, async () => {
      app.checkReachable();
      if (this.#held.has(app)) {
        return undefined;
      }
      const outcome = await this.#parts.locks.tryLease(app.info);
      if ("holder" in outcome) {
        return outcome.holder;
      }
      try {
        // A stop may have come in the meantime.
        call.throwIfAborted();
      } catch (error) {
        await outcome.lease.release();
        throw error;
      }
      this.#held.set(app, outcome.lease);
      this.#idle.restart(app);
      return undefined;
    });
    return call.race(claimed);
  }

  #change<Result>(app: AppState, work: () => Promise<Result>): Promise<Result> {
    const result = (this.#changing.get(app) ?? Promise.resolve()).then(work);
    const ended: Promise<unknown> = Promise.allSettled([result]).then(() => {
      if (this.#changing.get(app) === ended) {
        this.#changing.delete(app);
      }
    });
    this.#changing.set(app, ended);
    return result;
  }
}
