// How any process tells an agent cursor from other windows. Titles are withheld without the Screen Recording
// permission, so it is known by an odd size together with an odd opacity.

import type { Rect } from "../../../core/base/geometry.js";

export const CURSOR_SIZE = { width: 613, height: 47 } as const;
export const CURSOR_ALPHA = 0.957;

/** The window server keeps the opacity with less precision. */
const ALPHA_TOLERANCE = 0.004;

export function isCursorWindow({ bounds, alpha }: { bounds: Rect; alpha: number }): boolean {
  const hasSize = bounds.width === CURSOR_SIZE.width && bounds.height === CURSOR_SIZE.height;
  return hasSize && Math.abs(alpha - CURSOR_ALPHA) < ALPHA_TOLERANCE;
}
