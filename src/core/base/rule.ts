import { RefusedError } from "./errors.js";

/** One of the guard's rules. */
export interface Rule {
  /** Stable, since callers match on it. */
  id: string;
  /** What the rule covers, as a noun phrase: "a terminal", "a shortcut that locks the screen". */
  covers: string;
}

/** `message` says what was refused and what to do instead. It never holds typed text. */
export function refusal(rule: string, message: string): RefusedError {
  return new RefusedError(`${message} (rule ${rule})`, { rule });
}

/** For a backend to throw, since such content must not even cross the seam. */
export function concealedClipboardError(): RefusedError {
  return refusal(
    "protected.clipboard",
    "The app that filled the clipboard marked it as a secret. Copy or write something else first.",
  );
}
