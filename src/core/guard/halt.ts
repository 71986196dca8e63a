import { type AxwrightError, PausedError, StoppedError } from "../base/errors.js";
import type { StateFolder } from "../state/folder.js";
import { StopFlag } from "../state/stop-flag.js";
import type { Call, CallKind } from "./call.js";
import type { GuardEvents } from "./events.js";
import { FAR_STOP_MESSAGE, type FarGuard } from "./far-guard.js";
import type { ForegroundRestorer } from "./foreground-restorer.js";
import type { InputDevices } from "./input-devices.js";
import type { LeaseKeeper } from "./lease-keeper.js";
import type { SyntheticForeground } from "./synthetic-foreground.js";

/** How soon a Computer that only waits notices another process's emergency stop. */
const STOP_POLL_INTERVAL = 100;

/** Why a Computer has paused. */
export interface Pause {
  /** `takeover`: a person used a leased app. `handoff`: the script asked them to. */
  reason: "takeover" | "handoff";
  /** The id of the app that the person took over. */
  app?: string;
  /** What the script asks the person to do. */
  instructions?: string;
}

interface Parts {
  folder: StateFolder;
  /** It is there if the desktop is the one that this user sits at. */
  userStop: StopFlag | undefined;
  farGuard: FarGuard | undefined;
  events: GuardEvents;
  calls: ReadonlySet<Call>;
  leases: Pick<LeaseKeeper, "renew" | "releaseAll">;
  devices: Pick<InputDevices, "releaseAll">;
  syntheticForeground: Pick<SyntheticForeground, "endAll">;
  foreground: Pick<ForegroundRestorer, "forget">;
}

/** Whether a Computer may go on. It ends the calls under way when that changes. */
export class Halt {
  readonly #parts: Parts;
  readonly #flag: StopFlag;
  readonly #resumeAfterIdle: number | undefined;
  readonly #resumeWaiters: (() => void)[] = [];
  #pause: Pause | undefined;
  #isStopped = false;
  #isClosed = false;
  /** An emergency stop from this Computer holds here before it is stored, and even if it can't be. */
  #hasUnstoredEmergency = false;
  #knowsOfEmergency = false;
  #windingDown: Promise<unknown> = Promise.resolve();
  #stopPoll: NodeJS.Timeout | undefined;
  #resumeTimer: NodeJS.Timeout | undefined;

  constructor(parts: Parts, resumeAfterIdle: number | undefined) {
    this.#parts = parts;
    this.#flag = new StopFlag(parts.folder);
    this.#resumeAfterIdle = resumeAfterIdle;
  }

  get isPaused(): boolean {
    return this.#pause !== undefined;
  }

  get isStopped(): boolean {
    return this.#isStopped;
  }

  /** As far as this Computer has seen, without a look at the disk. */
  get isHalted(): boolean {
    return this.isPaused || this.#isStopped || this.#knowsOfEmergency;
  }

  /** Throws unless a call of this kind may go on. */
  check(kind: CallKind): void {
    if (!this.#isClosed) {
      this.#stopPoll ??= setInterval(() => this.#lookAtFlag(), STOP_POLL_INTERVAL).unref();
    }
    if (kind === "control") {
      return;
    }
    this.#lookAtFlag();
    const error = this.isHalted ? this.#errorFor(kind) : undefined;
    if (error) {
      throw error;
    }
  }

  /** A person has used a leased app. */
  takeOver(app: string | undefined): void {
    if (!this.#pause) {
      this.pause({ reason: "takeover", app });
    }
    if (this.#pause?.reason === "takeover" && this.#resumeAfterIdle !== undefined) {
      clearTimeout(this.#resumeTimer);
      // This keeps the script alive, since it may be waiting for nothing else.
      this.#resumeTimer = setTimeout(() => this.resume(), this.#resumeAfterIdle);
    }
  }

  pause(pause: Pause): void {
    clearTimeout(this.#resumeTimer);
    this.#pause = pause;
    // The window is the person's now, and must not be pulled from under their hands.
    this.#parts.foreground.forget();
    this.#windDown({ endsLeases: false });

    this.#parts.events.emit("paused", { ...pause });
  }

  resume(): void {
    if (!this.#pause) {
      return;
    }
    clearTimeout(this.#resumeTimer);
    this.#pause = undefined;
    this.#parts.leases.renew();

    for (const wake of this.#resumeWaiters.splice(0)) {
      wake();
    }
    this.#announceResumed();
  }

  nextResume(): Promise<void> {
    return new Promise((resolve) => this.#resumeWaiters.push(resolve));
  }

  async stop(): Promise<void> {
    if (!this.#isStopped) {
      this.#isStopped = true;
      this.#windDown({ endsLeases: true });
      this.#parts.events.emit("stopped", { emergency: false });
    }
    await this.#windingDown;
  }

  /** Undoes {@link stop}, for the person who is watching a session. */
  restart(): void {
    this.#isStopped = false;
  }

  async emergencyStop(by: string): Promise<void> {
    this.#hasUnstoredEmergency = true;
    const stored = this.#flag.set(by);
    this.#lookAtFlag();
    const passedOn = this.#parts.farGuard?.emergencyStop();
    const done = Promise.all([stored, this.#windingDown]).then(() => (this.#hasUnstoredEmergency = false));
    // Neither machine's failure may cut the other's stop short.
    await Promise.allSettled([done, passedOn]);
    await Promise.all([done, passedOn]);
  }

  /** The driven machine refuses each later call itself, so only the calls under way are ended here. */
  hearOfFarStop(isOn: boolean): void {
    if (!isOn) {
      this.#announceResumed();
    } else if (!this.#knowsOfEmergency) {
      this.#windDown({ endsLeases: true }, () => new StoppedError(FAR_STOP_MESSAGE));
      this.#parts.events.emit("stopped", { emergency: true });
    }
  }

  async clearEmergencyStop(): Promise<void> {
    await this.#flag.clear();
    await this.#parts.userStop?.clear();
    this.#hasUnstoredEmergency = false;
    this.#lookAtFlag();
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#stopPoll);
    clearTimeout(this.#resumeTimer);
  }

  /** Stops the callers of this desktop that have another state folder too. */
  async stopOtherFolders(by: string): Promise<void> {
    await this.#parts.userStop?.set(by);
  }

  /** The stop that is on the disk for this desktop, wherever it was set. */
  storedStop(): StoppedError | undefined {
    return this.#flag.check() ?? this.#parts.userStop?.check();
  }

  #anyStop(): StoppedError | undefined {
    return this.storedStop() ?? this.#parts.farGuard?.stopAround(this.#parts.folder);
  }

  #lookAtFlag(): void {
    const isOn = this.#hasUnstoredEmergency || this.#anyStop() !== undefined;
    if (isOn === this.#knowsOfEmergency) {
      return;
    }
    this.#knowsOfEmergency = isOn;
    if (isOn) {
      this.#windDown({ endsLeases: true });
      this.#parts.events.emit("stopped", { emergency: true });
    } else {
      this.#announceResumed();
    }
  }

  #announceResumed(): void {
    if (!this.isHalted) {
      this.#parts.events.emit("resumed");
    }
  }

  #windDown(
    { endsLeases }: { endsLeases: boolean },
    errorFor = (kind: CallKind) => this.#errorFor(kind),
  ): void {
    const { calls, devices, syntheticForeground, leases } = this.#parts;
    for (const call of calls) {
      const error = call.kind === "control" ? undefined : errorFor(call.kind);
      if (error) {
        call.abort(error);
      }
    }

    const steps = [devices.releaseAll(), syntheticForeground.endAll(), endsLeases && leases.releaseAll()];
    this.#windingDown = Promise.all([this.#windingDown, ...steps]);
  }

  /** A new one each time, since each call adds its own details. */
  #errorFor(kind: CallKind): AxwrightError | undefined {
    if (this.#knowsOfEmergency) {
      return (
        this.#anyStop() ??
        new StoppedError("The emergency stop is on. computer.clearEmergencyStop() ends it.")
      );
    }
    if (this.#isStopped) {
      return new StoppedError("This Computer was stopped. Ask the person before you connect again.");
    }
    if (!this.#pause || kind === "handoff") {
      return undefined;
    }
    const cause =
      this.#pause.reason === "handoff" ? "The desktop was handed to the person" : "A person has taken over";
    return new PausedError(
      `${cause}, so this Computer is paused. computer.resume() goes on, once they agree.`,
    );
  }
}
