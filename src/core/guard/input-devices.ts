import type { InputRequest } from "../base/backend.js";
import { type Point, rebase, SCREEN_ORIGIN } from "../base/geometry.js";
import type { AppState } from "../desktop/app-state.js";
import type { WindowState } from "../desktop/window-state.js";
import type { Call } from "./call.js";
import type { InputTurn } from "./input-turn.js";
import type { Seam } from "./seam.js";
import { type Held, isRelease, releaseStrokes, type Stroke, toEvents } from "./strokes.js";

/** A keyboard and pointer: the real ones, or those that one app sees through addressed events. */
export class Device {
  readonly route: InputRequest["route"];
  held: Held = { keys: [], buttons: [] };
  /** What `held.point` is relative to. */
  window: WindowState | undefined;
  /** The app that got its latest input. */
  app: AppState | undefined;
  /** The call whose turn it is. */
  user: Call | undefined;

  #lastTurn: Promise<unknown> = Promise.resolve();
  /** Where the window lay when a real button last went down in it. A drag's points count from there. */
  #grab: { window: WindowState; origin: Point } | undefined;

  constructor(route: InputRequest["route"]) {
    this.route = route;
  }

  /** Runs `body` once the earlier users have finished, so that their keys and ours never mix. */
  async inTurn<Result>(call: Call, body: () => Promise<Result>): Promise<Result> {
    const earlier = this.#lastTurn;
    const turn = call.race(earlier).then(async () => {
      this.user = call;
      try {
        return await body();
      } finally {
        this.user = undefined;
      }
    });
    this.#lastTurn = Promise.allSettled([earlier, turn]).then(() => undefined);
    return turn;
  }

  aimAt(window: WindowState | undefined): void {
    if (window !== this.window) {
      this.held = this.#heldRelativeTo(window);
      this.window = window;
    }
  }

  /** `focused` is the window that global keys were judged for. The backend confirms that it still is in front. */
  request(strokes: readonly Stroke[], focused?: WindowState): InputRequest {
    if (this.route === "real" && strokes.some(({ type }) => type === "pointerDown")) {
      this.#grab = this.window && { window: this.window, origin: { ...this.window.info.bounds } };
    }
    // A real key must come up even if its press has put another window in front.
    const target = this.route === "real" && strokes.every(isRelease) ? undefined : this.window;
    const { events } = toEvents(this.#heldRelativeTo(target), strokes);
    const isKeysOnly = events.every((event) => !("point" in event)) && !strokes.every(isRelease);
    return { route: this.route, target: (target ?? (isKeysOnly ? focused : undefined))?.address, events };
  }

  #heldRelativeTo(window: WindowState | undefined): Held {
    const isDragging = this.held.buttons.length > 0 && this.#grab?.window === this.window;
    const from = (isDragging ? this.#grab?.origin : this.window?.info.bounds) ?? SCREEN_ORIGIN;
    const point = this.held.point && rebase(this.held.point, from, window?.info.bounds ?? SCREEN_ORIGIN);
    return window === this.window ? this.held : { ...this.held, point };
  }
}

/** One Computer's devices. */
export class InputDevices {
  readonly real = new Device("real");
  readonly #seam: Pick<Seam, "undoBriefly">;
  readonly #turn: InputTurn;
  readonly #addressed = new Map<AppState, Device>();
  #hasAddressedRoute: boolean | undefined;

  constructor(seam: Pick<Seam, "undoBriefly">, turn: InputTurn) {
    this.#seam = seam;
    this.#turn = turn;
  }

  /** Waits until no other process uses the real keyboard and pointer. */
  takeTurn(call: Call): Promise<void> {
    return this.#turn.take(call);
  }

  /** Input for a window is real only where the backend has no other kind. */
  async deviceFor(call: Call, window: WindowState | undefined): Promise<Device> {
    if (!window) {
      return this.real;
    }
    if (this.#hasAddressedRoute === undefined) {
      const outcome = await call.guard.dispatch(await call.guard.authorizeProbe(call, window));
      this.#hasAddressedRoute = outcome.delivery !== "notSent" || outcome.reason !== "unsupported";
    }
    if (!this.#hasAddressedRoute) {
      return this.real;
    }
    const device = this.#addressed.get(window.app) ?? new Device("addressed");
    this.#addressed.set(window.app, device);
    return device;
  }

  /** Lets go of whatever is down, in reverse order. */
  async release(device: Device): Promise<void> {
    const strokes = releaseStrokes(device.held);
    if (strokes.length > 0) {
      const request = device.request(strokes);
      device.held = { ...device.held, keys: [], buttons: [] };
      await this.#seam.undoBriefly({ kind: "releaseInput", request });
    }
    this.stepAside();
  }

  async releaseIn(app: AppState): Promise<void> {
    await Promise.all(
      this.#all()
        .filter((device) => device.app === app)
        .map((device) => this.release(device)),
    );
  }

  async releaseAll(): Promise<void> {
    await Promise.all(this.#all().map((device) => this.release(device)));
  }

  /** Lets other processes have the real keyboard and pointer, unless a call other than this one or a held key needs them. */
  stepAside(call?: Call): void {
    const { user, held } = this.real;
    if ((user ?? call) === call && held.keys.length + held.buttons.length === 0) {
      this.#turn.end();
    }
  }

  /** On any device, since an app may see the real keys together with its own. */
  keysDown(): string[] {
    return this.#all().flatMap((device) => device.held.keys);
  }

  forgetApp(app: AppState): void {
    this.#addressed.delete(app);
  }

  #all(): Device[] {
    return [this.real, ...this.#addressed.values()];
  }
}
