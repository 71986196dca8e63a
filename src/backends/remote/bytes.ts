// Bytes travel as base64, and the pixels of a bitmap are deflated first.

import { promisify } from "node:util";
import { deflateRaw, inflateRawSync } from "node:zlib";
import * as z from "zod";

import type { Bitmap, ClipboardContent } from "../../core/base/backend-data.js";

const MAX_PIXELS = 100_000_000;

/** Higher levels take several times as long, and gain little on a screen's pixels. */
const COMPRESSION = { level: 3 };

export async function packBitmap({ width, height, pixels }: Bitmap): Promise<object> {
  const deflated = await promisify(deflateRaw)(pixels, COMPRESSION);
  return { width, height, deflated: deflated.toString("base64") };
}

export const packedBitmap = z
  .object({ width: z.int().min(1), height: z.int().min(1), deflated: z.string() })
  .refine(({ width, height }) => width * height <= MAX_PIXELS)
  .transform(({ width, height, deflated }): Bitmap => {
    const pixels = inflateRawSync(Buffer.from(deflated, "base64"), { maxOutputLength: width * height * 4 });
    return { width, height, pixels: new Uint8Array(pixels) };
  })
  .refine(({ width, height, pixels }) => pixels.length === width * height * 4);

export function packClipboard({ image, ...content }: ClipboardContent): object {
  return { ...content, image: image && Buffer.from(image).toString("base64") };
}

export const packedClipboard = z.object({
  text: z.string().optional(),
  files: z.array(z.string()).optional(),
  image: z
    .string()
    .transform((base64) => new Uint8Array(Buffer.from(base64, "base64")))
    .optional(),
});
