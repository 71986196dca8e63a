/** A position, in points on macOS and physical pixels on Windows. The origin is at the top left. */
export interface Point {
  /** Grows to the right. */
  x: number;
  /** Grows downwards. */
  y: number;
}

/** A rectangle, in the units of {@link Point}. */
export interface Rect extends Point {
  /** From `x` to the right edge. */
  width: number;
  /** From `y` to the bottom edge. */
  height: number;
}

export function centerOf(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

export function hasArea(rect: Rect | undefined): rect is Rect {
  return rect !== undefined && rect.width > 0 && rect.height > 0;
}

export function containsPoint(rect: Rect, point: Point): boolean {
  return (
    point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y && point.y < rect.y + rect.height
  );
}

export function sameRect(first: Rect | undefined, second: Rect | undefined): boolean {
  return (
    first?.x === second?.x &&
    first?.y === second?.y &&
    first?.width === second?.width &&
    first?.height === second?.height
  );
}

/** The area that both rectangles cover, if any. */
export function intersection(first: Rect, second: Rect): Rect | undefined {
  const x = Math.max(first.x, second.x);
  const y = Math.max(first.y, second.y);
  const width = Math.min(first.x + first.width, second.x + second.width) - x;
  const height = Math.min(first.y + first.height, second.y + second.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** The smallest rectangle that holds both. */
export function union(first: Rect, second: Rect): Rect {
  const x = Math.min(first.x, second.x);
  const y = Math.min(first.y, second.y);
  const width = Math.max(first.x + first.width, second.x + second.width) - x;
  const height = Math.max(first.y + first.height, second.y + second.height) - y;
  return { x, y, width, height };
}

/** Converts from coordinates relative to `from` into coordinates relative to `to`. */
export function rebase<Shape extends Point>(shape: Shape, from: Point, to: Point): Shape {
  return { ...shape, x: shape.x + from.x - to.x, y: shape.y + from.y - to.y };
}

export const SCREEN_ORIGIN: Point = { x: 0, y: 0 };
