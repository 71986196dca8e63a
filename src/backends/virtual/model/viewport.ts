import { containsPoint, intersection, type Point, type Rect } from "../../../core/base/geometry.js";
import type { Control } from "./control.js";
import { isConcealed, isPopupContent } from "./roles.js";
import type { WindowModel } from "./window.js";

/** What a control's ancestors do to its box: how far they shift it, and the area that they show. */
export interface View extends Point {
  clip?: Rect;
}

const NOTHING: Rect = { x: 0, y: 0, width: 0, height: 0 };

export function shifted(box: Rect, view: View): Rect {
  return { x: box.x + view.x, y: box.y + view.y, width: box.width, height: box.height };
}

/** The part of the control that can be seen. */
export function visiblePart(control: Control, view: View): Rect | undefined {
  const bounds = shifted(control.box, view);
  return view.clip === undefined ? bounds : intersection(bounds, view.clip);
}

/** The view of a control's children, given its own. */
export function viewInside(control: Control, view: View): View {
  if (control.overflow.x === 0 && control.overflow.y === 0) {
    return view;
  }
  const clip = visiblePart(control, view) ?? NOTHING;
  return { x: view.x - control.scroll.x, y: view.y - control.scroll.y, clip };
}

/** Menus and drop-downs reach beyond the containers that they open from. */
export function viewOfChild(child: Control, inside: View): View {
  return inside.clip !== undefined && isPopupContent(child) ? { x: inside.x, y: inside.y } : inside;
}

export function viewOf(control: Control): View {
  control.window.layout();
  const { parent } = control;
  return parent === undefined ? { x: 0, y: 0 } : viewOfChild(control, viewInside(parent, viewOf(parent)));
}

/** Relative to the control's window. */
export function boundsOf(control: Control): Rect {
  const view = viewOf(control);
  return shifted(control.box, view);
}

/** The topmost control at a point of the window. */
export function controlAt(window: WindowModel, point: Point): Control | undefined {
  const inPopup = popupControlAt(window, point);
  if (inPopup !== undefined || !containsPoint(window.root.box, point)) {
    return inPopup;
  }
  return topmostAt(window.root, viewOf(window.root), point);
}

/** Looks only in open menus and drop-downs, which may lie outside the window. */
function popupControlAt(window: WindowModel, point: Point): Control | undefined {
  for (const item of popupItemsOf(window).reverse()) {
    const found = topmostAt(item, viewOf(item), point);
    if (found !== undefined) {
      return found;
    }
  }
  return undefined;
}

/** The top-level content of the window's open menus and drop-downs, from back to front. */
export function popupItemsOf(window: WindowModel): Control[] {
  const children = window.layout().openers.flatMap((opener) => opener.children);
  return children.filter((child) => isPopupContent(child) && !isConcealed(child));
}

function topmostAt(control: Control, view: View, point: Point): Control | undefined {
  const inside = viewInside(control, view);
  for (const child of control.children.toReversed()) {
    const found = isConcealed(child) || isPopupContent(child) ? undefined : topmostAt(child, inside, point);
    if (found !== undefined) {
      return found;
    }
  }
  const visible = visiblePart(control, view);
  return visible !== undefined && containsPoint(visible, point) ? control : undefined;
}
