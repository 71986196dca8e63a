import type { AxwrightError } from "../base/errors.js";
import { Timeouts } from "../base/timeouts.js";
import type { AppChange } from "../desktop/app-state.js";
import { type AppScope, NodeScope, windowClosedError, WindowScope } from "../desktop/scope.js";
import type { WindowState } from "../desktop/window-state.js";
import type { Call } from "../guard/call.js";
import type { App } from "./app.js";
import type { Runner } from "./connection.js";
import type { Hubs } from "./container.js";
import { EventHub } from "./event-hub.js";
import { ACCESSIBILITY_EVENTS, APP_EVENTS, WINDOW_EVENTS } from "./events.js";
import { FileChooser } from "./file-chooser.js";
import { Locator } from "./locator.js";
import { BoundTarget } from "./targets.js";
import { WindowPoller } from "./window-poller.js";
import { Window } from "./window.js";

/** A panel that opens later than this after an action isn't put down to it. */
const PANEL_OPENING_TIME = 10_000;

interface PublicWindow {
  window: Window;
  root: BoundTarget<WindowScope>;
  hubs: Hubs;
}

/** Gives each of an app's windows its one public object, and turns the app's changes into public events. */
export class AppEventRouter {
  readonly hubs: Hubs;

  readonly #root: BoundTarget<AppScope>;
  readonly #getApp: () => App;
  readonly #poller: WindowPoller;
  readonly #windows = new WeakMap<WindowState, PublicWindow>();

  constructor(root: BoundTarget<AppScope>, getApp: () => App) {
    const { app } = root.scope;
    this.#root = root;
    this.#getApp = getApp;
    this.#poller = new WindowPoller(root.connection, app);
    this.hubs = this.#createHubs(root, APP_EVENTS, () => app.exit && app.closedError());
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
    const cause = opener.root.scope.window.lastTarget;
    const isRecent = cause && performance.now() - cause.at < PANEL_OPENING_TIME;
    const element = isRecent
      ? locatorOf(opener.root, "filechooser", { window: opener.window.id(), handle: cause.handle })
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
    const {
      connection,
      scope: { app },
    } = this.#root;
    const target = handle === undefined ? null : locatorOf(this.#root, name, { window, handle });
    const values =
      name === "announcement" ? [target, connection.guard.mayHear(app) ? (text ?? "") : ""] : [target];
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
      const scope = new WindowScope(new Timeouts(this.#root.scope.timeouts), state);
      const root = new BoundTarget(this.#root.connection, scope);
      const hubs = this.#createHubs(root, WINDOW_EVENTS, () =>
        state.closed ? windowClosedError(state) : undefined,
      );
      known = { window: new Window(this.#getApp(), root, hubs), root, hubs };
      this.#windows.set(state, known);
    }
    return known;
  }

  #createHubs(
    runner: Runner,
    names: readonly [string, ...string[]],
    closedError: () => AxwrightError | undefined,
  ): Hubs {
    const { app } = this.#root.scope;
    const admit = async (call: Call): Promise<void> => {
      await call.guard.beginRead(call, app);
      await call.checkDesktop();
    };
    const source = { runner, admit, closedError };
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
  parent: BoundTarget,
  event: string,
  address: { window?: string; handle?: string },
): Locator {
  return new Locator(new BoundTarget(parent.connection, new NodeScope(parent.scope, event, address)));
}
