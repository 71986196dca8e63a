import type { WindowInfo } from "../base/backend-data.js";
import { TargetChangedError } from "../base/errors.js";
import { containsPoint, type Point, rebase, SCREEN_ORIGIN } from "../base/geometry.js";
import type { InputEvent, MouseButton } from "../base/input-events.js";
import type { AppState } from "../desktop/app-state.js";
import { refreshWindows } from "../desktop/reading.js";
import { WindowState } from "../desktop/window-state.js";
import { SCREEN } from "./access.js";
import type { Admission } from "./admission.js";
import type { Call } from "./call.js";
import type { Device } from "./input-devices.js";
import { KeyCheck, type KeyVerdict } from "./key-check.js";
import { checkShortcuts, chordsOf } from "./key-presses.js";
import { checkActivation, type Rules } from "./native-actions.js";
import { reachOfPointer } from "./pointer-reach.js";

type PointerEvent = Extract<InputEvent, { point: Point }>;

/** Input that has passed. */
export interface InputVerdict extends KeyVerdict {
  /** The window that it was judged for. */
  window?: WindowState;
}

/** Finds out where the raw input of one call would land, and judges it there. */
export class InputCheck {
  readonly #admission: Admission;
  readonly #rules: Rules;
  readonly #call: Call;
  readonly #device: Device;
  readonly #keys: KeyCheck;
  /** The app in which global keys began. */
  #keyApp: AppState | undefined;
  /** The window that the pointer events that are yet to be sent were first seen to land in. */
  #aimedAt: { id: string | undefined; waits: number } | undefined;

  constructor(admission: Admission, rules: Rules, call: Call, device: Device) {
    this.#admission = admission;
    this.#rules = rules;
    this.#call = call;
    this.#device = device;
    this.#keys = new KeyCheck(rules, call);
  }

  /** `isInFront` says that the device's window has been brought forward, so that nothing should cover it. */
  async judge(events: readonly InputEvent[], isInFront: boolean): Promise<InputVerdict> {
    const call = this.#call;
    const { window, held } = this.#device;
    call.acts = true;
    checkShortcuts(events, call.guard.devices.keysDown(), call.desktop.platform);
    if (window) {
      await this.#begin(window);
    }
    const pointerEvents = events.filter((event) => "point" in event);
    if (pointerEvents.length > 0) {
      return this.#judgePointer(pointerEvents, isInFront);
    }
    const target = window ?? (await this.#focusedWindow());
    const text = events.find((event) => event.type === "text")?.text;
    return {
      window: target,
      ...(await this.#keys.judge(target, chordsOf(events, held.keys), text, isInFront)),
    };
  }

  async #judgePointer(events: readonly PointerEvent[], isInFront: boolean): Promise<InputVerdict> {
    const call = this.#call;
    const { waits } = call;
    const last = events.at(-1) as PointerEvent;
    const onScreen = rebase(last.point, this.#device.window?.info.bounds ?? SCREEN_ORIGIN, SCREEN_ORIGIN);
    // A button that is down activates what it comes up on, and nothing may keep it from coming up.
    const buttons = new Set(events.flatMap(buttonsOf));
    const isHover = buttons.size === 0 && last.type === "pointerMove";
    const window = (isHover ? this.#device.window : undefined) ?? (await this.#windowAt(onScreen, isInFront));
    if (this.#aimedAt && this.#aimedAt.waits !== waits && this.#aimedAt.id !== window?.info.id) {
      throw new TargetChangedError("Another window came under the pointer while the input was waiting.");
    }
    this.#aimedAt = { id: window?.info.id, waits };
    const onSent = (): void => {
      this.#aimedAt = undefined;
      if (window && buttons.size > 0) {
        this.#rules.typing.trailOf(window.app).endRun();
      }
    };
    if (!window) {
      return { onSent };
    }
    for (const button of buttons) {
      await checkActivation(this.#rules, call, async () => {
        const point = rebase(onScreen, SCREEN_ORIGIN, window.info.bounds);
        return reachOfPointer(call, window, point, button);
      });
    }
    return { window, onSent };
  }

  async #windowAt(point: Point, isInFront: boolean): Promise<WindowState | undefined> {
    const { access } = this.#rules;
    const { window: own, route } = this.#device;
    if (own && (route === "addressed" || !isInFront)) {
      const candidates = [own, ...own.app.windows.filter(({ info }) => info.onScreen)];
      return candidates.find(({ info }) => containsPoint(info.bounds, point)) ?? own;
    }
    const region = { x: Math.floor(point.x), y: Math.floor(point.y), width: 1, height: 1 };
    const [front] = await this.#call.read("windows", { region });
    if (own && front && front.pid !== own.info.pid) {
      throw new TargetChangedError(`Another app's window lies over the ${own.description} at that point.`);
    }
    if (own && (front?.id ?? own.info.id) === own.info.id) {
      return own;
    }
    if (front) {
      return this.#enter(front);
    }
    await access.toAct(this.#call, SCREEN);
    await access.toUseForeground(this.#call, SCREEN);
    return undefined;
  }

  async #focusedWindow(): Promise<WindowState> {
    const focused = await this.#call.read("focused", {});
    if (!focused) {
      throw new TargetChangedError("No window has the keyboard focus, so no key was sent.");
    }
    if (this.#keyApp && this.#keyApp.info.pid !== focused.pid) {
      throw new TargetChangedError(
        `${this.#keyApp.description} lost the keyboard focus, so the keys were stopped.`,
      );
    }
    // The shell's windows, such as the taskbar, are in no app's list.
    const bounds = { ...SCREEN_ORIGIN, width: 0, height: 0 };
    const window = await this.#enter({
      id: focused.window,
      pid: focused.pid,
      kind: "shell",
      title: "",
      bounds,
      onScreen: true,
    });
    this.#keyApp = window.app;
    return window;
  }

  /** Global input passes the same checks as input that names its window. */
  async #enter(info: WindowInfo): Promise<WindowState> {
    const { access } = this.#rules;
    const app = await this.#call.desktop.apps.byPid(this.#call, info.pid);
    if (!app) {
      throw new TargetChangedError("The app that the input would go to has just quit.");
    }
    this.#call.involve(app);
    app.checkReachable();
    await access.toAct(this.#call, app.info);
    await refreshWindows(this.#call, app);
    const window = app.windowById(info.id) ?? new WindowState(app, info);
    await this.#begin(window);
    return window;
  }

  #begin({ app }: WindowState): Promise<void> {
    return this.#admission.beginAction(this.#call, app, {
      foreground: this.#device.route === "real",
    });
  }
}

function buttonsOf(event: PointerEvent): readonly MouseButton[] {
  if (event.type === "pointerMove") {
    return event.buttons;
  }
  return event.type === "wheel" ? [] : [event.button];
}
