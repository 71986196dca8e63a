import { MAX_TIMEOUT } from "../base/plain-checks.js";
import { escapeUnprintable } from "../base/text.js";
import { checked, checkedOptions } from "../base/validation.js";
import type { Call } from "../guard/call.js";
import type { Controls } from "../guard/guard.js";
import type { Pause } from "../guard/halt.js";
import type { LedgerEntry } from "../state/ledger.js";
import { saveScreenshot } from "../state/screenshots.js";
import type { Connection } from "./connection.js";
import { Emitter } from "./emitter.js";
import { EventHub } from "./event-hub.js";
import { Grants } from "./grants.js";
import type { WaitOptions } from "./options.js";
import * as schemas from "./schemas.js";
import { runCall } from "./targets.js";

const DEFAULT_HANDOFF_TIMEOUT = 30 * 60_000;
const DEFAULT_LEDGER_LENGTH = 100;
const JPEG_FIRST_BYTE = 0xff;

const GUARD_EVENTS = ["action", "paused", "resumed", "stopped"] as const;

/** The events of a {@link Computer}, for an embedder's own display. */
export interface ComputerEvents {
  /** An action has ended, or a call was refused. The ledger has the same entry. */
  action: [entry: LedgerEntry];
  /** The person has taken over, or was handed the desktop. */
  paused: [pause: Pause];
  /** A pause or the emergency stop has ended. */
  resumed: [];
  /** This Computer was stopped, alone or with all others. */
  stopped: [
    stop: {
      /** Whether it is the emergency stop, which holds for every caller. */
      emergency: boolean;
    },
  ];
  /** The script called `computer.notify()`. */
  notify: [text: string];
}

/**
 * The half of {@link Computer} that keeps the person in charge.
 *
 * @example
 * ```ts
 * computer.on("paused", () => console.log("The person has taken over."));
 * ```
 */
export abstract class PersonControls extends Emitter<ComputerEvents> {
  /** The permissions that the person has given. */
  readonly grants: Grants;

  readonly #connection: Connection;
  readonly #controls: Controls;
  readonly #hub: EventHub;

  /** @internal */
  constructor(connection: Connection) {
    const hub = new EventHub({ names: [...GUARD_EVENTS, "notify"], runner: connection.runnerOf("control") });
    super(hub);
    this.#connection = connection;
    this.#hub = hub;
    this.grants = new Grants(connection);
    this.#controls = connection.guard.controls;
    for (const name of GUARD_EVENTS) {
      connection.guard.events.on(name, (...values: unknown[]) => hub.emit(name, ...values));
    }
  }

  /**
   * Asks the person by way of `approve`. Any answer but a yes fails with `confirmRefused`, so that a script can't
   * go on by overlooking it. `timeout` takes the place of `approvalTimeout`.
   *
   * @example
   * ```ts
   * await computer.confirm("Overwrite last month's report?");
   * ```
   */
  confirm(question: string, options?: WaitOptions): Promise<true> {
    const { approvals, halt } = this.#controls;
    return runCall(this.#connection, "computer.confirm", schemas.wait, options, async (call, { timeout }) => {
      const text = checked(schemas.message, question, "question");
      call.acts = true;
      const what = "The script's question";
      await approvals.ask(call, {
        kind: "confirm",
        rule: "script.confirm",
        what,
        text,
        timeout: limitOf(timeout),
      });
      // Another process's stop may have come since the last look.
      halt.check("ordinary");
      return true as const;
    });
  }

  /** Tells the person something, by the `notify` event or, while nobody listens for that, on standard error. */
  notify(text: string): Promise<void> {
    return this.#control("notify", () => {
      const message = checked(schemas.message, text, "text");
      if (!this.#hub.emit("notify", message)) {
        process.stderr.write(`${escapeUnprintable(`${this.#controls.caller}: ${message}`)}\n`);
      }
    });
  }

  /**
   * Pauses until the person says that they are done: by a yes to the `handoff` request, or by {@link resume}.
   * All refs are retired. It waits 30 minutes by default, and stays paused if it fails.
   *
   * @example
   * ```ts
   * await computer.handoff("Sign in, then come back.");
   * ```
   */
  async handoff(instructions: string, options?: WaitOptions): Promise<void> {
    const { approvals, halt } = this.#controls;
    const { timeout = DEFAULT_HANDOFF_TIMEOUT, signal } = checkedOptions(schemas.wait, options);
    await this.#connection.runnerOf("handoff").run("computer.handoff", { timeout, signal }, async (call) => {
      const text = checked(schemas.message, instructions, "instructions");
      call.acts = true;
      call.desktop.refs.retireAll();
      const until = halt.nextResume();
      halt.pause({ reason: "handoff", instructions: text });
      const question = {
        kind: "handoff",
        rule: "script.handoff",
        what: "Going on after the handoff",
      } as const;
      await (approvals.canAsk
        ? approvals.ask(call, { ...question, text, until, timeout: limitOf(timeout) })
        : call.race(until));
      halt.resume();
    });
  }

  /** Ends a pause. Call it only when the person agrees. The calls that the pause cancelled are not repeated. */
  resume(): Promise<void> {
    return this.#control("resume", () => this.#controls.halt.resume());
  }

  /** Ends this Computer's leases, so that other callers can act. The next action takes one again. */
  release(): Promise<void> {
    return this.#control("release", () => this.#controls.leases.releaseAll());
  }

  /** Ends this caller for good: calls under way and all later ones fail with `stopped`. Close it afterwards. */
  stop(): Promise<void> {
    return this.#inLedger("stop", () => this.#controls.halt.stop());
  }

  /** Stops every Computer that shares the state folder, in any process, until {@link clearEmergencyStop}. */
  emergencyStop(): Promise<void> {
    const { halt, caller } = this.#controls;
    return this.#inLedger("emergencyStop", () => halt.emergencyStop(caller));
  }

  /** Ends the emergency stop. Call it only when the person asks for that. */
  clearEmergencyStop(): Promise<void> {
    return this.#inLedger("clearEmergencyStop", () => this.#controls.halt.clearEmergencyStop());
  }

  /**
   * The latest entries of the ledger, of all callers and oldest first. The default `limit` is 100.
   *
   * @example
   * ```ts
   * const latest = await computer.ledger({ limit: 20 });
   * ```
   */
  ledger(options?: { limit?: number }): Promise<LedgerEntry[]> {
    return this.#control("ledger", () => {
      const { limit = DEFAULT_LEDGER_LENGTH } = checkedOptions(schemas.ledger, options);
      return this.#controls.ledger.read(limit);
    });
  }

  /** Keeps a screenshot in the state folder, for its owner only and for one day. Gives its path. */
  saveScreenshot(image: Uint8Array): Promise<string> {
    return this.#control("saveScreenshot", () => {
      const bytes = checked(schemas.image, image, "image");
      return saveScreenshot(this.#controls.folder, bytes, bytes[0] === JPEG_FIRST_BYTE ? "jpg" : "png");
    });
  }

  #inLedger(method: string, body: () => Promise<void>): Promise<void> {
    return this.#control(method, (call) => {
      call.acts = true;
      return body();
    });
  }

  #control<Result>(method: string, body: (call: Call) => Result | Promise<Result>): Promise<Result> {
    return this.#connection.runnerOf("control").run(`computer.${method}`, {}, async (call) => body(call));
  }
}

function limitOf(timeout: number | undefined): number | undefined {
  return timeout === 0 ? MAX_TIMEOUT : timeout;
}
