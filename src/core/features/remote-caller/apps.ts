// Finds out which app a request really names, since the guard can only judge what it is told.

import type { AppIdentity, WindowInfo } from "../../base/backend-data.js";
import { TargetClosedError } from "../../base/errors.js";
import type { AppState } from "../../desktop/app-state.js";
import { findInstalledApp } from "../../desktop/find-app.js";
import { refreshWindows } from "../../desktop/reading.js";
import type { Call } from "../../guard/call.js";
import type { Guard } from "../../guard/guard.js";
import { APPROVAL_MARKER, isApprovalTitle } from "../../guard/rules/protected-apps.js";

/** How long an app that is to be killed gets to list its windows. It may well hang. */
const LAST_LOOK_TIMEOUT = 1_000;

function keyOf({ name, id, path }: AppIdentity): string {
  return JSON.stringify([name, id, path]);
}

/** The client may know that such windows are there, and that one of them asks for approval, but no title. */
export function untitled(windows: readonly WindowInfo[]): WindowInfo[] {
  return windows.map((window) => ({
    ...window,
    title: isApprovalTitle(window.title) ? APPROVAL_MARKER : "",
  }));
}

/** One app's windows, as the client may see them. */
export function withoutPromptTitles(windows: WindowInfo[]): WindowInfo[] {
  return windows.some(({ title }) => isApprovalTitle(title)) ? untitled(windows) : windows;
}

export class ServedApps {
  readonly #guard: Guard;
  /** The identities that this machine itself has given out. */
  readonly #identified = new Set<string>();

  constructor(guard: Guard) {
    this.#guard = guard;
  }

  /** Only a watched app is known to still have its pid. */
  async find(call: Call, pid: number): Promise<AppState | undefined> {
    const known = this.#guard.desktop.apps.addressedBy({ pid });
    return known?.watched ? known : this.#guard.desktop.apps.byPid(call, pid);
  }

  async get(call: Call, pid: number): Promise<AppState> {
    const app = await this.find(call, pid);
    if (!app) {
      throw new TargetClosedError("The app has quit. Start it again with computer.open().");
    }
    call.involve(app);
    return app;
  }

  /** With its windows as they are now, by which the guard knows an approval prompt. */
  async inspect(call: Call, pid: number): Promise<AppState> {
    const app = await this.get(call, pid);
    await refreshWindows(call, app);
    return app;
  }

  /** The same for an app that needn't answer. */
  async glanceAt(call: Call, pid: number): Promise<void> {
    const app = await this.get(call, pid);
    const timeout = Math.max(1, Math.min(LAST_LOOK_TIMEOUT, call.remaining / 2));
    await this.#guard
      .run({ title: "windows", kind: "upkeep", timeout }, (inner) => refreshWindows(inner, app))
      .catch(() => undefined);
  }

  isReadable(app: AppState | undefined): app is AppState {
    return app !== undefined && this.#guard.controls.access.mayReadUnasked(app.info);
  }

  /** Windows of any apps, as the client may see them. */
  async withReadableTitles(call: Call, windows: WindowInfo[]): Promise<WindowInfo[]> {
    const hidden = new Set(windows.filter(({ title }) => isApprovalTitle(title)).map(({ pid }) => pid));
    for (const pid of new Set(windows.map((window) => window.pid))) {
      if (!this.isReadable(await this.find(call, pid))) {
        hidden.add(pid);
      }
    }
    return windows.flatMap((window) => (hidden.has(window.pid) ? untitled([window]) : [window]));
  }

  async identify(call: Call, query: string): Promise<AppIdentity[]> {
    const identities = await call.read("identify", { query });
    identities.forEach((identity) => this.#identified.add(keyOf(identity)));
    return identities;
  }

  /** A client could pair a harmless id with a protected app's path, or the other way round. */
  async confirm(call: Call, claimed: AppIdentity): Promise<AppIdentity> {
    return this.#identified.has(keyOf(claimed))
      ? claimed
      : findInstalledApp(call, claimed.path ?? claimed.id ?? claimed.name);
  }
}
