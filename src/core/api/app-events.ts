import type { Progress } from "../actions/progress.js";
import { Timeouts } from "../actions/timeouts.js";
import type { AppChange } from "../desktop/app-state.js";
import { type AppScope, NodeScope, type Scope, windowClosedError, WindowScope } from "../desktop/scope.js";
import { WindowPoller } from "../desktop/window-poller.js";
import type { WindowState } from "../desktop/window-state.js";
import type { AxwrightError } from "../errors.js";
import type { App } from "./app.js";
import type { Hubs } from "./container.js";
import { EventHub } from "./event-hub.js";
import { ACCESSIBILITY_EVENTS, APP_EVENTS, WINDOW_EVENTS } from "./events.js";
import { FileChooser } from "./file-chooser.js";
import { Locator } from "./locator.js";
import { Window } from "./window.js";

/** A panel that opens later than this after an action isn't put down to it. */
const PANEL_OPENING_TIME = 10_000;

interface PublicWindow {
  window: Window;
  scope: WindowScope;
  hubs: Hubs;
}

/** Gives each of an app's windows its one public object, and turns the app's changes into public events. */
export class AppEventRouter {
  readonly hubs: Hubs;

  readonly #scope: AppScope;
  readonly #getApp: () => App;
  readonly #poller: WindowPoller;
  readonly #windows = new WeakMap<WindowState, PublicWindow>();

  constructor(scope: AppScope, getApp: () => App) {
    const { connection, app } = scope;
    this.#scope = scope;
    this.#getApp = getApp;
    this.#poller = new WindowPoller(connection, app);
    this.hubs = this.#createHubs(scope, APP_EVENTS, () => app.exit && app.closedError());
    app.onChange = (change) => this.#route(change);
  }

  windowFor(state: WindowState): Window {
    return this.#publicWindow(state).window;
  }

  #route(change: AppChange): void {
    if (change.type === "ended") {
      closeHubs(this.hubs, this.#getApp());
    } else if (change.type === "accessibility") {
      this.#routeAccessibility(change);
    } else if (change.type === "foreground") {
      const hubs = change.window ? this.#windows.get(change.window)?.hubs : this.hubs;
      hubs?.lifecycle.emit("foreground", { active: change.active, synthetic: change.synthetic });
    } else if (change.window.isPublic) {
      const { window, hubs } = this.#publicWindow(change.window);
      if (change.type === "opened") {
        this.#announceWindow(change.window);
      } else if (change.type === "filechooser") {
        this.#announceChooser(change.window);
      } else if (change.type === "close") {
        closeHubs(hubs, window);
      } else {
        hubs.lifecycle.emit(change.type, window);
      }
    }
  }

  #announceWindow(state: WindowState): void {
    const window = this.windowFor(state);
    this.hubs.lifecycle.emit("window", window);
    if (state.owner ?? state.info.kind === "dialog") {
      this.#emitForOpener(state, "popup", window);
    }
  }

  #announceChooser(panel: WindowState): void {
    const opener = this.#publicWindow(panel.opener ?? panel);
    const cause = opener.scope.window.lastTarget;
    const isRecent = cause && performance.now() - cause.at < PANEL_OPENING_TIME;
    const element = isRecent
      ? locatorOf(opener.scope, "filechooser", { window: opener.window.id(), handle: cause.handle })
      : null;
    this.#emitForOpener(
      panel,
      "filechooser",
      new FileChooser(opener.window, this.#publicWindow(panel), element),
    );
  }

  #emitForOpener({ opener }: WindowState, name: string, value: unknown): void {
    if (opener) {
      this.#windows.get(opener)?.hubs.lifecycle.emit(name, value);
    }
    this.hubs.lifecycle.emit(name, value);
  }

  #routeAccessibility({ name, window, handle, text }: Extract<AppChange, { type: "accessibility" }>): void {
    const { app, connection } = this.#scope;
    const target = handle === undefined ? null : locatorOf(this.#scope, name, { window, handle });
    const values =
      name === "announcement" ? [target, connection.gate.mayHear(app) ? (text ?? "") : ""] : [target];
    const source = window === undefined ? undefined : app.windowById(window);
    // An event that names no window concerns them all. One from a sheet concerns its window too.
    for (const state of window === undefined ? app.windows : source ? [source, ...source.owners()] : []) {
      this.#windows.get(state)?.hubs.accessibility.emit(name, ...values);
    }
    this.hubs.accessibility.emit(name, ...values);
  }

  #publicWindow(state: WindowState): PublicWindow {
    let known = this.#windows.get(state);
    if (!known) {
      const scope = new WindowScope(this.#scope.connection, new Timeouts(this.#scope.timeouts), state);
      const hubs = this.#createHubs(scope, WINDOW_EVENTS, () =>
        state.closed ? windowClosedError(state) : undefined,
      );
      known = { window: new Window(this.#getApp(), scope, hubs), scope, hubs };
      this.#windows.set(state, known);
    }
    return known;
  }

  #createHubs(
    scope: Scope,
    names: readonly [string, ...string[]],
    closedError: () => AxwrightError | undefined,
  ): Hubs {
    const { connection, app } = this.#scope;
    const admit = async (progress: Progress): Promise<void> => {
      await connection.gate.beginRead(progress, app);
      await connection.gate.checkDesktop(progress);
    };
    const source = { runner: scope, admit, closedError };
    return {
      lifecycle: new EventHub({ ...source, names, start: this.#poller.start }),
      accessibility: new EventHub({ ...source, names: ACCESSIBILITY_EVENTS }),
    };
  }
}

function closeHubs({ lifecycle, accessibility }: Hubs, closed: App | Window): void {
  lifecycle.emit("close", closed);
  lifecycle.endWaits();
  accessibility.endWaits();
}

export function locatorOf(
  parent: Scope,
  event: string,
  address: { window?: string; handle?: string },
): Locator {
  return new Locator({ scope: new NodeScope(parent, event, address), selector: [] });
}
