// Which window is where, and which has the keys, as far as the window server can tell.

import type { WindowInfo } from "../../core/base/backend-data.js";
import type { WindowAddress } from "../../core/base/backend.js";
import { intersection, type Rect, sameRect } from "../../core/base/geometry.js";
import { displayFrames, listDisplays } from "./displays.js";
import * as level from "./ffi/areas/window-levels.js";
import { keyFocusPid } from "./key-focus.js";
import { pidsOf } from "./processes.js";
import { SHELL_IDS } from "./shell-ids.js";
import { SURFACE_IDS } from "./surfaces.js";
import { type ServerWindow, serverWindows } from "./window-server.js";

/** kCGCursorWindowLevel, which the SDK defines by a function. */
const CURSOR_LEVEL = 2_147_483_630;
/** Below this height a window is taken for a link preview or a badge, which never has the keys. */
const LEAST_KEY_WINDOW_HEIGHT = 40;

const SHELL_LEVELS = [level.kCGDockWindowLevel, level.kCGMainMenuWindowLevel, level.kCGStatusWindowLevel];

function kindOf({ pid, layer }: ServerWindow, shellPids: number[]): WindowInfo["kind"] {
  if (layer === level.kCGPopUpMenuWindowLevel) {
    return "menu";
  }
  // The desktop and its icons lie below the ordinary level.
  if (layer < 0 || layer === CURSOR_LEVEL || SHELL_LEVELS.includes(layer) || shellPids.includes(pid)) {
    return "shell";
  }
  return layer === level.kCGModalPanelWindowLevel ? "dialog" : "window";
}

/** The list doesn't say which windows ignore the pointer. Only the system's own are known to, so others count as solid. */
function letsClicksThrough(window: ServerWindow, region: Rect): boolean {
  const { pid, layer, alpha, bounds } = window;
  if (alpha === 0 || layer === CURSOR_LEVEL || layer === level.kCGDraggingWindowLevel) {
    return true;
  }
  if (layer <= 0 || !displayFrames().some((display) => sameRect(display.bounds, bounds))) {
    return false;
  }
  if (layer === level.kCGDockWindowLevel && pidsOf(SHELL_IDS.dock).includes(pid)) {
    // The Dock itself is the part of that window which lies outside the work area.
    return listDisplays().some(({ workArea }) => intersection(workArea, region) !== undefined);
  }
  return [SHELL_IDS.notifications, SHELL_IDS.screenshot].flatMap(pidsOf).includes(pid);
}

/** From front to back, except that the windows which a click passes through come last. */
export function windowsInRegion(region: Rect): WindowInfo[] {
  const shown = serverWindows().filter(({ bounds }) => intersection(bounds, region) !== undefined);
  const clickThrough = shown.filter((window) => letsClicksThrough(window, region));
  const solid = shown.filter((window) => !clickThrough.includes(window));
  const shellPids = [SHELL_IDS.dock, SHELL_IDS.notifications].flatMap(pidsOf);
  return [...solid, ...clickThrough].map((window) => ({
    id: String(window.number),
    pid: window.pid,
    kind: kindOf(window, shellPids),
    title: window.title,
    bounds: window.bounds,
    onScreen: true,
  }));
}

/** The foremost window of the app that has the keys. Palettes float above the key window, so they come second. */
export function focusedWindow(): WindowAddress | undefined {
  const pid = keyFocusPid();
  if (pid === undefined) {
    return undefined;
  }
  const windows = serverWindows().filter(
    (window) =>
      window.pid === pid &&
      window.alpha > 0 &&
      window.layer >= 0 &&
      window.bounds.height >= LEAST_KEY_WINDOW_HEIGHT,
  );
  const key =
    windows.find(({ layer }) => layer === 0 || layer === level.kCGModalPanelWindowLevel) ?? windows[0];
  if (key !== undefined) {
    return { pid, window: String(key.number) };
  }
  // An app without a window still takes its menus' shortcuts.
  return { pid, window: pidsOf(SHELL_IDS.finder).includes(pid) ? SURFACE_IDS.desktop : SURFACE_IDS.menuBar };
}
