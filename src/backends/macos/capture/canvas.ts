// Turns the system's images into a bitmap with one pixel for each point.

import type { Bitmap } from "../../../core/base/backend-data.js";
import { BackendFailedError } from "../../../core/base/errors.js";
import type { Rect } from "../../../core/base/geometry.js";
import { BYTES_PER_PIXEL, rowsOf, type Size } from "../../bitmaps.js";
import * as declared from "../ffi/areas/capture.js";
import { own } from "../ffi/core-foundation.js";
import type { Pointer, ValueOf } from "../ffi/declarations.js";
import { bindLibraries, constantAt } from "../ffi/libraries.js";

const { CoreGraphics } = bindLibraries(declared.FUNCTIONS);

const BLACK = Buffer.from([0, 0, 0, 255]);
const BITS_PER_COMPONENT = 8;
const RGBA = declared.kCGImageAlphaPremultipliedLast | declared.kCGBitmapByteOrder32Big;

export type Canvas = Bitmap & { pixels: Buffer };

export function toCGRect({ x, y, width, height }: Rect): ValueOf<"CGRect"> {
  return { origin: { x, y }, size: { width, height } };
}

/** It starts black, and so stays opaque whatever is drawn on it. */
export function createCanvas({ width, height }: Size): Canvas {
  return { width, height, pixels: Buffer.alloc(width * height * BYTES_PER_PIXEL, BLACK) };
}

/** Scales the image to the area and converts its colours to sRGB. */
export function draw({ width, height, pixels }: Canvas, image: Pointer, area: Rect): void {
  using space = own(CoreGraphics.CGColorSpaceCreateWithName(constantAt("CoreGraphics", "kCGColorSpaceSRGB")));
  const rowBytes = width * BYTES_PER_PIXEL;
  using context =
    space &&
    own(
      CoreGraphics.CGBitmapContextCreate(
        pixels,
        width,
        height,
        BITS_PER_COMPONENT,
        rowBytes,
        space.pointer,
        RGBA,
      ),
    );
  if (context === undefined) {
    throw new BackendFailedError(`macOS could not make a bitmap of ${width} by ${height}.`);
  }
  // A context measures upwards from its last row.
  CoreGraphics.CGContextDrawImage(
    context.pointer,
    toCGRect({ ...area, y: height - area.y - area.height }),
    image,
  );
}

/** Covers every pixel that the area touches. */
export function blank(canvas: Canvas, area: Rect): void {
  const x = Math.floor(area.x);
  const y = Math.floor(area.y);
  const whole = {
    x,
    y,
    width: Math.ceil(area.x + area.width) - x,
    height: Math.ceil(area.y + area.height) - y,
  };
  for (const [start, end] of rowsOf(whole, canvas)) {
    canvas.pixels.fill(BLACK, start * BYTES_PER_PIXEL, end * BYTES_PER_PIXEL);
  }
}
