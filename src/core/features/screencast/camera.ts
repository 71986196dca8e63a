import type { Connection } from "../../api/connection.js";
import { AxwrightError, type ErrorCode } from "../../base/errors.js";
import type { Call } from "../../guard/call.js";
import type { Scene } from "./scene.js";
import type { Subject } from "./subjects.js";

const FRAME_TIMEOUT = 5_000;

/** The guard's answers. They are no failure of the screencast, which shows black while they last. */
// prettier-ignore
const WITHHELD: ReadonlySet<ErrorCode> = new Set<ErrorCode>([
  "refused", "confirmRefused", "paused", "stopped",
  "targetElevated", "secureDesktop", "sessionLocked", "sessionDisconnected",
]);

/** A busy app or a covered window costs frames, and counts as a failure only if it lasts to the end. */
const PASSING: ReadonlySet<ErrorCode> = new Set<ErrorCode>([
  "timeout",
  "appUnresponsive",
  "actionNotSupported",
]);

/** Takes a screencast's pictures after the first, in calls that never ask, aren't recorded and renew no lease. */
export class Camera {
  readonly #connection: Connection;
  readonly #subject: Subject;
  /** What the person allowed "once" for the start. That covers this screencast, until the app is revoked. */
  readonly #approved: string[];
  readonly #revocation: string | undefined;
  #lastingFailure: Error | undefined;
  #passingFailure: Error | undefined;

  constructor(connection: Connection, subject: Subject, start: Call) {
    this.#connection = connection;
    this.#subject = subject;
    this.#approved = [...start.approved];
    this.#revocation = this.#revocationNow();
  }

  get failure(): Error | undefined {
    return this.#lastingFailure ?? this.#passingFailure;
  }

  /** Gives nothing when there is nothing to show, or the capture failed. */
  async shoot(signal: AbortSignal): Promise<Scene | "withheld" | undefined> {
    try {
      const scene = await this.#take(signal);
      this.#passingFailure = undefined;
      return scene;
    } catch (error) {
      return this.#classify(error as Error);
    }
  }

  /** The picture to end on. It is no reason to wait for an app that is known to be busy, or to fail a recording. */
  async shootLast(): Promise<Scene | undefined> {
    return this.#passingFailure ? undefined : this.#take().catch(() => undefined);
  }

  #take(signal?: AbortSignal): Promise<Scene | undefined> {
    const title = `${this.#subject.kind}.screencast`;
    return this.#connection
      .runnerOf("upkeep")
      .run(title, { timeout: FRAME_TIMEOUT, signal }, (call) => this.#capture(call));
  }

  #capture(call: Call): Promise<Scene | undefined> {
    if (this.#revocationNow() === this.#revocation) {
      this.#approved.forEach((key) => call.approved.add(key));
    }
    return this.#subject.capture(call);
  }

  #revocationNow(): string | undefined {
    const { grants } = this.#connection.guard.controls;
    return this.#approved.length > 0 ? grants.revocationMark(this.#subject.grantId) : undefined;
  }

  #classify(error: Error): "withheld" | undefined {
    const code = error instanceof AxwrightError ? error.code : "backendFailed";
    if (WITHHELD.has(code)) {
      this.#passingFailure = undefined;
      return "withheld";
    }
    if (PASSING.has(code)) {
      this.#passingFailure = error;
    } else if (code === "targetClosed") {
      this.#passingFailure = undefined;
    } else if (code !== "cancelled") {
      this.#lastingFailure ??= error;
    }
    return undefined;
  }
}
