// The windows that make up the picture on the screen. Nothing here sends a message.

import { hasArea, type Rect } from "../../../core/base/geometry.js";
import { isCursorWindow } from "../cursor/identity.js";
import { scaleAround } from "../displays.js";
import * as screen from "../ffi/areas/screen.js";
import * as win from "../ffi/constants.js";
import { user32 } from "../ffi/libraries.js";
import { encodeStruct, receiveUint32 } from "../ffi/memory.js";
import { findWindows } from "../find-windows.js";
import { frameOf, hasStyle, type Hwnd, isCloaked, isVisible, rectOf, topLevelWindows } from "../hwnd.js";
import { screenUser32 } from "./libraries.js";
import { type Layer, solidPartsOf } from "./mask.js";

export interface WindowLayer extends Layer {
  window: Hwnd;
  rect: Rect;
}

const WALK_ATTEMPTS = 3;

/** An agent cursor never counts, since it takes no click and shows in no screenshot. */
export function isOnScreen(window: Hwnd): boolean {
  const isShown = isVisible(window) && user32.IsIconic(window) === 0 && !isCloaked(window);
  return isShown && hasArea(rectOf(window)) && !isCursorWindow(window);
}

/**
 * From front to back, or nothing if windows keep changing places. A walk skips some when that happens, so it is
 * checked against EnumWindows, whose list is made at once.
 */
export function windowsOnScreen(): Hwnd[] | undefined {
  for (let attempt = 0; attempt < WALK_ATTEMPTS; attempt++) {
    const walked = new Set(findWindows(null, null));
    if (topLevelWindows().every((window) => walked.has(window) || !isOnScreen(window))) {
      return [...walked].filter(isOnScreen);
    }
  }
  return undefined;
}

function hasExtendedStyle(window: Hwnd, bits: number): boolean {
  return (user32.GetWindowLongW(window, win.GWL_EXSTYLE) & bits) !== 0;
}

/** Even a layered window that claims to be opaque shows what is behind it until it has drawn. */
function mayBeSeeThrough(window: Hwnd): boolean {
  // A window that composes itself can be clear anywhere. Overlays do that, and have no frame.
  const isFramed = hasStyle(window, screen.WS_CAPTION | screen.WS_THICKFRAME);
  const isOverlay = hasExtendedStyle(window, screen.WS_EX_NOREDIRECTIONBITMAP) && !isFramed;
  return isOverlay || hasExtendedStyle(window, win.WS_EX_LAYERED | win.WS_EX_TRANSPARENT);
}

/** Where the window hides whatever lies behind it. */
function solidAreasOf(window: Hwnd): Rect[] {
  const isMaximized = user32.IsZoomed(window) !== 0;
  const shape = screenUser32.GetWindowRgnBox(window, encodeStruct("RECT"));
  // The system itself clips a maximized window to its display.
  const isShaped = shape !== screen.RGN_ERROR && !(isMaximized && shape === screen.SIMPLEREGION);
  // A window can ask to be left out of screenshots, which then show what it covers.
  const affinity = receiveUint32((result) => screenUser32.GetWindowDisplayAffinity(window, result)) ?? 0;
  if (isShaped || affinity !== 0 || mayBeSeeThrough(window)) {
    return [];
  }
  return isMaximized ? [frameOf(window)] : solidPartsOf(frameOf(window), scaleAround(window));
}

/** From front to back, or nothing if there is no telling the order just now. */
export function readStack(conceals: (window: Hwnd) => boolean): WindowLayer[] | undefined {
  return windowsOnScreen()?.map((window) => {
    const concealed = conceals(window);
    // This includes the invisible margin, in which an app with a frame of its own can draw.
    const rect = rectOf(window);
    return { window, rect, concealed, areas: concealed ? [rect] : solidAreasOf(window) };
  });
}
