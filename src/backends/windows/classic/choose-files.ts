import { win32 as path } from "node:path";
import type { Outcome } from "../../../core/base/backend-data.js";
import { InvalidArgumentError } from "../../../core/base/errors.js";
import { NOT_READY, SENT, UNSUPPORTED } from "../../outcomes.js";
import * as win from "../ffi/constants.js";
import { recogniseFileDialog } from "../file-dialog.js";
import type { Hwnd } from "../hwnd.js";
import type { Messenger } from "../messenger.js";
import { putText } from "./edit.js";

/** Enters the paths in the dialog's name box, and accepts it only once the box is seen to hold them. */
export function chooseFiles(window: Hwnd, paths: readonly string[], messenger: Messenger): Outcome {
  const dialog = recogniseFileDialog(window);
  if (dialog === undefined || paths.length === 0) {
    return UNSUPPORTED;
  }
  // The dialog takes a forward slash for a character that no name may have.
  const files = paths.map((file) => path.normalize(file));
  const entry = files.length === 1 ? files.join("") : files.map((file) => `"${file}"`).join(" ");
  const limit = messenger.ask(dialog.nameBox, win.EM_GETLIMITTEXT);
  if (limit > 0 && entry.length > limit) {
    const advice =
      files.length === 1 ? "Use a shorter path." : "Choose fewer files at a time, or use shorter paths.";
    throw new InvalidArgumentError(
      `The dialog's name box holds ${limit} characters, and this choice takes ${entry.length}. ${advice}`,
    );
  }
  // The modern Save dialog is reported to ignore a name that no keystroke went into, so the last one is typed.
  // Nothing is chosen until the dialog is accepted, which makes all of this safe to do again.
  if (putText(dialog.nameBox, entry.slice(0, -1), "all", messenger) !== SENT) {
    return NOT_READY;
  }
  messenger.ask(dialog.nameBox, win.WM_CHAR, entry.charCodeAt(entry.length - 1));
  if (messenger.text(dialog.nameBox) !== entry) {
    return NOT_READY;
  }
  return messenger.notifyParent(dialog.acceptButton, win.BN_CLICKED);
}
