import { AxwrightError, type ErrorCode } from "../base/errors.js";
import type { StateFolder } from "../state/folder.js";
import { Ledger, type LedgerEntry } from "../state/ledger.js";
import { pruneScreenshots } from "../state/screenshots.js";
import type { Call } from "./call.js";
import type { GuardEvents } from "./events.js";

/** The ledger has these for reads as well. */
// prettier-ignore
const REFUSALS: ReadonlySet<ErrorCode | "ok"> = new Set<ErrorCode>([
  "refused", "confirmRefused", "appBusy", "paused", "stopped",
  "targetElevated", "secureDesktop", "sessionLocked", "sessionDisconnected",
]);

/** Tells the ledger and the `action` event how each action, and each refused call, ended. */
export class LedgerWriter {
  readonly ledger: Ledger;
  readonly #folder: StateFolder;
  readonly #caller: string;
  readonly #events: GuardEvents;
  #hasPruned = false;
  #hasWarned = false;

  constructor(folder: StateFolder, caller: string, events: GuardEvents) {
    this.ledger = new Ledger(folder);
    this.#folder = folder;
    this.#caller = caller;
    this.#events = events;
  }

  async write(call: Call, failure: { error: unknown } | undefined): Promise<void> {
    const error = failure?.error instanceof AxwrightError ? failure.error : undefined;
    // Any other error comes from the caller's own code, such as a locator handler.
    const outcome = error?.code ?? (failure ? "cancelled" : "ok");
    const belongsInLedger = REFUSALS.has(outcome) || (call.acts && outcome !== "unsupportedPlatform");
    if (call.kind === "upkeep" || !belongsInLedger) {
      return;
    }
    const { delivery } = error ?? call;
    const entry: LedgerEntry = {
      time: new Date().toISOString(),
      caller: this.#caller,
      action: call.action,
      app: call.subject?.id,
      target: call.target && call.guard.redaction.message(call.target),
      textLength: call.text?.text.length,
      delivery: !failure && call.hasSent && delivery === "notSent" ? "sent" : delivery,
      outcome,
      rule: (error as { rule?: string } | undefined)?.rule ?? call.rule,
    };
    await this.#store(entry);
    this.#events.emit("action", entry);
  }

  /** A failure here must not hide how the action ended, or the caller might repeat it. */
  async #store(entry: LedgerEntry): Promise<void> {
    try {
      await this.ledger.append(entry);
      if (!this.#hasPruned) {
        this.#hasPruned = true;
        await pruneScreenshots(this.#folder);
      }
    } catch (error) {
      if (!this.#hasWarned) {
        this.#hasWarned = true;
        process.emitWarning(`The ledger may be incomplete. ${(error as Error).message}`, "AxwrightWarning");
      }
    }
  }
}
