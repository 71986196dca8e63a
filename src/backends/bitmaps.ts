// The limits and the layout of a screenshot, on every platform.

import { InvalidArgumentError } from "../core/base/errors.js";
import { hasArea, intersection, type Rect } from "../core/base/geometry.js";

export const BYTES_PER_PIXEL = 4;

/** An 8K display has 33 million, and the host's message has room for twice this limit. */
const MAX_PIXELS = 50_000_000;
const MAX_SIDE = 32_767;

export const SIZE_LIMIT = "The limit is 32,767 pixels a side and 50 million in all.";

export type Size = Pick<Rect, "width" | "height">;

export function fitsLimit({ width, height }: Size): boolean {
  return Math.max(width, height) <= MAX_SIDE && width * height <= MAX_PIXELS;
}

/** Well beyond any desktop, and short of where native coordinates would wrap around. */
const MAX_COORDINATE = 1_000_000;

export function checkRegion(region: Rect): void {
  const { x, y, width, height } = region;
  if (!fitsLimit(region)) {
    throw new InvalidArgumentError(`A screenshot of ${width} by ${height} is too large. ${SIZE_LIMIT}`);
  }
  const isWhole = [x, y, width, height].every(Number.isInteger);
  if (!isWhole || !hasArea(region) || Math.max(Math.abs(x), Math.abs(y)) > MAX_COORDINATE) {
    throw new InvalidArgumentError(
      "A screenshot's region must be one or more whole pixels, within a million of the screen's origin.",
    );
  }
}

/** Where each row of the area starts and ends, counted in pixels, as far as it lies within an image of this size. */
export function* rowsOf(area: Rect, { width, height }: Size): Generator<[start: number, end: number]> {
  const inside = intersection(area, { x: 0, y: 0, width, height });
  if (inside === undefined) {
    return;
  }
  for (let row = inside.y; row < inside.y + inside.height; row++) {
    const start = row * width + inside.x;
    yield [start, start + inside.width];
  }
}
