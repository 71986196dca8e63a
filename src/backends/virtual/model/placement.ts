import type { Point, Rect } from "../../../core/base/geometry.js";
import { LINE_HEIGHT, MENU_WIDTH } from "./layout.js";
import type { WindowModel } from "./window.js";

const WINDOW_SIZE = { width: 800, height: 600 };
const SHEET_SIZE = { width: 400, height: 160 };
const CASCADE_STEP = 24;
const CASCADE_LENGTH = 8;

/** Where a window without bounds opens, before it grows to fit its content. */
export function firstFrame({ kind, owner, serial, app }: WindowModel): Rect {
  const { bounds, workArea } = app.world.mainDisplay;
  if (kind === "menuBar") {
    return { ...bounds, height: LINE_HEIGHT };
  }
  if (owner === undefined) {
    const offset = CASCADE_STEP * (1 + (serial % CASCADE_LENGTH));
    return { x: workArea.x + offset, y: workArea.y + offset, ...WINDOW_SIZE };
  }
  const { x, y, width } = owner.bounds;
  if (kind === "menu") {
    return menuFrame({ x: x + CASCADE_STEP, y: y + CASCADE_STEP });
  }
  return { x: x + Math.round((width - SHEET_SIZE.width) / 2), y: y + CASCADE_STEP, ...SHEET_SIZE };
}

export function menuFrame(corner: Point): Rect {
  return { x: corner.x, y: corner.y, width: MENU_WIDTH, height: LINE_HEIGHT };
}
