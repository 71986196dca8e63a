// Which pixels of a picture of the screen may be shown. Pure, and in screen coordinates.

import type { Bitmap } from "../../../core/base/backend-data.js";
import { rebase, type Rect, SCREEN_ORIGIN } from "../../../core/base/geometry.js";
import { BYTES_PER_PIXEL, rowsOf } from "../../bitmaps.js";

/** What a window does to the picture. */
export interface Layer {
  concealed: boolean;
  /** For a concealed window, wherever it may draw. For any other, wherever nothing shows through it. */
  areas: Rect[];
}

const BLANKED = 0;
export const SHOWN = 1;

/** One byte for each pixel of the region. The layers go from front to back. */
export function maskOf(region: Rect, displays: readonly Rect[], layers: readonly Layer[]): Uint8Array {
  const mask = new Uint8Array(region.width * region.height).fill(BLANKED);
  const wallpaper: Layer = { concealed: false, areas: [...displays] };
  for (const { concealed, areas } of [...layers, wallpaper].reverse()) {
    for (const area of areas) {
      for (const [start, end] of rowsOf(rebase(area, SCREEN_ORIGIN, region), region)) {
        mask.fill(concealed ? BLANKED : SHOWN, start, end);
      }
    }
  }
  return mask;
}

/** Paints the blanked pixels black, in place. */
export function applyMask({ pixels }: Bitmap, mask: Uint8Array): void {
  const black = Buffer.from([0, 0, 0, 255]);
  const bytes = Buffer.from(pixels.buffer, pixels.byteOffset, pixels.length);
  let start = mask.indexOf(BLANKED);
  while (start >= 0) {
    const next = mask.indexOf(SHOWN, start);
    const end = next < 0 ? mask.length : next;
    bytes.fill(black, start * BYTES_PER_PIXEL, end * BYTES_PER_PIXEL);
    start = mask.indexOf(BLANKED, end);
  }
}

/** A frame less its outline, which is translucent, and its corners, which Windows 11 rounds. */
export function solidPartsOf({ x, y, width, height }: Rect, scale: number): Rect[] {
  const outline = Math.ceil(scale);
  const corner = Math.ceil(8 * scale);
  return [
    { x: x + outline, y: y + corner, width: width - 2 * outline, height: height - 2 * corner },
    { x: x + corner, y: y + outline, width: width - 2 * corner, height: height - 2 * outline },
  ];
}
