import type { Bitmap } from "../../../core/base/backend-data.js";
import type { Deadline, WindowAddress } from "../../../core/base/backend.js";
import {
  ActionNotSupportedError,
  AppUnresponsiveError,
  TargetClosedError,
} from "../../../core/base/errors.js";
import {
  hasArea,
  intersection,
  rebase,
  type Rect,
  sameRect,
  SCREEN_ORIGIN,
} from "../../../core/base/geometry.js";
import { fitsLimit, SIZE_LIMIT } from "../../bitmaps.js";
import { scaleAround } from "../displays.js";
import * as screen from "../ffi/areas/screen.js";
import * as win from "../ffi/constants.js";
import { user32 } from "../ffi/libraries.js";
import {
  clientAreaOf,
  frameOf,
  type Hwnd,
  isVisible,
  rectOf,
  threadOf,
  topLevelOf,
  windowAt,
} from "../hwnd.js";
import { Messenger, WindowLostError } from "../messenger.js";
import { paint } from "./gdi.js";
import { grabScreen, type Scene } from "./grab.js";
import { screenUser32 } from "./libraries.js";
import { crop, isBlack } from "./pixels.js";
import { isOnScreen } from "./stack.js";

/** How long an app gets to show that it is listening, before it is asked to draw. */
const PROBE_MILLISECONDS = 1000;

interface CapturedWindow {
  window: Hwnd;
  topLevel: Hwnd;
  frame: Rect;
}

/** Throws unless the window can be captured just now. */
function findTarget(address: WindowAddress): CapturedWindow {
  const window = windowAt(address);
  const topLevel = window === undefined ? null : topLevelOf(window);
  if (window === undefined || topLevel === null || !isVisible(window)) {
    throw new TargetClosedError("The window has closed.");
  }
  const frame = frameOf(window);
  if (user32.IsIconic(topLevel) !== 0 || !hasArea(frame)) {
    throw new ActionNotSupportedError("A minimized window has no pixels to capture. Restore it first.");
  }
  if (!fitsLimit(frame)) {
    throw new ActionNotSupportedError(`The window is too large for a screenshot. ${SIZE_LIMIT}`);
  }
  return { window, topLevel, frame };
}

/** PrintWindow has no timeout, and would wait for a hung app for good. */
function isListening(window: Hwnd, deadline: Deadline): boolean {
  try {
    new Messenger({ timeout: Math.min(PROBE_MILLISECONDS, deadline.timeout / 2) }).ask(window, win.WM_NULL);
    return true;
  } catch (error) {
    if (error instanceof AppUnresponsiveError || error instanceof WindowLostError) {
      return false;
    }
    throw error;
  }
}

/** Whether the system enlarges the window, because its app draws at another scale than the display has. */
function isStretched(window: Hwnd): boolean {
  return screenUser32.GetDpiForWindow(window) / screen.USER_DEFAULT_SCREEN_DPI !== scaleAround(window);
}

/** The window as it draws itself, covered or not. Nothing if the result can't be trusted. */
function print({ window, frame }: CapturedWindow): Bitmap | undefined {
  const rect = rectOf(window);
  if (isStretched(window) || !sameRect(intersection(frame, rect), frame)) {
    return undefined;
  }
  const bitmap = paint(
    rect,
    (context) => screenUser32.PrintWindow(window, context, screen.PW_RENDERFULLCONTENT) !== 0,
  );
  // The frame can come out well around content that is missing.
  const content = rebase(intersection(clientAreaOf(window), frame) ?? frame, SCREEN_ORIGIN, rect);
  if (bitmap === undefined || !sameRect(rectOf(window), rect) || isBlack(bitmap, content)) {
    return undefined;
  }
  return crop(bitmap, rebase(frame, SCREEN_ORIGIN, rect));
}

/** What the screen shows of the window. Nothing if that is no pixel at all. */
async function copyFromScreen(address: WindowAddress, expiry: number): Promise<Bitmap | undefined> {
  const { topLevel } = findTarget(address);
  const thread = threadOf(topLevel);
  const scene: Scene = {
    region: () => findTarget(address).frame,
    // The process wouldn't do, since the frames of all UWP apps belong to one.
    conceals: (window) => threadOf(window) !== thread,
    subject: topLevel,
  };
  const { bitmap, isEmpty } = await grabScreen(scene, expiry);
  return isEmpty || !isOnScreen(findTarget(address).topLevel) ? undefined : bitmap;
}

export async function captureWindow(address: WindowAddress, deadline: Deadline): Promise<Bitmap> {
  const expiry = performance.now() + deadline.timeout;
  const listening = isListening(findTarget(address).window, deadline);
  const printed = listening ? print(findTarget(address)) : undefined;
  const bitmap = printed ?? (await copyFromScreen(address, expiry));
  if (bitmap !== undefined) {
    return bitmap;
  }
  if (!listening) {
    throw new AppUnresponsiveError(
      "The app is busy or has hung, and its window isn't in view on the screen.",
    );
  }
  throw new ActionNotSupportedError(
    "This window can be captured only from the screen, where it is covered, see-through or out of view. " +
      "Call bringToFrontForUser() first.",
  );
}
