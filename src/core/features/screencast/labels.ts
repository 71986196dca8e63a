import type { Bitmap } from "../../base/backend-data.js";
import type { Size } from "./scene.js";

const MARKUP: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const BACKGROUND = { r: 24, g: 24, b: 27, alpha: 1 };

/** At this resolution a point is a pixel. */
const DOTS_PER_INCH = 72;

/** In font sizes. Narrower lines would make a tower of a long text. */
const MIN_LINE_LENGTH = 8;

export interface Line {
  text: string;
  fontSize: number;
}

/** Draws white text on a dark card, which wraps and then shrinks to fit into `room`. */
export async function drawLabel(lines: readonly Line[], room: Size): Promise<Bitmap> {
  const { default: sharp } = await import("sharp");
  const fontSize = Math.max(...lines.map((line) => line.fontSize));
  const padding = Math.ceil(fontSize / 2);
  const markup = lines.map(
    (line) => `<span foreground="white" font="sans ${line.fontSize}">${asMarkup(line.text)}</span>`,
  );
  const text = {
    text: markup.join("\n"),
    width: Math.max(room.width - 2 * padding, MIN_LINE_LENGTH * fontSize),
    dpi: DOTS_PER_INCH,
    align: "centre",
    wrap: "word-char",
    rgba: true,
  } as const;
  const card = await sharp({ text })
    .flatten({ background: BACKGROUND })
    .extend({ top: padding, bottom: padding, left: padding, right: padding, background: BACKGROUND })
    .png()
    .toBuffer();
  const { data, info } = await sharp(card)
    .resize({ ...room, fit: "inside", withoutEnlargement: true })
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, pixels: data };
}

function asMarkup(text: string): string {
  const printable = text.replace(/[\s\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]+/gu, " ");
  return printable.replace(/[&<>]/g, (character) => MARKUP[character] ?? "");
}
