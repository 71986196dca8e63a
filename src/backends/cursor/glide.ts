import type { Point } from "../../core/base/geometry.js";

const GLIDE_MILLISECONDS = 200;

/** Where a marker is that set out `elapsed` milliseconds ago. It starts fast, since the action doesn't wait for it. */
export function glide(from: Point, to: Point, elapsed: number): Point {
  const left = (1 - Math.min(1, elapsed / GLIDE_MILLISECONDS)) ** 3;
  return { x: Math.round(to.x + (from.x - to.x) * left), y: Math.round(to.y + (from.y - to.y) * left) };
}
