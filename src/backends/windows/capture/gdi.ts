// Gets pixels out of GDI.

import type { Bitmap } from "../../../core/base/backend-data.js";
import { BackendFailedError } from "../../../core/base/errors.js";
import { intersection, rebase, type Rect, SCREEN_ORIGIN } from "../../../core/base/geometry.js";
import { BYTES_PER_PIXEL, fitsLimit, type Size } from "../../bitmaps.js";
import { listDisplays } from "../displays.js";
import * as screen from "../ffi/areas/screen.js";
import type { Pointer } from "../ffi/declarations.js";
import { kernel32 } from "../ffi/libraries.js";
import { decodeStruct, encodeStruct, sizeOf } from "../ffi/memory.js";
import { gdi32, screenUser32 } from "./libraries.js";
import { swapRedAndBlue } from "./pixels.js";

interface Resource extends Disposable {
  readonly handle: Pointer;
}

function failure(step: string): BackendFailedError {
  return new BackendFailedError(`Windows could not ${step} (error ${kernel32.GetLastError()}).`);
}

function resource(handle: Pointer | null, step: string, release: (handle: Pointer) => number): Resource {
  if (handle === null) {
    throw failure(step);
  }
  return { handle, [Symbol.dispose]: () => void release(handle) };
}

function screenContext(): Resource {
  return resource(screenUser32.GetDC(null), "open the screen", (context) =>
    screenUser32.ReleaseDC(null, context),
  );
}

/** Describes BGRA pixels. */
export function bitmapHeader({ width, height }: Size, firstRow: "top" | "bottom"): Buffer {
  return encodeStruct("BITMAPINFOHEADER", {
    biSize: sizeOf("BITMAPINFOHEADER"),
    biWidth: width,
    biHeight: firstRow === "top" ? -height : height,
    biPlanes: 1,
    biBitCount: 8 * BYTES_PER_PIXEL,
    biCompression: screen.BI_RGB,
    biSizeImage: width * height * BYTES_PER_PIXEL,
  });
}

/** Nothing if the bitmap can't be read or is too large. It must not be selected into a device context. */
export function readBitmap(bitmap: Pointer): Bitmap | undefined {
  using context = screenContext();
  const description = encodeStruct("BITMAPINFOHEADER", { biSize: sizeOf("BITMAPINFOHEADER") });
  if (gdi32.GetDIBits(context.handle, bitmap, 0, 0, null, description, screen.DIB_RGB_COLORS) === 0) {
    return undefined;
  }
  const { biWidth, biHeight } = decodeStruct("BITMAPINFOHEADER", description);
  const size = { width: biWidth, height: Math.abs(biHeight) };
  if (!fitsLimit(size)) {
    return undefined;
  }
  const pixels = Buffer.alloc(size.width * size.height * BYTES_PER_PIXEL);
  const header = bitmapHeader(size, "top");
  if (gdi32.GetDIBits(context.handle, bitmap, 0, size.height, pixels, header, screen.DIB_RGB_COLORS) === 0) {
    return undefined;
  }
  swapRedAndBlue(pixels);
  return { ...size, pixels };
}

/** What `draw` puts on a black canvas, or nothing if it reports a failure. */
export function paint(size: Size, draw: (context: Pointer) => boolean): Bitmap | undefined {
  const header = bitmapHeader(size, "top");
  using canvas = resource(
    gdi32.CreateDIBSection(null, header, screen.DIB_RGB_COLORS, Buffer.alloc(8), null, 0),
    "allocate memory for a screenshot",
    gdi32.DeleteObject,
  );
  using context = resource(gdi32.CreateCompatibleDC(null), "prepare a screenshot", gdi32.DeleteDC);
  const original = gdi32.SelectObject(context.handle, canvas.handle);
  const drawn = draw(context.handle);
  gdi32.GdiFlush();
  gdi32.SelectObject(context.handle, original);
  return drawn ? readBitmap(canvas.handle) : undefined;
}

/** Whatever the screen shows there, of any app. What lies on no display stays black. */
export function copyScreen(region: Rect): Bitmap {
  using source = screenContext();
  const operation = screen.SRCCOPY | screen.CAPTUREBLT;
  const parts = listDisplays().flatMap(({ bounds }) => intersection(bounds, region) ?? []);
  function copyPart(context: Pointer, part: Rect): boolean {
    const { x, y, width, height } = rebase(part, SCREEN_ORIGIN, region);
    return gdi32.BitBlt(context, x, y, width, height, source.handle, part.x, part.y, operation) !== 0;
  }
  const bitmap = paint(region, (context) => parts.every((part) => copyPart(context, part)));
  if (bitmap === undefined) {
    throw new BackendFailedError("Windows could not copy the screen. It may be locked or disconnected.");
  }
  return bitmap;
}
