// Pure work on bitmaps.

import type { Bitmap } from "../../../core/base/backend-data.js";
import type { Rect } from "../../../core/base/geometry.js";
import { BYTES_PER_PIXEL, rowsOf } from "../../bitmaps.js";

/** Turns BGRA into RGBA or back, in place. Most drawing leaves the fourth byte undefined, so it is made opaque. */
export function swapRedAndBlue(pixels: Uint8Array): void {
  for (let offset = 0; offset < pixels.length; offset += BYTES_PER_PIXEL) {
    const first = pixels[offset] ?? 0;
    pixels[offset] = pixels[offset + 2] ?? 0;
    pixels[offset + 2] = first;
    pixels[offset + 3] = 255;
  }
}

/** Also true of an area with no pixels. */
export function isBlack(bitmap: Bitmap, area: Rect): boolean {
  const { pixels } = bitmap;
  for (const [start, end] of rowsOf(area, bitmap)) {
    for (let offset = start * BYTES_PER_PIXEL; offset < end * BYTES_PER_PIXEL; offset += BYTES_PER_PIXEL) {
      if (pixels[offset] !== 0 || pixels[offset + 1] !== 0 || pixels[offset + 2] !== 0) {
        return false;
      }
    }
  }
  return true;
}

/** The area must lie within the bitmap. */
export function crop(bitmap: Bitmap, area: Rect): Bitmap {
  const rows = [...rowsOf(area, bitmap)].map(([start, end]) =>
    bitmap.pixels.subarray(start * BYTES_PER_PIXEL, end * BYTES_PER_PIXEL),
  );
  return { width: area.width, height: area.height, pixels: Buffer.concat(rows) };
}
