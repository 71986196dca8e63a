import { AsyncLocalStorage } from "node:async_hooks";

import { CancelledError } from "../../core/base/errors.js";
import type { Method } from "./boundary.js";
import type { Codec } from "./codec.js";
import type { Encoded, Settlement, ToWorker } from "./messages.js";
import { type Context, ScriptCall } from "./script-call.js";

interface Run {
  /** What the callback's own calls run in. By it, a locator handler's actions don't wait for that handler. */
  context: Context | undefined;
  settle(settlement: Settlement): void;
}

/** The main thread's stand-ins for the functions of one worker. */
export class Callbacks {
  readonly #codec: Codec;
  readonly #post: (message: ToWorker) => void;
  readonly #unwrap: (settlement: Settlement, call: ScriptCall) => unknown;
  readonly #standIns = new WeakMap<ScriptCall, Map<number, Method>>();
  readonly #listeners = new WeakMap<object, Method>();
  readonly #runs = new Map<number, Run>();
  #lastRun = 0;

  constructor(
    codec: Codec,
    post: (message: ToWorker) => void,
    unwrap: (settlement: Settlement, call: ScriptCall) => unknown,
  ) {
    this.#codec = codec;
    this.#post = post;
    this.#unwrap = unwrap;
  }

  /** Within a call, the same function has the same stand-in, which `off` needs. */
  standInFor(id: number, owner: ScriptCall): Method {
    const standIns = this.#standIns.get(owner) ?? new Map<number, Method>();
    const standIn = standIns.get(id) ?? this.#createStandIn(id, owner);
    if (!owner.hasEnded) {
      this.#standIns.set(owner, standIns.set(id, standIn));
    }
    return standIn;
  }

  /** Anything but a stand-in is given back, for the method to refuse. */
  asListener(callback: unknown): unknown {
    return this.#listeners.get(callback as object) ?? callback;
  }

  contextOf(run: number | undefined): Context | undefined {
    return run === undefined ? undefined : this.#runs.get(run)?.context;
  }

  returned(run: number, settlement: Settlement): void {
    this.#runs.get(run)?.settle(settlement);
  }

  #createStandIn(id: number, owner: ScriptCall): Method {
    const standIn: Method = (...args) => {
      // A task keeps its planner, and a later call may resume it.
      const result = this.#run(id, owner.hasEnded ? ScriptCall.current() : owner, args);
      // Whoever was given a function by mistake may not look at what it returns.
      result.catch(() => undefined);
      return result;
    };
    this.#listeners.set(standIn, (...args) => {
      if (!owner.hasEnded) {
        this.#post({ type: "invoke", call: owner.id, function: id, args: this.#encodeAll(args) });
      }
    });
    return standIn;
  }

  async #run(id: number, call: ScriptCall | undefined, args: unknown[]): Promise<unknown> {
    if (!call || call.hasEnded) {
      throw endedError();
    }
    this.#lastRun += 1;
    const run = this.#lastRun;
    const context = ScriptCall.current() === call ? AsyncLocalStorage.snapshot() : undefined;
    let cancel = (): void => undefined;
    try {
      const settlement = await new Promise<Settlement>((settle, reject) => {
        cancel = () => reject(endedError());
        call.signal.addEventListener("abort", cancel);
        this.#runs.set(run, { context, settle });
        this.#post({
          type: "invoke",
          call: call.id,
          callback: run,
          function: id,
          args: this.#encodeAll(args),
        });
      });
      return this.#unwrap(settlement, call);
    } finally {
      call.signal.removeEventListener("abort", cancel);
      this.#runs.delete(run);
    }
  }

  #encodeAll(args: unknown[]): Encoded[] {
    return args.map((value) => this.#codec.encode(value));
  }
}

function endedError(): CancelledError {
  return new CancelledError("The code that gave this function has ended.");
}
