import { hasArea, type Point, type Rect, SCREEN_ORIGIN } from "../../../core/base/geometry.js";
import type { Control } from "./control.js";
import { isConcealed, isPopupContent, isTreeBranch } from "./roles.js";

export const LINE_HEIGHT = 24;
const INSET = 4;
const MIN_COLUMN_WIDTH = 32;
const BAR_ITEM_WIDTH = 96;
export const MENU_WIDTH = 200;
const HORIZONTAL_ROLES = new Set(["row", "toolbar", "tablist", "menubar"]);

/** What laying out a window found, besides each control's `box` and `overflow`. */
export interface Layout {
  /** The controls whose menu or drop-down is open, outermost first. */
  openers: Control[];
  /** The last dialog that is drawn in the window and blocks the rest of it. */
  modal?: Control;
  /** The bottom right corner of the content. */
  corner: Point;
  /** How far the open menus and drop-downs reach. */
  popupCorner: Point;
}

/** Gives every control that is shown a box. Controls without bounds flow below their earlier siblings. */
export function layOut(root: Control, width: number, height: number): Layout {
  const layout: Layout = { openers: [], corner: SCREEN_ORIGIN, popupCorner: SCREEN_ORIGIN };
  root.box = { x: 0, y: 0, width, height };
  layout.corner = placeChildren(root, layout);
  setOverflow(root, layout.corner);
  return layout;
}

/** Returns the bottom right corner of the space that the control takes up. */
function place(control: Control, slot: Rect, layout: Layout): Point {
  const box = control.fixedBounds ?? slot;
  control.box = box;
  if (control.modal === true) {
    layout.modal = control;
  }
  const own = { x: box.x + box.width, y: box.y + box.height };
  const content = control.children.length > 0 ? placeChildren(control, layout) : own;
  // A tree item's box is its own line, so that a click on its centre doesn't land on a branch.
  const enclosesContent = control.role !== "treeitem";
  if (control.fixedBounds !== undefined && enclosesContent) {
    setOverflow(control, content);
    return own;
  }
  setOverflow(control, own);
  if (enclosesContent) {
    box.height = Math.max(box.height, content.y - box.y);
  }
  return { x: Math.max(own.x, content.x), y: Math.max(own.y, content.y) };
}

function placeChildren(parent: Control, layout: Layout): Point {
  const { box } = parent;
  const shown = parent.children.filter((child) => !isConcealed(child));
  const inFlow = shown.filter((child) => !isPopupContent(child));
  const inset = box.width > 4 * MIN_COLUMN_WIDTH ? INSET : 0;
  const innerWidth = box.width - 2 * inset;
  const fitting = Math.max(1, Math.min(inFlow.length, Math.floor(innerWidth / MIN_COLUMN_WIDTH)));
  const horizontal = HORIZONTAL_ROLES.has(parent.role);
  const columns = horizontal ? fitting : 1;
  const widest = horizontal && parent.role !== "row" ? BAR_ITEM_WIDTH : Infinity;
  const width = Math.max(1, Math.min(widest, Math.floor(innerWidth / columns)));
  // Recycled rows are all in view by definition, so they share whatever height there is.
  const sharing = parent.rows !== undefined && parent.fixedBounds !== undefined ? inFlow.length : 1;
  const height = Math.min(LINE_HEIGHT, Math.floor(box.height / sharing)) || 1;

  const corner = { x: box.x, y: box.y };
  let lineTop = box.y;
  let column = 0;
  for (const child of inFlow) {
    if (column === 0) {
      lineTop = isTreeBranch(child) ? Math.max(corner.y, box.y + box.height) : corner.y;
    }
    const reached = place(child, { x: box.x + inset + column * width, y: lineTop, width, height }, layout);
    corner.x = Math.max(corner.x, reached.x);
    corner.y = Math.max(corner.y, reached.y);
    column = child.fixedBounds === undefined ? (column + 1) % columns : 0;
  }
  if (inFlow.length < shown.length) {
    placePopup(parent, shown.filter(isPopupContent), layout);
  }
  return corner;
}

/** A menu or drop-down floats over the window: beside a submenu's item, and below any other opener. */
function placePopup(opener: Control, items: Control[], layout: Layout): void {
  layout.openers.push(opener);
  const { box } = opener;
  const isSubmenu = opener.role === "menuitem" && opener.parent?.role !== "menubar";
  const { isMenu, root } = opener.window;
  const rightmost = isMenu ? Infinity : Math.max(0, root.box.width - MENU_WIDTH);
  const x = Math.min(isSubmenu ? box.x + box.width : box.x, rightmost);
  let y = isSubmenu ? box.y : box.y + box.height;
  for (const item of items) {
    y = Math.max(y, place(item, { x, y, width: MENU_WIDTH, height: LINE_HEIGHT }, layout).y);
  }
  const reach = layout.popupCorner;
  layout.popupCorner = { x: Math.max(reach.x, x + MENU_WIDTH), y: Math.max(reach.y, y) };
}

function setOverflow(control: Control, content: Point): void {
  const { box, scroll } = control;
  const x = Math.max(0, content.x - (box.x + box.width));
  const y = Math.max(0, content.y - (box.y + box.height));
  if ((x === 0 && y === 0) || !hasArea(box) || control.window.recorded) {
    control.overflow = SCREEN_ORIGIN;
    control.scroll = SCREEN_ORIGIN;
    return;
  }
  control.overflow = { x, y };
  control.scroll = { x: Math.min(scroll.x, x), y: Math.min(scroll.y, y) };
}
