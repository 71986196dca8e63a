import type { Bitmap, ClipboardContent } from "../../core/base/backend-data.js";
import type { Deadline } from "../../core/base/backend.js";
import { BackendFailedError, InvalidArgumentError } from "../../core/base/errors.js";
import { concealedClipboardError } from "../../core/base/rule.js";
import { screenUser32 } from "./capture/libraries.js";
import { type Entry, isOffered, readBytes, replaceContent, withClipboard } from "./clipboard-access.js";
import { decodeFiles, fileEntries } from "./clipboard-files.js";
import { asPng, imageEntries, isImageOffered, readImage } from "./clipboard-image.js";
import { CF_HDROP } from "./ffi/areas/screen.js";
import { CF_UNICODETEXT } from "./ffi/constants.js";
import { decodeString, encodeString } from "./ffi/memory.js";

/** Password managers put this beside what they copy. */
const CONCEALED_FORMAT = "ExcludeClipboardContentFromMonitorProcessing";

/** What can't be read must not pass for an empty clipboard. */
function rejectForm(form: string): never {
  throw new BackendFailedError(`The clipboard's ${form} can't be read. It is damaged or too large.`);
}

function readText(): ClipboardContent {
  if (isOffered(screenUser32.RegisterClipboardFormatW(CONCEALED_FORMAT))) {
    throw concealedClipboardError();
  }
  return isOffered(CF_UNICODETEXT)
    ? { text: decodeString(readBytes(CF_UNICODETEXT) ?? rejectForm("text")) }
    : {};
}

function readFiles(): string[] {
  const drop = readBytes(CF_HDROP);
  return (drop && decodeFiles(drop)) ?? rejectForm("list of files");
}

function readForms(): { content: ClipboardContent; image?: Buffer | Bitmap } {
  const content = {
    ...readText(),
    ...(isOffered(CF_HDROP) && { files: readFiles() }),
  };
  const image = readImage();
  // A spreadsheet offers a picture of any range beside its text, and may fail to draw a large one.
  if (image === undefined && isImageOffered() && Object.keys(content).length === 0) {
    rejectForm("image");
  }
  return { content, image };
}

export async function readClipboard(
  { textOnly }: { textOnly?: boolean },
  deadline: Deadline,
): Promise<ClipboardContent> {
  const expiry = performance.now() + deadline.timeout;
  if (textOnly === true) {
    return withClipboard(expiry, readText);
  }
  const { content, image } = await withClipboard(expiry, readForms);
  return image === undefined ? content : { ...content, image: await asPng(image) };
}

async function entriesOf({ text = "", files, image }: ClipboardContent): Promise<Entry[]> {
  if (files !== undefined) {
    return fileEntries(files);
  }
  if (image !== undefined) {
    return imageEntries(image);
  }
  if (text.includes("\0")) {
    throw new InvalidArgumentError("Text on the Windows clipboard can't hold a NUL character.");
  }
  return [[CF_UNICODETEXT, encodeString(text)]];
}

export async function writeClipboard(content: ClipboardContent, deadline: Deadline): Promise<void> {
  const expiry = performance.now() + deadline.timeout;
  const entries = await entriesOf(content);
  await withClipboard(expiry, () => replaceContent(entries));
}
