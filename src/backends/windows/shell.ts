// Finds the windows of the system's own interface by their classes. Nothing here sends a message.

import { win32 as path } from "node:path";
import type { ShellSurface, WindowInfo } from "../../core/base/backend-data.js";
import { ActionNotSupportedError } from "../../core/base/errors.js";
import { isOnScreen } from "./capture/stack.js";
import { user32 } from "./ffi/libraries.js";
import { findWindows } from "./find-windows.js";
import { frameOf, type Hwnd, idOf, processOf, titleOf, topLevelOf } from "./hwnd.js";
import { executableOf, openProcess } from "./processes.js";

/** Draws the toasts, and also flyouts such as the calendar and the notification centre. */
const TOAST_HOST = "shellexperiencehost.exe";
const TOAST_TITLES = new Set(["New notification", "新しい通知", "新通知"]);

/** The windows at the end of a path of classes that starts at the top level. */
function windowsAt(...classNames: [string, ...string[]]): Hwnd[] {
  const [first, ...rest] = classNames;
  return rest.reduce(
    (parents, className) => parents.flatMap((parent) => findWindows(parent, className)),
    findWindows(null, first),
  );
}

function belongsToToastHost(window: Hwnd): boolean {
  const pid = processOf(window);
  using process = pid === undefined ? undefined : openProcess(pid);
  const executable = process && executableOf(process);
  return executable !== undefined && path.basename(executable).toLowerCase() === TOAST_HOST;
}

export function toastsAndFlyouts(): Hwnd[] {
  return windowsAt("Windows.UI.Core.CoreWindow").filter(isOnScreen).filter(belongsToToastHost);
}

/** The title is translated. In any language, a flyout is open only while it is in the foreground. */
export function isToast(window: Hwnd): boolean {
  return TOAST_TITLES.has(titleOf(window)) || user32.GetForegroundWindow() !== window;
}

function windowsOfSurface(surface: ShellSurface): Hwnd[] {
  switch (surface) {
    case "dock":
      return [...windowsAt("Shell_TrayWnd"), ...windowsAt("Shell_SecondaryTrayWnd")];
    case "statusItems":
      return [
        ...windowsAt("TopLevelWindowForOverflowXamlIsland"),
        ...windowsAt("NotifyIconOverflowWindow"),
        ...windowsAt("Shell_TrayWnd", "TrayNotifyWnd"),
        // Windows 11 leaves the window above empty, and draws the tray in one island with the task buttons.
        ...windowsAt("Shell_TrayWnd", "Windows.UI.Composition.DesktopWindowContentBridge"),
      ];
    case "notifications":
      return toastsAndFlyouts().filter(isToast);
    case "desktop":
      // Explorer moves the icons to a WorkerW when it animates the wallpaper.
      return ["Progman", "WorkerW"].flatMap((host) => windowsAt(host, "SHELLDLL_DefView", "SysListView32"));
    case "menuBar":
      throw new ActionNotSupportedError("Windows has no menu bar of the system's. Use the app's menuBar().");
  }
}

export function shellWindows(surface: ShellSurface): WindowInfo[] {
  const foreground = user32.GetForegroundWindow();
  return windowsOfSurface(surface)
    .filter(isOnScreen)
    .flatMap((window): WindowInfo[] => {
      const pid = processOf(window);
      if (pid === undefined) {
        return [];
      }
      const facts = { title: titleOf(window), bounds: frameOf(window), foreground: window === foreground };
      const topLevel = topLevelOf(window) ?? window;
      const owner = topLevel === window ? undefined : idOf(topLevel);
      return [{ id: idOf(window), pid, kind: "shell", onScreen: true, owner, ...facts }];
    });
}
