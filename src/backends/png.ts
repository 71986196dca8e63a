// Images on their way to and from a clipboard.

import type { Sharp } from "sharp";
import { InvalidArgumentError } from "../core/base/errors.js";
import { fitsLimit, type Size, SIZE_LIMIT } from "./bitmaps.js";

/** For a PNG that is written, and for any one format that is read. */
export const MAX_CLIPBOARD_BYTES = 100 * 1024 * 1024;

const PNG_SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
/** A chunk's length, type and checksum. */
const CHUNK_OVERHEAD = 12;

/** The PNG file that the bytes start with, without the padding that clipboard memory may have. */
export function leadingPng(bytes: Buffer): Buffer | undefined {
  if (!bytes.subarray(0, PNG_SIGNATURE.length).equals(PNG_SIGNATURE)) {
    return undefined;
  }
  let offset = PNG_SIGNATURE.length;
  while (offset + CHUNK_OVERHEAD <= bytes.length) {
    const type = bytes.toString("latin1", offset + 4, offset + 8);
    offset += CHUNK_OVERHEAD + bytes.readUInt32BE(offset);
    if (type === "IEND") {
      return bytes.subarray(0, offset);
    }
  }
  return undefined;
}

export function rejectImage(): never {
  throw new InvalidArgumentError("image: expected the bytes of a whole PNG file.");
}

function checkSize({ width, height }: Size): void {
  if (!fitsLimit({ width, height })) {
    throw new InvalidArgumentError(`image: ${width} by ${height} is too large. ${SIZE_LIMIT}`);
  }
}

/** Checks the file's structure and size. Damaged pixels show only when `source` is decoded. */
export async function checkPng(image: Uint8Array): Promise<{ png: Buffer; source: Sharp; size: Size }> {
  if (image.length > MAX_CLIPBOARD_BYTES) {
    throw new InvalidArgumentError("image: is larger than 100 MiB.");
  }
  const png = leadingPng(Buffer.from(image)) ?? rejectImage();
  const { default: sharp } = await import("sharp");
  const source = sharp(png, { limitInputPixels: false });
  const size = await source.metadata().catch(rejectImage);
  checkSize(size);
  return { png, source, size };
}
