import {
  containsPoint,
  intersection,
  type Point,
  rebase,
  type Rect,
  SCREEN_ORIGIN,
} from "../../../core/base/geometry.js";
import type { Control } from "./control.js";
import { isConcealed, isPopupContent } from "./roles.js";
import { popupItemsOf, viewOf, visiblePart } from "./viewport.js";
import type { WindowModel } from "./window.js";
import type { World } from "./world.js";

function areasOfPopupItem(control: Control): Rect[] {
  const visible = visiblePart(control, viewOf(control));
  const inside = control.children.filter((child) => !isConcealed(child) && !isPopupContent(child));
  return [...(visible === undefined ? [] : [visible]), ...inside.flatMap(areasOfPopupItem)];
}

/** What a window covers, in screen coordinates: its frame, and the open drop-downs that may reach outside it. */
function areasOf(window: WindowModel): Rect[] {
  const { bounds } = window;
  const popups = popupItemsOf(window).flatMap(areasOfPopupItem);
  return [bounds, ...popups.map((area) => rebase(area, bounds, SCREEN_ORIGIN))];
}

/** The window that a real click at a point of the screen lands in. */
export function windowAt(world: World, point: Point): WindowModel | undefined {
  return world.stack().find((window) => areasOf(window).some((area) => containsPoint(area, point)));
}

/** The windows that reach into a region of the screen, from front to back. */
export function windowsInRegion(world: World, region: Rect): WindowModel[] {
  return world
    .stack()
    .filter((window) => areasOf(window).some((area) => intersection(area, region) !== undefined));
}
