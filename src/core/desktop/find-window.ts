import { StrictModeError } from "../base/errors.js";
import { matchesText, quote } from "../base/text.js";
import type { DesktopCall } from "./desktop.js";
import type { AppScope } from "./scope.js";
import type { WindowState } from "./window-state.js";

/** Picks one of an app's windows. Every field that is given must match. */
export interface WindowQuery {
  /** A string matches any part of the title, in any case, unless `exact` is set. */
  title?: string | RegExp;
  /** Matches the whole title and its case. */
  exact?: boolean;
  /** As `window.id()` gives it. */
  id?: string;
  /** Neither minimized, nor hidden, nor on another virtual desktop. */
  onScreen?: boolean;
  /** Counts the windows that match the other fields, from the front and from 0. */
  index?: number;
}

export function waitForWindow(call: DesktopCall, scope: AppScope, query: WindowQuery): Promise<WindowState> {
  const { title, exact, id, onScreen, index } = query;
  return waitForPick(call, scope, (windows) => {
    const matches = windows.filter(
      ({ info }) =>
        (title === undefined || matchesText(info.title, title, exact)) &&
        (id ?? info.id) === info.id &&
        (onScreen ?? info.onScreen) === info.onScreen,
    );
    if (index === undefined && matches.length > 1) {
      throw new StrictModeError(
        [`${matches.length} windows match. Pick one:`, ...matches.map(listWindow)].join("\n"),
      );
    }
    return matches[index ?? 0];
  });
}

/** The oldest window, which stays the same when another comes to the front. */
export function waitForFirstWindow(call: DesktopCall, scope: AppScope): Promise<WindowState> {
  return waitForPick(call, scope, () => {
    const windows = scope.app.windowsByAge().filter((window) => window.isPublic);
    return windows.find((window) => window.info.kind === "window") ?? windows.find((window) => !window.owner);
  });
}

function waitForPick(
  call: DesktopCall,
  scope: AppScope,
  pick: (windows: WindowState[]) => WindowState | undefined,
): Promise<WindowState> {
  return call.poll(scope.changes, async () => {
    const windows = (await scope.windows(call)).filter((window) => window.isPublic);
    call.diagnose = () => [
      `${scope.app.description} has ${windows.length} windows.`,
      ...windows.map(listWindow),
    ];
    return pick(windows) ?? call.again("waiting for a window that matches");
  });
}

function listWindow({ description, info }: WindowState): string {
  return `  - ${description}${info.onScreen ? "" : ", not on screen,"} aka app.window({ id: ${quote(info.id)} })`;
}
