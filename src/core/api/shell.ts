import type { Progress } from "../actions/progress.js";
import type { ShellSurface } from "../backend-data.js";
import type { Connection } from "../desktop/connection.js";
import { ShellScope } from "../desktop/scope.js";
import { locatorOf } from "./app-events.js";
import { Emitter } from "./emitter.js";
import { EventHub } from "./event-hub.js";
import type { ShellEvents } from "./events.js";
import { Locator } from "./locator.js";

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
  readonly #scopes = new Map<ShellSurface, ShellScope>();

  /** @internal */
  constructor(connection: Connection) {
    const scope = new ShellScope(connection, "notifications");
    const start = (): (() => void) => {
      connection.apps.watchNotifications((banner) =>
        hub.emit("notification", locatorOf(scope, "notification", banner)),
      );
      return () => connection.apps.watchNotifications(undefined);
    };
    const admit = (progress: Progress): Promise<void> => connection.gate.checkDesktop(progress);
    const hub: EventHub = new EventHub({ names: ["notification"], runner: scope, admit, start });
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
    const scope = this.#scopes.get(surface) ?? new ShellScope(this.#connection, surface);
    this.#scopes.set(surface, scope);
    return new Locator({ scope, selector: [] });
  }
}
