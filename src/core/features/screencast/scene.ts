import type { Bitmap } from "../../base/backend-data.js";
import type { Point, Rect } from "../../base/geometry.js";

export interface Size {
  width: number;
  height: number;
}

/** What one frame shows, in screen coordinates. */
export interface Scene {
  area: Rect;
  /** From back to front. What they don't cover is black. */
  layers: (Point & { bitmap: Bitmap })[];
}

/** The factor that makes something fit, and never enlarges it. */
export function scaleToFit(inner: Size, outer: Size): number {
  return Math.min(1, outer.width / inner.width, outer.height / inner.height);
}

/** Where a point of the screen lies in a video of that size, which has the area in its middle. */
export function placeInVideo(point: Point, area: Rect, video: Size): Point {
  const scale = scaleToFit(area, video);
  return {
    x: Math.floor((video.width - area.width * scale) / 2 + (point.x - area.x) * scale),
    y: Math.floor((video.height - area.height * scale) / 2 + (point.y - area.y) * scale),
  };
}
