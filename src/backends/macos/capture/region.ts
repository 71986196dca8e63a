import { isDeepStrictEqual } from "node:util";
import type { Bitmap } from "../../../core/base/backend-data.js";
import type { Deadline } from "../../../core/base/backend.js";
import { TimeoutError } from "../../../core/base/errors.js";
import { intersection, rebase, type Rect, SCREEN_ORIGIN } from "../../../core/base/geometry.js";
import { checkRegion } from "../../bitmaps.js";
import { displayFrames } from "../displays.js";
import { checkScreenRecording } from "../permissions.js";
import { cursorWindows, serverWindows } from "../window-server.js";
import { blank, createCanvas, draw } from "./canvas.js";
import { withFallback } from "./fallback.js";
import { hasScreenshotManager, ShareableContent } from "./screen-capture-kit.js";
import { composeWindows } from "./window-list.js";

interface RegionRequest {
  region: Rect;
  exclude: number[];
}

function framesOf(pids: number[], region: Rect): Rect[] {
  return serverWindows()
    .filter(({ pid }) => pids.includes(pid))
    .flatMap(({ bounds }) => intersection(bounds, region) ?? []);
}

/**
 * A filter can name only the processes that ScreenCaptureKit lists. The windows of any other excluded one are painted
 * over, which holds only if they stood still. If they didn't, or if an agent cursor came too late for the
 * filter, there is no picture.
 */
async function captureDisplays(
  { region, exclude }: RegionRequest,
  timeout: number,
): Promise<Bitmap | undefined> {
  // Naming a window of an excluded app would bring it back into the picture.
  const cursorsToHide = (which: "onScreen" | "all"): number[] =>
    cursorWindows(which)
      .filter(({ pid }) => !exclude.includes(pid))
      .map(({ number }) => number);
  const cursors = cursorsToHide("all");
  using content = await ShareableContent.read(timeout);
  const listed = content.pids();
  const unlisted = exclude.filter((pid) => !listed.includes(pid));
  const frames = framesOf(unlisted, region);
  const canvas = createCanvas(region);
  for (const { id, bounds } of displayFrames()) {
    const part = intersection(bounds, region);
    if (part !== undefined) {
      using image = await content.captureDisplay(id, rebase(part, SCREEN_ORIGIN, bounds), exclude, cursors);
      draw(canvas, image.pointer, rebase(part, SCREEN_ORIGIN, region));
    }
  }
  frames.forEach((frame) => blank(canvas, rebase(frame, SCREEN_ORIGIN, region)));
  const knewEveryCursor = cursorsToHide("onScreen").every((number) => cursors.includes(number));
  return knewEveryCursor && isDeepStrictEqual(frames, framesOf(unlisted, region)) ? canvas : undefined;
}

function composeRegion({ region, exclude }: RegionRequest): Bitmap {
  const permitted = serverWindows().filter(({ pid }) => !exclude.includes(pid));
  return composeWindows(
    permitted.map(({ number }) => number),
    region,
  );
}

/** For the main thread. Both ways leave out the excluded apps, and a step that fails ends the call. */
export async function captureRegion(request: RegionRequest, { timeout }: Deadline): Promise<Bitmap> {
  const expiry = performance.now() + timeout;
  checkRegion(request.region);
  checkScreenRecording();
  if (!hasScreenshotManager()) {
    return composeRegion(request);
  }
  while (performance.now() < expiry) {
    const bitmap = await withFallback(
      () => captureDisplays(request, expiry - performance.now()),
      () => composeRegion(request),
    );
    if (bitmap !== undefined) {
      return bitmap;
    }
  }
  throw new TimeoutError("A window that must be left out of the screenshot kept moving.");
}
