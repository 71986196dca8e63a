import type { Outcome } from "../../core/base/backend-data.js";
import { UNSUPPORTED } from "../outcomes.js";
import { user32 } from "./ffi/libraries.js";
import { type Hwnd, processOf } from "./hwnd.js";
import type { Messenger } from "./messenger.js";
import type { Route } from "./route.js";

/**
 * On Windows, focusing a control brings its app forward, which only core may decide. So for an app in the background
 * the focus is put off until its window is activated.
 */
export class BackgroundFocus {
  readonly #pid: number;
  readonly #route: Route;
  #wanted: { window: Hwnd; handle: string } | undefined;

  constructor(pid: number, route: Route) {
    this.#pid = pid;
    this.#route = route;
  }

  focus(window: Hwnd, handle: string, messenger: Messenger): Outcome | Promise<Outcome> {
    const foreground = user32.GetForegroundWindow();
    const isInFront = foreground !== null && processOf(foreground) === this.#pid;
    this.#wanted = isInFront ? undefined : { window, handle };
    return isInFront ? this.#route.perform(window, handle, { type: "focus" }, messenger) : UNSUPPORTED;
  }

  /** A click on another control would have taken the focus. */
  forget(): void {
    this.#wanted = undefined;
  }

  async onActivated(window: Hwnd, messenger: Messenger): Promise<void> {
    const wanted = this.#wanted;
    if (wanted?.window !== window) {
      return;
    }
    try {
      await this.focus(window, wanted.handle, messenger);
    } catch {
      // The window is in front all the same. Core confirms the focus before it sends a control any key.
    }
  }
}
