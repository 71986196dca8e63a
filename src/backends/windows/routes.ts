import type { Outcome } from "../../core/base/backend-data.js";
import type { NodeAction, TreeRequest, TreeResult } from "../../core/base/backend.js";
import { AppUnresponsiveError, BackendFailedError } from "../../core/base/errors.js";
import type { Point } from "../../core/base/geometry.js";
import { findDescendant } from "../mapping/descendants.js";
import { ClassicRoute } from "./classic/route.js";
import { classOf, exists, type Hwnd, MENU_CLASS } from "./hwnd.js";
import type { Messenger } from "./messenger.js";
import type { Route } from "./route.js";
import type { AutomationRoute } from "./uia/route.js";

/** Sends each call by UI Automation, and by the classic route for the windows where that has been seen to give more. */
export class Routes implements Route {
  readonly #automation: AutomationRoute | undefined;
  readonly #classic = new ClassicRoute();
  readonly #classicWindows = new Set<Hwnd>();
  readonly #probed = new Set<Hwnd>();
  /** The provider answers nothing while a dialog that it opened is up. */
  #isStalled = false;

  constructor(automation: AutomationRoute | undefined) {
    this.#automation = automation;
  }

  readTree(
    window: Hwnd,
    request: Pick<TreeRequest, "handle" | "depth" | "record">,
    messenger: Messenger,
  ): TreeResult {
    if (request.handle !== undefined) {
      return this.#ownerOf(request.handle).readTree(window, request, messenger);
    }
    const automation = this.#automationFor(window);
    if (!automation) {
      return this.#classic.readTree(window, request, messenger);
    }
    this.#probed.add(window);
    try {
      const { isBare, ...result } = automation.readTree(window, request, messenger);
      return isBare ? (this.#readClassic(window, request, messenger) ?? result) : result;
    } catch (error) {
      if (error instanceof AppUnresponsiveError && automation.sender.isBlocked) {
        this.#isStalled = true;
        return this.#classic.readTree(window, request, messenger);
      }
      const result =
        error instanceof BackendFailedError ? this.#readClassic(window, request, messenger) : undefined;
      if (result) {
        return result;
      }
      throw error;
    }
  }

  hitTest(window: Hwnd, point: Point, messenger: Messenger): string[] {
    return this.#orUnknown([], () => this.#routeOf(window).hitTest(window, point, messenger));
  }

  focusedHandle(window: Hwnd, control: Hwnd | undefined, messenger: Messenger): string | undefined {
    if (this.#automationFor(window) && !this.#probed.has(window)) {
      // Which route names the control depends on which one reads the window.
      this.#orUnknown(undefined, () => this.readTree(window, {}, messenger));
    }
    return this.#orUnknown(undefined, () => this.#routeOf(window).focusedHandle(window, control, messenger));
  }

  perform(
    window: Hwnd,
    handle: string,
    action: NodeAction,
    messenger: Messenger,
  ): Outcome | Promise<Outcome> {
    return this.#ownerOf(handle).perform(window, handle, action, messenger);
  }

  releaseRefs(keep: readonly string[]): void {
    this.#automation?.releaseRefs(keep);
    this.#classic.releaseRefs(keep);
    for (const windows of [this.#classicWindows, this.#probed]) {
      [...windows].filter((window) => !exists(window)).forEach((window) => windows.delete(window));
    }
  }

  async close(): Promise<void> {
    this.#classic.close();
    await this.#automation?.close();
  }

  /** The classic tree, if it holds a control. The window then stays with that route, so that its handles last. */
  #readClassic(
    window: Hwnd,
    request: Pick<TreeRequest, "depth">,
    messenger: Messenger,
  ): TreeResult | undefined {
    const whole = this.#classic.readTree(window, {}, messenger);
    // One of the system's own menus is a control in itself, even if its items can't be read.
    const isMenu = classOf(window) === MENU_CLASS;
    if (!whole.root || !(isMenu || findDescendant(whole.root, (node) => node.role !== "generic"))) {
      return undefined;
    }
    this.#classicWindows.add(window);
    return request.depth === undefined ? whole : this.#classic.readTree(window, request, messenger);
  }

  #automationFor(window: Hwnd): AutomationRoute | undefined {
    this.#isStalled &&= this.#automation?.sender.isBlocked === true;
    return this.#isStalled || this.#classicWindows.has(window) ? undefined : this.#automation;
  }

  #routeOf(window: Hwnd): Route {
    return this.#automationFor(window) ?? this.#classic;
  }

  #ownerOf(handle: string): Route {
    return this.#automation?.owns(handle) ? this.#automation : this.#classic;
  }

  /** The seam lets a backend say that it can't tell what is at a point, or what has the focus. */
  #orUnknown<Result>(unknown: Result, query: () => Result): Result {
    try {
      return query();
    } catch (error) {
      if (error instanceof BackendFailedError) {
        return unknown;
      }
      throw error;
    }
  }
}
