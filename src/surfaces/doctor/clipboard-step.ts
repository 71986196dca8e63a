import { type ClipboardContent, type Computer, errors } from "../../index.js";
import { Verdict, verify } from "./report.js";

const TEXT = "Self-test é ✓";

/** Writes to the clipboard and reads it back. It leaves alone what it couldn't put back. */
export async function tryClipboard({ clipboard }: Computer, signal: AbortSignal): Promise<void> {
  let earlier: ClipboardContent;
  try {
    const forms = Object.entries(await clipboard.read({ signal })).filter(([, value]) => value !== undefined);
    // A write takes one form.
    if (forms.length > 1) {
      throw new Verdict("clipboardInUse");
    }
    earlier = forms.length === 0 ? { text: "" } : Object.fromEntries(forms);
    // The guard refuses to write some text, and it is better to learn that while the text is still there.
    await clipboard.write(earlier, { signal });
  } catch (error) {
    throw error instanceof errors.RefusedError ? new Verdict("clipboardInUse") : error;
  }
  try {
    await clipboard.write({ text: TEXT }, { signal });
    verify((await clipboard.read({ signal })).text === TEXT);
  } finally {
    await clipboard.write(earlier);
  }
}
