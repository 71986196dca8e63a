import { pathToFileURL } from "node:url";
import type { ClipboardContent } from "../../core/base/backend-data.js";
import type { Deadline } from "../../core/base/backend.js";
import { BackendFailedError, InvalidArgumentError, TimeoutError } from "../../core/base/errors.js";
import { fitsLimit } from "../bitmaps.js";
import { checkPng, leadingPng, rejectImage } from "../png.js";
import { type Item, type PasteboardReader, readPasteboard, replacePasteboard } from "./pasteboard.js";

/** What can't be read must not pass for an empty clipboard. */
function rejectForm(form: string): never {
  throw new BackendFailedError(
    `The clipboard's ${form} can't be read. It is damaged or too large, or macOS keeps this app from pasting.`,
  );
}

function readText(reader: PasteboardReader): ClipboardContent {
  return reader.offers("String") ? { text: reader.text() ?? rejectForm("text") } : {};
}

function readForms(reader: PasteboardReader): {
  content: ClipboardContent;
  hasImage: boolean;
  png?: Buffer;
  tiff?: Buffer;
} {
  const files = reader.offers("FileURL") ? reader.paths() : [];
  const bytes = reader.bytes("PNG");
  const png = bytes && leadingPng(bytes);
  return {
    content: { ...readText(reader), ...(files.length > 0 && { files }) },
    hasImage: reader.offers("PNG") || reader.offers("TIFF"),
    png,
    tiff: png === undefined ? reader.bytes("TIFF") : undefined,
  };
}

async function pngOfTiff(tiff: Buffer): Promise<Buffer | undefined> {
  const { default: sharp } = await import("sharp");
  try {
    const source = sharp(tiff, { failOn: "error" });
    return fitsLimit(await source.metadata()) ? await source.png().toBuffer() : undefined;
  } catch {
    return undefined;
  }
}

export async function readClipboard({ textOnly }: { textOnly?: boolean }): Promise<ClipboardContent> {
  if (textOnly === true) {
    return readPasteboard(readText);
  }
  const { content, hasImage, png, tiff } = readPasteboard(readForms);
  const image = png ?? (tiff && (await pngOfTiff(tiff)));
  if (image !== undefined) {
    return { ...content, image };
  }
  // A spreadsheet offers a picture of any range beside its text, and may fail to draw a large one.
  return hasImage && Object.keys(content).length === 0 ? rejectForm("image") : content;
}

async function itemsFor({ text = "", files, image }: ClipboardContent): Promise<Item[]> {
  if (files !== undefined) {
    if (files.length === 0 || files.some((file) => file.includes("\0"))) {
      throw new InvalidArgumentError("files: expected one or more paths, with no NUL character in them.");
    }
    return files.map((file) => ["FileURL", Buffer.from(pathToFileURL(file).href)]);
  }
  if (image !== undefined) {
    const { png, source } = await checkPng(image);
    await source.raw().toBuffer().catch(rejectImage);
    return [["PNG", png]];
  }
  return [["String", Buffer.from(text)]];
}

export async function writeClipboard(content: ClipboardContent, { timeout }: Deadline): Promise<void> {
  const expiry = performance.now() + timeout;
  const items = await itemsFor(content);
  if (performance.now() >= expiry) {
    throw new TimeoutError("The time ran out before the clipboard could be written.", {
      delivery: "notSent",
    });
  }
  replacePasteboard(items);
}
