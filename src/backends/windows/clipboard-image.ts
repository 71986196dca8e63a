import type { Bitmap } from "../../core/base/backend-data.js";
import { checkPng, leadingPng, rejectImage } from "../png.js";
import { bitmapHeader, readBitmap } from "./capture/gdi.js";
import { screenUser32 } from "./capture/libraries.js";
import { swapRedAndBlue } from "./capture/pixels.js";
import { type Entry, handleOf, isOffered, readBytes } from "./clipboard-access.js";
import * as screen from "./ffi/areas/screen.js";

/** The one format with transparency that apps agree on. */
function pngFormat(): number {
  return screenUser32.RegisterClipboardFormatW("PNG");
}

/** The file as it is and, for apps that know no PNG, a DIB of it on white. */
export async function imageEntries(image: Uint8Array): Promise<Entry[]> {
  const { png, source, size } = await checkPng(image);
  // Many apps take only a DIB whose rows start at the bottom.
  const flattened = source.flip().flatten({ background: "white" }).toColourspace("srgb").ensureAlpha();
  const pixels = await flattened.raw().toBuffer().catch(rejectImage);
  swapRedAndBlue(pixels);
  return [
    [pngFormat(), png],
    [screen.CF_DIB, Buffer.concat([bitmapHeader(size, "bottom"), pixels])],
  ];
}

export function isImageOffered(): boolean {
  return isOffered(pngFormat()) || isOffered(screen.CF_BITMAP);
}

/** A PNG file or else pixels, from the open clipboard. */
export function readImage(): Buffer | Bitmap | undefined {
  const bytes = readBytes(pngFormat());
  const png = bytes && leadingPng(bytes);
  if (png !== undefined) {
    return png;
  }
  // The system makes this format from a DIB of any depth and compression.
  const bitmap = handleOf(screen.CF_BITMAP);
  return bitmap === null ? undefined : readBitmap(bitmap);
}

export async function asPng(image: Buffer | Bitmap): Promise<Buffer> {
  if (Buffer.isBuffer(image)) {
    return image;
  }
  const { width, height, pixels } = image;
  const { default: sharp } = await import("sharp");
  return sharp(pixels, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();
}
