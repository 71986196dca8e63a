import { setTimeout as sleep } from "node:timers/promises";

import type { Outcome } from "../../../core/base/backend-data.js";
import { NOT_READY, SENT, UNKNOWN, UNSUPPORTED } from "../../outcomes.js";
import * as uia from "../ffi/areas/automation-ids.js";
import { E_INVALIDARG, E_NOTIMPL } from "../ffi/areas/com.js";
import { hasFailed } from "../ffi/com.js";
import { type Hwnd, isVisible } from "../hwnd.js";
import type { Messenger } from "../messenger.js";
import { windowsOf } from "../window-list.js";

const WINDOW_POLL_INTERVAL = 50;

/** One blocked call, and one for the dialog that blocks it. Each takes a thread that all apps share. */
const MAX_CALLS_UNDER_WAY = 2;

/** A provider declines a call with these, but a handler that fails halfway gives the same. */
const DECLINED = new Set([uia.UIA_E_INVALIDOPERATION, E_INVALIDARG, E_NOTIMPL]);

export interface Sending {
  /** Starts the call on another thread, and gives its HRESULT. */
  start: () => Promise<number>;
  /** It sets a state, so the element shows whether it ran. */
  setsState: boolean;
  /** How the element compares with its last read. */
  inspect: () => "same" | "changed" | "gone";
}

/** Makes the calls that change an app. A provider may run its handler inside one, and so hold it until a dialog closes. */
export class Sender {
  readonly #pid: number;
  readonly #underWay = new Set<Promise<unknown>>();
  /** The windows that opened inside a call which hasn't come back from the app. */
  readonly #blockers = new Set<Hwnd>();

  constructor(pid: number) {
    this.#pid = pid;
  }

  /** Whether a dialog that opened inside a call is still open. Some providers answer nothing else meanwhile. */
  get isBlocked(): boolean {
    [...this.#blockers]
      .filter((window) => !isVisible(window))
      .forEach((window) => this.#blockers.delete(window));
    return this.#blockers.size > 0;
  }

  async send(sending: Sending, messenger: Messenger): Promise<Outcome> {
    if (this.#underWay.size >= MAX_CALLS_UNDER_WAY) {
      return UNSUPPORTED;
    }
    const before = windowsOf(this.#pid);
    messenger.checkDeadline();
    const call = sending.start();
    const ended: Promise<unknown> = Promise.allSettled([call]).then(() => this.#underWay.delete(ended));
    this.#underWay.add(ended);
    while (messenger.millisecondsLeft > 0) {
      const hresult = await Promise.race([call, sleep(WINDOW_POLL_INTERVAL, undefined)]);
      if (hresult !== undefined) {
        await ended;
        return outcomeOf(hresult, sending);
      }
      const opened = windowsOf(this.#pid).filter((window) => !before.includes(window));
      if (opened.length > 0) {
        void this.#noteBlocked(opened, call);
        break;
      }
    }
    return UNKNOWN;
  }

  /** Their timeouts end the calls that are still under way. */
  async finish(): Promise<void> {
    await Promise.all(this.#underWay);
  }

  async #noteBlocked(opened: readonly Hwnd[], call: Promise<number>): Promise<void> {
    opened.forEach((window) => this.#blockers.add(window));
    // After a timeout, only this side has stopped waiting.
    if ((await call.catch(() => undefined)) !== uia.UIA_E_TIMEOUT) {
      opened.forEach((window) => this.#blockers.delete(window));
    }
  }
}

function outcomeOf(hresult: number, { setsState, inspect }: Sending): Outcome {
  if (!hasFailed(hresult)) {
    return SENT;
  }
  if (hresult === uia.UIA_E_ELEMENTNOTENABLED) {
    return NOT_READY;
  }
  if (hresult === uia.UIA_E_NOTSUPPORTED) {
    return UNSUPPORTED;
  }
  if (DECLINED.has(hresult)) {
    return setsState && inspect() === "same" ? UNSUPPORTED : UNKNOWN;
  }
  // The number also means that nobody took an event, which Qt reports after an action that worked.
  return hresult === uia.UIA_E_ELEMENTNOTAVAILABLE && inspect() !== "gone" ? SENT : UNKNOWN;
}
