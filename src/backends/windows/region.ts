import type { WindowInfo } from "../../core/base/backend-data.js";
import { intersection, type Rect } from "../../core/base/geometry.js";
import { isOnScreen, windowsOnScreen } from "./capture/stack.js";
import { classOf, frameOf, isClickThrough, topLevelWindows } from "./hwnd.js";
import { describeWindows } from "./window-list.js";

/** Windows that no app lists as its own, but that cover a part of the screen all the same. */
const KIND_OF_CLASS = new Map<string, WindowInfo["kind"]>([
  ["Shell_TrayWnd", "shell"],
  ["Shell_SecondaryTrayWnd", "shell"],
  ["Progman", "shell"],
  ["WorkerW", "shell"],
  ["ComboLBox", "menu"],
]);

/** From front to back, except that the windows which a click passes through come last. Sends no message. */
export function windowsInRegion(region: Rect): WindowInfo[] {
  const onScreen = windowsOnScreen() ?? topLevelWindows().filter(isOnScreen);
  const shown = onScreen.filter((window) => intersection(frameOf(window), region) !== undefined);
  const clickThrough = shown.filter(isClickThrough);
  const solid = shown.filter((window) => !clickThrough.includes(window));
  return describeWindows([...solid, ...clickThrough]).map((info) => ({
    ...info,
    kind: KIND_OF_CLASS.get(classOf(BigInt(info.id))) ?? info.kind,
  }));
}
