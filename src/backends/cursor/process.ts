import type { OverlayRequest } from "../../core/base/backend.js";
import { type HostSpawn, startHostProcess, type Transport } from "../host/host-process.js";

/** Ends a loop of crashes. */
const MAX_STARTS = 3;

/**
 * The process that draws one backend's agent cursor. It is apart from the host, so that neither its crash nor its
 * drawing can touch an action. It starts with the first request, and answers none.
 */
export class CursorProcess {
  readonly #spawn: HostSpawn;
  readonly #entry: string;
  #transport: Transport | undefined;
  #startsLeft = MAX_STARTS;

  constructor(spawn: HostSpawn, entry: string) {
    this.#spawn = spawn;
    this.#entry = entry;
  }

  send(request: OverlayRequest): Promise<void> {
    return new Promise((resolve) => {
      this.#transport ??= this.#start();
      this.#transport?.send(JSON.stringify(request));
      resolve();
    });
  }

  close(): void {
    this.#startsLeft = 0;
    this.#transport?.kill();
    this.#transport = undefined;
  }

  #start(): Transport | undefined {
    if (this.#startsLeft === 0) {
      return undefined;
    }
    this.#startsLeft -= 1;
    const onEnd = (): void => {
      // An end can be reported twice, and the second time must not disown a successor.
      if (this.#transport === transport) {
        this.#transport = undefined;
      }
    };
    const transport = startHostProcess(this.#spawn, { onMessage: () => undefined, onEnd }, this.#entry);
    return transport;
  }
}
