import type { Bitmap } from "../../../core/base/backend-data.js";
import type { Deadline } from "../../../core/base/backend.js";
import type { Rect } from "../../../core/base/geometry.js";
import { checkRegion } from "../../bitmaps.js";
import { descendantsOf, type Hwnd, isVisible, processOf } from "../hwnd.js";
import { grabScreen } from "./grab.js";
import { copyScreenWithoutCursors } from "./without-cursors.js";

/** Sends no message, so no app can hold it up. */
export async function captureRegion(
  { region, exclude }: { region: Rect; exclude: number[] },
  deadline: Deadline,
): Promise<Bitmap> {
  checkRegion(region);
  if (exclude.length === 0) {
    return copyScreenWithoutCursors(region);
  }
  const excluded = new Set<number | undefined>(exclude);
  const isExcluded = (window: Hwnd): boolean => excluded.has(processOf(window));
  // A UWP frame counts as its app's own. Any other window can hold a child that another process draws.
  const conceals = (window: Hwnd): boolean =>
    isExcluded(window) ||
    descendantsOf(window).some((child) => isExcluded(child) && isVisible(child)) ||
    processOf(window) === undefined;
  const { bitmap } = await grabScreen(
    { region: () => region, conceals },
    performance.now() + deadline.timeout,
  );
  return bitmap;
}
