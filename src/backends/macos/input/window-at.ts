import { containsPoint, type Point } from "../../../core/base/geometry.js";
import type { ServerWindow } from "../window-server.js";

/** The Dock's layer. From here up lie windows that span the screen and let clicks through. */
const LOWEST_OVERLAY_LAYER = 20;

/** The window that a click would go to. An overlay counts only if it belongs to one of `pids`. */
export function windowAt(
  windows: readonly ServerWindow[],
  point: Point,
  pids: readonly number[],
): ServerWindow | undefined {
  return windows.find(
    ({ alpha, bounds, layer, pid }) =>
      alpha > 0 && containsPoint(bounds, point) && (layer < LOWEST_OVERLAY_LAYER || pids.includes(pid)),
  );
}
