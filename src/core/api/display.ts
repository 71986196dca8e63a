import { screenshotRegion } from "../actions/screenshots.js";
import type { DisplayInfo } from "../base/backend-data.js";
import type { Rect } from "../base/geometry.js";
import type { Connection } from "./connection.js";
import type { ScreenshotOptions } from "./options.js";
import * as schemas from "./schemas.js";
import type { Screencast } from "./screencast.js";
import { runCall } from "./targets.js";

/**
 * A display, as it was when `computer.displays()` listed it.
 *
 * @example
 * ```ts
 * const displays = await computer.displays();
 * const workArea = displays.find((display) => display.isMain())?.workArea();
 * ```
 */
export class Display {
  /** Records what {@link screenshot} shows. */
  readonly screencast: Screencast;

  readonly #connection: Connection;
  readonly #info: DisplayInfo;

  /** @internal */
  constructor(connection: Connection, info: DisplayInfo) {
    this.#connection = connection;
    this.#info = info;
    this.screencast = connection.features.screencastOf(info);
  }

  /** Names the display while it stays connected. */
  id(): string {
    return this.#info.id;
  }

  /** In screen coordinates, which are negative to the left of the main display and above it. */
  bounds(): Rect {
    return { ...this.#info.bounds };
  }

  /** The bounds less the menu bar, Dock or taskbar. */
  workArea(): Rect {
    return { ...this.#info.workArea };
  }

  /** 2 for a Retina display, 1.5 for a Windows display at 150%. */
  scale(): number {
    return this.#info.scale;
  }

  /** Whether screen coordinates start on this display. */
  isMain(): boolean {
    return this.#info.main;
  }

  /** An image of all that the person sees on this display, with the apps blanked out that the caller may not read. */
  screenshot(options?: ScreenshotOptions): Promise<Buffer> {
    return runCall(this.#connection, "display.screenshot", schemas.screenshot, options, (call, request) =>
      screenshotRegion(call, this.#info.bounds, request),
    );
  }
}
