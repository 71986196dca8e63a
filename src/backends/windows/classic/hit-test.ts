import { containsPoint, type Point } from "../../../core/base/geometry.js";
import type { TreeNode } from "../../../core/base/tree-node.js";
import * as win from "../ffi/constants.js";
import { childrenOf, classOf, hasStyle, type Hwnd, rectOf } from "../hwnd.js";
import { isComposite, kindOfControl } from "./controls.js";

/** Group boxes, static controls and tab strips lie around their siblings, and let the pointer through to them. */
function isBackdrop(control: Hwnd): boolean {
  return kindOfControl(control) === "groupBox" || ["Static", "SysTabControl32"].includes(classOf(control));
}

function areaOf(control: Hwnd): number {
  const { width, height } = rectOf(control);
  return width * height;
}

/** The innermost control at a point of the screen, or else the window itself. Other windows are ignored. */
export function controlAt(window: Hwnd, point: Point): Hwnd {
  const under = childrenOf(window).filter(
    (child) => hasStyle(child, win.WS_VISIBLE) && containsPoint(rectOf(child), point),
  );
  const hit =
    under.find((child) => !isBackdrop(child)) ??
    under.sort((first, second) => areaOf(first) - areaOf(second))[0];
  if (hit === undefined) {
    return window;
  }
  return isComposite(kindOfControl(hit)) ? hit : controlAt(hit, point);
}

/** The handles of the node's descendants at a window-local point, innermost first. */
export function partsAt(node: TreeNode, point: Point): string[] {
  for (const child of node.children ?? []) {
    if (child.hidden === true || child.offscreen === true) {
      continue;
    }
    const inner = partsAt(child, point);
    if (inner.length > 0 || (child.bounds !== undefined && containsPoint(child.bounds, point))) {
      return [...inner, child.handle];
    }
  }
  return [];
}
