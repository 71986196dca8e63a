import { chooseMenuItem, parseMenuPath } from "../actions/menu-path.js";
import { checked, checkedOptions } from "../base/validation.js";
import { LocatorHandlers } from "../desktop/locator-handlers.js";
import { type AppScope, MenuBarScope, WindowScope } from "../desktop/scope.js";
import { waitForChange, waitForSettled } from "../desktop/snapshots.js";
import type { Selector } from "../model/selectors/selector.js";
import { Emitter } from "./emitter.js";
import type { EventHub } from "./event-hub.js";
import type { AccessibilityEvents } from "./events.js";
import { Finder } from "./finder.js";
import { Locator } from "./locator.js";
import type { EventOptions, WaitOptions } from "./options.js";
import * as schemas from "./schemas.js";
import { BoundTarget, innerSelector, runCall, targetOf } from "./targets.js";

const DEFAULT_QUIET_TIME = 200;

/** @internal */
export interface Hubs {
  lifecycle: EventHub;
  accessibility: EventHub;
}

/**
 * What an {@link App} and a {@link Window} have in common.
 *
 * @example
 * ```ts
 * await window.menu("View > Refresh");
 * await app.waitForSettled();
 * ```
 */
export abstract class Container<Events extends Record<keyof Events, unknown[]>> extends Finder {
  /** The notifications of the controls inside. */
  readonly accessibility: Emitter<AccessibilityEvents>;

  readonly #scope: AppScope | WindowScope;
  readonly #menuBar: MenuBarScope;
  readonly #hub: EventHub;

  /** @internal */
  constructor(root: BoundTarget<AppScope | WindowScope>, hubs: Hubs) {
    super(root);
    const { scope } = root;
    this.#scope = scope;
    this.#menuBar = new MenuBarScope(scope);
    this.#hub = hubs.lifecycle;
    this.accessibility = new Emitter(hubs.accessibility);
  }

  /** Sets the timeout of every call inside that gives none. A window follows its app, and an app its Computer. */
  setDefaultTimeout(timeout: number): void {
    this.#scope.timeouts.own = checked(schemas.duration, timeout, "timeout");
  }

  /** The menu bar. Under it the items of closed menus can be found and clicked. */
  menuBar(): Locator {
    return new Locator(new BoundTarget(targetOf(this).connection, this.#menuBar));
  }

  /**
   * Chooses a menu item by its path. Give an array where a label holds a `>`.
   *
   * @example
   * ```ts
   * await window.menu("File > Save As…");
   * ```
   */
  menu(path: string | string[], options?: WaitOptions): Promise<void> {
    const window = this.#scope instanceof WindowScope ? this.#scope.window : undefined;
    return runCall(targetOf(this), "menu", schemas.wait, options, (call) =>
      chooseMenuItem(call, this.#menuBar, window, parseMenuPath(checked(schemas.menuPath, path, "path"))),
    );
  }

  /**
   * Waits until no control is busy and nothing has changed for `quietFor` milliseconds, 200 by default.
   *
   * @example
   * ```ts
   * await window.waitForSettled({ quietFor: 500 });
   * ```
   */
  waitForSettled(options?: WaitOptions & { quietFor?: number }): Promise<void> {
    return runCall(targetOf(this), "waitForSettled", schemas.settled, options, (call, { quietFor }) =>
      waitForSettled(call, this.#scope, quietFor ?? DEFAULT_QUIET_TIME),
    );
  }

  /**
   * Waits until the content differs from how it was last read, so it can follow the action that changes it.
   *
   * @example
   * ```ts
   * await window.getByRole("button", { name: "Next" }).click();
   * await window.waitForChange();
   * ```
   */
  waitForChange(options?: WaitOptions): Promise<void> {
    return runCall(targetOf(this), "waitForChange", schemas.wait, options, (call) =>
      waitForChange(call, this.#scope),
    );
  }

  /**
   * Runs `handler` whenever `locator` is visible while an action or assertion in this app waits. The call then
   * waits for the locator to be hidden, unless `noWaitAfter` is set. The handler's time counts towards its timeout.
   *
   * @example
   * ```ts
   * const offer = window.getByRole("dialog", { name: "Update available" });
   * await window.addLocatorHandler(offer, () => offer.getByRole("button", { name: "Later" }).click());
   * ```
   */
  addLocatorHandler(
    locator: Locator,
    handler: (locator: Locator) => unknown,
    options?: { times?: number; noWaitAfter?: boolean },
  ): Promise<void> {
    return targetOf(this).run("addLocatorHandler", {}, () => {
      innerSelector(targetOf(this), locator, "locator");
      checked(schemas.callback, handler, "handler");
      const { times = Infinity, noWaitAfter = false } = checkedOptions(schemas.handler, options);
      const run = (): unknown => handler(locator);
      this.#handlers().add({
        target: targetOf(locator),
        run,
        timesLeft: times,
        waitsUntilHidden: !noWaitAfter,
      });
      return Promise.resolve();
    });
  }

  /** Removes the handlers that were added for an equal locator. */
  removeLocatorHandler(locator: Locator): Promise<void> {
    return targetOf(this).run("removeLocatorHandler", {}, () => {
      this.#handlers().remove(targetOf(locator));
      return Promise.resolve();
    });
  }

  /** {@inheritDoc Emitter.on} */
  on<Name extends keyof Events>(event: Name, listener: (...values: Events[Name]) => unknown): this {
    this.#hub.add(event, listener, false);
    return this;
  }

  /** {@inheritDoc Emitter.once} */
  once<Name extends keyof Events>(event: Name, listener: (...values: Events[Name]) => unknown): this {
    this.#hub.add(event, listener, true);
    return this;
  }

  /** {@inheritDoc Emitter.off} */
  off<Name extends keyof Events>(event: Name, listener: (...values: Events[Name]) => unknown): this {
    this.#hub.remove(event, listener);
    return this;
  }

  /** {@inheritDoc Emitter.waitForEvent} */
  waitForEvent<Name extends keyof Events>(
    event: Name,
    options?: EventOptions<Events[Name][0]> | EventOptions<Events[Name][0]>["predicate"],
  ): Promise<Events[Name][0]> {
    return this.#hub.waitFor(event, options);
  }

  /** @internal */
  protected derive(selector: Selector): Locator {
    return new Locator(targetOf(this).followedBy(selector));
  }

  #handlers(): LocatorHandlers {
    return (this.#menuBar.app.locatorHandlers ??= new LocatorHandlers());
  }
}
