import type { DisplayInfo } from "../../core/base/backend-data.js";
import { type Rect, sameRect } from "../../core/base/geometry.js";
import * as declared from "./ffi/areas/displays.js";
import { itemsOf, own } from "./ffi/core-foundation.js";
import type { ValueOf } from "./ffi/declarations.js";
import { bindLibraries } from "./ffi/libraries.js";
import { decode, slotFor } from "./ffi/memory.js";
import { autoreleasePool, bindClasses } from "./ffi/objc.js";
import { toRect } from "./window-server.js";

const { CoreGraphics } = bindLibraries(declared.FUNCTIONS);
const { NSScreen } = bindClasses(declared.METHODS).AppKit;

const MAX_DISPLAYS = 32;

/** Works on any thread. */
export function mainDisplayBounds(): Rect {
  return toRect(CoreGraphics.CGDisplayBounds(CoreGraphics.CGMainDisplayID()));
}

/** Also those that are asleep. One that mirrors another adds nothing to the desktop. */
export function displayFrames(): { id: number; bounds: Rect }[] {
  const ids = new Uint32Array(MAX_DISPLAYS);
  const count = slotFor("u32");
  CoreGraphics.CGGetOnlineDisplayList(ids.length, Buffer.from(ids.buffer), count);
  return [...ids.subarray(0, decode("u32", count))]
    .filter((id) => CoreGraphics.CGDisplayMirrorsDisplay(id) === 0)
    .map((id) => ({ id, bounds: toRect(CoreGraphics.CGDisplayBounds(id)) }));
}

function scaleOf(display: number): number {
  using mode = own(CoreGraphics.CGDisplayCopyDisplayMode(display));
  return mode === undefined
    ? 1
    : CoreGraphics.CGDisplayModeGetPixelWidth(mode.pointer) /
        CoreGraphics.CGDisplayModeGetWidth(mode.pointer);
}

/** AppKit measures upwards from the bottom of the main display. */
function screenAreas(): { frame: Rect; visible: Rect }[] {
  using pool = autoreleasePool();
  const mainHeight = mainDisplayBounds().height;
  const flip = ({ origin, size }: ValueOf<"CGRect">): Rect => ({
    x: origin.x,
    y: mainHeight - origin.y - size.height,
    ...size,
  });
  return itemsOf(NSScreen["+screens"]()).map((screen) => ({
    frame: flip(NSScreen["-frame"](screen)),
    visible: flip(NSScreen["-visibleFrame"](screen)),
  }));
}

/** For the main thread. AppKit's screens can lag behind a change, so they give only the work areas. */
export function listDisplays(): DisplayInfo[] {
  const main = CoreGraphics.CGMainDisplayID();
  const areas = screenAreas();
  return displayFrames().map(({ id, bounds }) => ({
    id: String(id),
    bounds,
    workArea: areas.find(({ frame }) => sameRect(frame, bounds))?.visible ?? bounds,
    scale: scaleOf(id),
    main: id === main,
  }));
}
