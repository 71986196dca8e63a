import type { Outcome } from "../../../core/base/backend-data.js";
import { withPlainNewlines } from "../../mapping/values.js";
import { SENT, UNKNOWN, UNSUPPORTED } from "../../outcomes.js";
import type { ValueOf } from "../ffi/declarations.js";
import { FIELD_ROLES, isConcealed } from "./describe.js";
import type { Entry } from "./elements.js";
import type { Messenger } from "./messenger.js";
import { firstSupported, writeIfSettable } from "./requests.js";
import { wrap } from "./values.js";

type Place = "all" | "start" | "end";

interface Content {
  text: string;
  selection: ValueOf<"CFRange"> | undefined;
}

/** A page shows a value that is written to it, and its script may never learn of it. A password can't be read back. */
function takesOnlyKeys(entry: Entry): boolean {
  return isConcealed(entry) || entry.closest("AXWebArea") !== undefined;
}

function contentOf({ pointer }: Entry, messenger: Messenger): Content {
  using values = messenger.read(pointer, ["AXValue", "AXSelectedTextRange"]);
  return { text: String(values.scalar("AXValue") ?? ""), selection: values.range("AXSelectedTextRange") };
}

function select(
  { pointer }: Entry,
  place: Place,
  { text, selection }: Content,
  messenger: Messenger,
): Outcome {
  const { length } = text;
  const range = { location: place === "end" ? length : 0, length: place === "all" ? length : 0 };
  // AppKit selects all of a field as that gets the focus.
  if (selection?.location === range.location && selection.length === range.length) {
    return SENT;
  }
  return writeIfSettable(pointer, "AXSelectedTextRange", wrap("CFRange", range), messenger);
}

export function selectText(entry: Entry, messenger: Messenger): Outcome {
  return isConcealed(entry) ? UNSUPPORTED : select(entry, "all", contentOf(entry, messenger), messenger);
}

/** Goes through the field's editor, as typing does, so that the app hears of it and can undo it. */
function replaceSelection(
  entry: Entry,
  text: string,
  place: Place,
  before: Content,
  messenger: Messenger,
): Outcome {
  const isSelected = select(entry, place, before, messenger) === SENT;
  return isSelected ? writeIfSettable(entry.pointer, "AXSelectedText", text, messenger) : UNSUPPORTED;
}

export function putText(entry: Entry, text: string, place: Place, messenger: Messenger): Outcome {
  if (!FIELD_ROLES.has(entry.role)) {
    const number = Number(text.trim() || NaN);
    const isNumber = place === "all" && Number.isFinite(number);
    return isNumber ? writeIfSettable(entry.pointer, "AXValue", number, messenger) : UNSUPPORTED;
  }
  if (takesOnlyKeys(entry)) {
    return UNSUPPORTED;
  }
  const before = contentOf(entry, messenger);
  const plain = withPlainNewlines(text);
  const outcome = firstSupported(
    () => replaceSelection(entry, plain, place, before, messenger),
    // Written whole, the rest of the text would lose its styles.
    () => (place === "all" ? writeIfSettable(entry.pointer, "AXValue", plain, messenger) : UNSUPPORTED),
  );
  const changesText = place === "all" ? plain !== before.text : plain !== "";
  return outcome === SENT && changesText && !isSeenToDiffer(entry, before.text, messenger)
    ? UNKNOWN
    : outcome;
}

/** Some apps report success and do nothing. The text is out by now, so a failure here must not pass for `notSent`. */
function isSeenToDiffer(entry: Entry, before: string, messenger: Messenger): boolean {
  try {
    return contentOf(entry, messenger).text !== before;
  } catch {
    return false;
  }
}
