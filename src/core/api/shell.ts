import type { ShellSurface } from "../base/backend-data.js";
import { ShellScope } from "../desktop/scope.js";
import type { Call } from "../guard/call.js";
import { locatorOf } from "./app-events.js";
import type { Connection } from "./connection.js";
import { Emitter } from "./emitter.js";
import { EventHub } from "./event-hub.js";
import type { ShellEvents } from "./events.js";
import { Locator } from "./locator.js";
import { BoundTarget } from "./targets.js";

/**
 * The system's own interface, as locator roots. Reading it is silent, but acting on it happens on the person's screen.
 *
 * @example
 * ```ts
 * const banner = await computer.shell.waitForEvent("notification");
 * await expect(banner).toContainText("Export finished");
 * ```
 */
export class Shell extends Emitter<ShellEvents> {
  readonly #connection: Connection;
  readonly #roots = new Map<ShellSurface, BoundTarget>();

  /** @internal */
  constructor(connection: Connection) {
    const banners = rootOf(connection, "notifications");
    const { apps } = connection.guard.desktop;
    const start = (): (() => void) => {
      apps.watchNotifications((banner) =>
        hub.emit("notification", locatorOf(banners, "notification", banner)),
      );
      return () => apps.watchNotifications(undefined);
    };
    const admit = (call: Call): Promise<void> => call.checkDesktop();
    const hub: EventHub = new EventHub({ names: ["notification"], runner: banners, admit, start });
    super(hub);
    this.#connection = connection;
  }

  /** The macOS menu bar as the person sees it now. */
  menuBar(): Locator {
    return this.#root("menuBar");
  }

  /** The status items of all apps on macOS, and the tray on Windows. */
  statusItems(): Locator {
    return this.#root("statusItems");
  }

  /** The Dock on macOS, and the taskbar on Windows. */
  dock(): Locator {
    return this.#root("dock");
  }

  /** The banners or toasts that are showing. */
  notifications(): Locator {
    return this.#root("notifications");
  }

  /** The icons on the desktop. */
  desktop(): Locator {
    return this.#root("desktop");
  }

  #root(surface: ShellSurface): Locator {
    const root = this.#roots.get(surface) ?? rootOf(this.#connection, surface);
    this.#roots.set(surface, root);
    return new Locator(root);
  }
}

function rootOf(connection: Connection, surface: ShellSurface): BoundTarget {
  return new BoundTarget(connection, new ShellScope(connection.guard.desktop, connection.timeouts, surface));
}
