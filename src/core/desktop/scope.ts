import type { ChangeSignal } from "../actions/change-signal.js";
import type { Progress } from "../actions/progress.js";
import type { Timeouts } from "../actions/timeouts.js";
import type { ShellSurface } from "../backend-data.js";
import { TargetClosedError } from "../errors.js";
import type { TreeNode } from "../tree/node.js";
import { Tree } from "../tree/tree.js";
import type { AppState } from "./app-state.js";
import type { Connection, Limits } from "./connection.js";
import { readPart, readParts, revealMenus } from "./reading.js";
import { type Part, View } from "./view.js";
import { WindowState } from "./window-state.js";

/** Where a locator searches. */
export abstract class Scope {
  readonly connection: Connection;
  readonly timeouts: Timeouts;
  readonly app: AppState | undefined;
  /** What messages call a locator that is the scope itself. */
  abstract readonly description: string;
  /** The last whole read, which `waitForChange` compares with. */
  lastView: View | undefined;

  constructor(connection: Connection, timeouts: Timeouts, app?: AppState) {
    this.connection = connection;
    this.timeouts = timeouts;
    this.app = app;
  }

  get changes(): ChangeSignal {
    return this.app?.changes ?? this.connection.changes;
  }

  run<Result>(title: string, limits: Limits, body: (progress: Progress) => Promise<Result>): Promise<Result> {
    const timeout = limits.timeout ?? this.timeouts.current;
    return this.connection.run(title, { timeout, signal: limits.signal }, body, { app: this.app });
  }

  /** Passes the gate and lists the windows that are in reach now. A window's own comes first. */
  async windows(progress: Progress): Promise<WindowState[]> {
    await this.connection.gate.checkDesktop(progress, "accessibility");
    if (this.app) {
      await this.connection.apps.refreshWindows(progress, this.app);
      this.connection.gate.checkTitles(this.app);
    }
    return this.listWindows(progress);
  }

  /** Gives `undefined` when the scope's own root is not there. */
  async read(progress: Progress): Promise<View | undefined> {
    this.lastView = await this.readWindows(progress, await this.windows(progress));
    return this.lastView;
  }

  protected abstract listWindows(progress: Progress): WindowState[] | Promise<WindowState[]>;

  protected async readWindows(progress: Progress, windows: WindowState[]): Promise<View | undefined> {
    return View.beside(await readParts(this.connection, progress, windows));
  }
}

export function windowClosedError(window: WindowState): TargetClosedError {
  if (window.app.exit) {
    return window.app.closedError();
  }
  return new TargetClosedError(`The ${window.description} has closed. Pick another from app.windows().`);
}

/** A window with its sheets, dialogs and open menus. */
export class WindowScope extends Scope {
  readonly description = "the window";
  readonly window: WindowState;

  constructor(connection: Connection, timeouts: Timeouts, window: WindowState) {
    super(connection, timeouts, window.app);
    this.window = window;
  }

  protected listWindows(): WindowState[] {
    if (this.window.closed) {
      throw windowClosedError(this.window);
    }
    return [this.window, ...this.window.popups()];
  }

  protected override async readWindows(progress: Progress, windows: WindowState[]): Promise<View> {
    const [main, ...popups] = await readParts(this.connection, progress, windows);
    if (main?.window !== this.window) {
      await this.connection.apps.refreshWindows(progress, this.window.app);
      throw windowClosedError(this.window);
    }
    return View.around(main, popups);
  }
}

/** All of an app's windows and open menus. Its menu bar is in reach of refs, but searched only while open. */
export class AppScope extends Scope {
  readonly description = "the app";
  declare readonly app: AppState;

  protected listWindows(): WindowState[] {
    return this.app.windows;
  }

  protected override readWindows(progress: Progress, windows: WindowState[]): Promise<View | undefined> {
    const searched = windows.filter((window) => window.info.kind !== "menuBar" || window.info.menuOpen);
    return super.readWindows(progress, searched);
  }
}

/** An app's menu bar with its closed menus revealed, whether it lies outside the windows or within one. */
export class MenuBarScope extends Scope {
  readonly description = "menuBar()";
  declare readonly app: AppState;
  readonly #window: WindowState | undefined;

  constructor(parent: AppScope | WindowScope) {
    super(parent.connection, parent.timeouts, parent.app);
    this.#window = parent instanceof WindowScope ? parent.window : undefined;
  }

  protected listWindows(): WindowState[] {
    if (this.#window?.closed) {
      throw windowClosedError(this.#window);
    }
    return this.app.windows;
  }

  protected override async readWindows(
    progress: Progress,
    windows: WindowState[],
  ): Promise<View | undefined> {
    const ofKind = (kind: string): WindowState[] => windows.filter((window) => window.info.kind === kind);
    const holders = [...ofKind("menuBar"), ...(this.#window ? [this.#window] : ofKind("window"))];
    for (const holder of holders) {
      const part = await readPart(this.connection, progress, holder);
      const bar = part && findMenuBar(part);
      if (bar) {
        const openMenus = await readParts(this.connection, progress, ofKind("menu"));
        return View.around({ ...part, root: revealMenus(bar) }, openMenus, true);
      }
    }
    return undefined;
  }
}

/** A Windows title bar has a menu bar of one item, for the window menu. The app's own comes first if longer. */
function findMenuBar({ window, root }: Part): TreeNode | undefined {
  if (window.info.kind === "menuBar") {
    return root;
  }
  const length = (bar: TreeNode): number => bar.children?.length ?? 0;
  const bars = new Tree(root).nodes.filter((node) => node.role === "menubar");
  return bars.sort((first, second) => length(first) - length(second)).at(-1);
}

/** A part of the system's own interface, which several processes may share. */
export class ShellScope extends Scope {
  readonly description: string;
  readonly #surface: ShellSurface;

  constructor(connection: Connection, surface: ShellSurface) {
    super(connection, connection.timeouts);
    this.description = `shell.${surface}()`;
    this.#surface = surface;
  }

  protected async listWindows(progress: Progress): Promise<WindowState[]> {
    const { apps, gate } = this.connection;
    const windows: WindowState[] = [];
    for (const info of await this.connection.call(progress, "windows", { shell: this.#surface })) {
      const app = await apps.byPid(progress, info.pid);
      if (app) {
        windows.push(new WindowState(app, info));
      }
    }
    // A password manager's status item is left out, and doesn't hide the others. If it is all there is, the read says why.
    const readable = windows.filter(({ app }) => !app.info.elevated && !gate.access.refusalOf(app.info));
    return readable.length > 0 ? readable : windows;
  }

  protected override async readWindows(progress: Progress, windows: WindowState[]): Promise<View> {
    const parts = await readParts(this.connection, progress, windows);
    if (this.#surface !== "menuBar") {
      return View.beside(parts);
    }
    return View.beside(
      parts.map((part) => ({ ...part, root: revealMenus(part.root) })),
      true,
    );
  }
}

/** One control that an event named. An event that doesn't say in which window has each of them tried. */
export class NodeScope extends Scope {
  readonly description: string;
  readonly #parent: Scope;
  readonly #address: { window?: string; handle?: string };

  constructor(parent: Scope, event: string, address: { window?: string; handle?: string }) {
    super(parent.connection, parent.timeouts, parent.app);
    this.description = `the control of the "${event}" event`;
    this.#parent = parent;
    this.#address = address;
  }

  override windows(progress: Progress): Promise<WindowState[]> {
    return this.listWindows(progress);
  }

  protected async listWindows(progress: Progress): Promise<WindowState[]> {
    const wanted = this.#address.window;
    const windows = await this.#parent.windows(progress);
    return windows.filter((window) => wanted === undefined || window.info.id === wanted);
  }

  protected override async readWindows(
    progress: Progress,
    windows: WindowState[],
  ): Promise<View | undefined> {
    for (const window of windows) {
      const part = await readPart(this.connection, progress, window, { handle: this.#address.handle });
      if (part) {
        return View.around(part);
      }
    }
    return undefined;
  }
}
