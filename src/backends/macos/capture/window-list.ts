// Screenshots on macOS 13, where ScreenCaptureKit has only streams, and wherever it doesn't answer.

import type { Bitmap } from "../../../core/base/backend-data.js";
import { BackendFailedError } from "../../../core/base/errors.js";
import type { Rect } from "../../../core/base/geometry.js";
import * as declared from "../ffi/areas/capture.js";
import { CoreFoundation, own, Owned } from "../ffi/core-foundation.js";
import type { Pointer } from "../ffi/declarations.js";
import { bindLibraries } from "../ffi/libraries.js";
import { encodePointers } from "../ffi/memory.js";
import { createCanvas, draw, toCGRect } from "./canvas.js";

const { CoreGraphics } = bindLibraries(declared.FUNCTIONS);

/** Apple has withdrawn the call from its SDK, so a later macOS may lack it. */
export function canComposeWindows(): boolean {
  return CoreGraphics.CGWindowListCreateImageFromArray.isAvailable();
}

/** Draws these windows, given from front to back, and no other. So one that opens meanwhile can't show. */
export function composeWindows(numbers: readonly number[], area: Rect): Bitmap {
  const canvas = createCanvas(area);
  if (numbers.length === 0) {
    return canvas;
  }
  // The array holds the numbers themselves in place of objects.
  const values = encodePointers(numbers.map(BigInt));
  using array = new Owned(CoreFoundation.CFArrayCreate(null, values, numbers.length, null) as Pointer);
  using image = own(
    CoreGraphics.CGWindowListCreateImageFromArray(
      toCGRect(area),
      array.pointer,
      declared.kCGWindowImageNominalResolution,
    ),
  );
  if (image === undefined) {
    throw new BackendFailedError("macOS gave no screenshot. The display may be asleep.");
  }
  draw(canvas, image.pointer, { ...area, x: 0, y: 0 });
  return canvas;
}
