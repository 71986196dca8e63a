// A Windows Forms control hands its content to the app when it is validated, which happens as the next one is entered.
// So every action enters its control first, as a person's click does.

import type { Outcome } from "../../../core/base/backend-data.js";
import type { NodeAction } from "../../../core/base/backend.js";
import { TargetChangedError } from "../../../core/base/errors.js";
import { NOT_READY, SENT, UNKNOWN } from "../../outcomes.js";
import { TVGN_CARET, TVM_GETNEXTITEM } from "../ffi/common-controls.js";
import * as win from "../ffi/constants.js";
import { user32 } from "../ffi/libraries.js";
import { caretNear, focusNear, moveFocus } from "../focus.js";
import { classOf, hasStyle, type Hwnd, isFormsControl, isVisible, lineageOf, topLevelOf } from "../hwnd.js";
import type { Messenger } from "../messenger.js";
import { kindOfControl } from "./controls.js";
import type { NodeFields } from "./elements.js";
import { BUTTON_KINDS } from "./kinds.js";
import { editOfComboBox } from "./lists.js";

const ENTERING_ACTIONS: ReadonlySet<string> = new Set<NodeAction["type"]>([
  "press",
  "select",
  "expand",
  "setValue",
  "insertText",
]);

/** Performs an action with its control entered. A button is left out, since it is entered as it is pressed. */
export async function whileEntered(
  control: Hwnd | undefined,
  { type }: NodeAction,
  messenger: Messenger,
  perform: () => Outcome | Promise<Outcome>,
): Promise<Outcome> {
  if (control === undefined || !ENTERING_ACTIONS.has(type) || !isFormsControl(control)) {
    return perform();
  }
  const kind = kindOfControl(control);
  // A tree that has no selection selects its first item as it is entered, which a click on another doesn't.
  const wouldSelect = kind === "treeView" && messenger.ask(control, TVM_GETNEXTITEM, TVGN_CARET) === 0;
  const obstacle = BUTTON_KINDS.has(kind) || wouldSelect ? undefined : enter(control, messenger);
  const outcome = obstacle ?? (await perform());
  // A spin box reads its text as it loses the focus, which in the background it never had.
  if (outcome === SENT && kind === "edit" && !hasFocus(control)) {
    messenger.queue(control, win.WM_KILLFOCUS);
  }
  return outcome;
}

/**
 * Makes the control its form's active one, and gives an outcome only if that is still under way. The form acts on
 * the focus messages alone. So a window in the background stays there, and a dialog that validation opens can't hold
 * this thread, as it would inside SetFocus.
 */
function enter(control: Hwnd, messenger: Messenger): Outcome | undefined {
  if (!isUsable(control)) {
    return NOT_READY;
  }
  if (hasFocus(control)) {
    return undefined;
  }
  const isInFront = user32.GetForegroundWindow() === topLevelOf(control);
  const holder = isInFront ? focusNear(control) : null;
  // A combo box would give the real focus to its field.
  const receiver = (kindOfControl(control) === "comboBox" ? editOfComboBox(control) : undefined) ?? control;
  const hasLeft = holder === null || messenger.act(holder, win.WM_KILLFOCUS) === SENT;
  if (!hasLeft || messenger.act(receiver, win.WM_SETFOCUS) !== SENT) {
    // The control before it is still being validated, perhaps with a dialog that says what is wrong.
    return NOT_READY;
  }
  if (believesItHasFocus(receiver, messenger) === false) {
    if (holder !== null) {
      messenger.ask(holder, win.WM_SETFOCUS);
    }
    throw refusedEntry();
  }
  if (!isInFront) {
    messenger.ask(receiver, win.WM_KILLFOCUS);
  } else if (moveFocus(receiver, messenger) === SENT && holder !== null && focusNear(control) === holder) {
    throw refusedEntry();
  }
  // Apps enable and disable their controls as a field is validated.
  return isUsable(control) ? undefined : NOT_READY;
}

function isUsable(control: Hwnd): boolean {
  return isVisible(control) && !lineageOf(control).some((window) => hasStyle(window, win.WS_DISABLED));
}

function refusedEntry(): TargetChangedError {
  return new TargetChangedError(
    "The app keeps the focus in another control, whose content it doesn't accept. Correct that one first.",
  );
}

/** The messages are posted, because Invoke would run the app's handler inside the call, and block its provider. */
export function pressFormsButton(
  button: Hwnd,
  readState: () => Pick<NodeFields, "role" | "checked">,
  messenger: Messenger,
): Outcome {
  const { role, checked } = readState();
  if (role !== "radio") {
    // BM_CLICK would have a push button validate once more. The other kinds ignore the notification.
    const press = (): Outcome =>
      role === "button"
        ? messenger.notifyParent(button, win.BN_CLICKED)
        : messenger.post(button, win.BM_CLICK);
    return enter(button, messenger) ?? press();
  }
  if (checked === true || hasFocus(button)) {
    return messenger.post(button, win.BM_CLICK);
  }
  // A radio button clicks itself as it is entered, so a click on top of that would be a second one.
  return enter(button, messenger) === undefined && readState().checked === true ? SENT : UNKNOWN;
}

function hasFocus(control: Hwnd): boolean {
  const focus = focusNear(control);
  return focus !== null && lineageOf(focus).includes(control);
}

/** The message gets through to the system's control only if the form let it be entered. Not every kind shows that. */
function believesItHasFocus(control: Hwnd, messenger: Messenger): boolean | undefined {
  const kind = kindOfControl(control);
  if (BUTTON_KINDS.has(kind)) {
    return (messenger.ask(control, win.BM_GETSTATE) & win.BST_FOCUS) !== 0;
  }
  // A rich edit shows no text cursor while text is selected.
  return kind === "edit" && !/rich/i.test(classOf(control)) ? caretNear(control) === control : undefined;
}
