import type { AppState } from "../desktop/app-state.js";
import { refreshUnlessEnded } from "../desktop/reading.js";
import type { Connection } from "./connection.js";

const POLL_INTERVAL = 250;

/** Lists an app's windows at intervals while someone listens for them, because notifications get lost. */
export class WindowPoller {
  readonly #connection: Connection;
  readonly #app: AppState;
  #users = 0;
  #isScheduled = false;

  constructor(connection: Connection, app: AppState) {
    this.#connection = connection;
    this.#app = app;
  }

  /** Polls until the returned function is called. */
  readonly start = (): (() => void) => {
    this.#users += 1;
    this.#schedule();
    return () => {
      this.#users -= 1;
    };
  };

  #schedule(): void {
    if (!this.#isScheduled) {
      this.#isScheduled = true;
      setTimeout(() => void this.#poll(), POLL_INTERVAL).unref();
    }
  }

  async #poll(): Promise<void> {
    const connection = this.#connection;
    const isWanted = (): boolean => this.#users > 0 && !this.#app.exit && !connection.closed;
    if (isWanted()) {
      // An app that doesn't answer now may do so next time, and no caller is waiting for this answer.
      await connection
        .runnerOf("upkeep")
        .run("poll", {}, (call) => refreshUnlessEnded(call, this.#app))
        .catch(() => undefined);
    }
    this.#isScheduled = false;
    if (isWanted()) {
      this.#schedule();
    }
  }
}
