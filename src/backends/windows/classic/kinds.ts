import * as commctrl from "../ffi/common-controls.js";
import * as win from "../ffi/constants.js";

/** The kinds of control that answer the system's standard messages. */
export type ControlKind =
  | "button"
  | "checkBox"
  | "radioButton"
  | "groupBox"
  | "label"
  | "picture"
  | "edit"
  | "comboBox"
  | "listBox"
  | "listView"
  | "treeView"
  | "tabs"
  | "toolbar"
  | "statusBar"
  | "trackbar"
  | "progressBar"
  | "upDown"
  | "link"
  | "datePicker"
  | "other";

export const BUTTON_KINDS: ReadonlySet<ControlKind> = new Set(["button", "checkBox", "radioButton"]);

const KIND_OF_BUTTON_STYLE = new Map<number, ControlKind>([
  [win.BS_CHECKBOX, "checkBox"],
  [win.BS_AUTOCHECKBOX, "checkBox"],
  [win.BS_3STATE, "checkBox"],
  [win.BS_AUTO3STATE, "checkBox"],
  [win.BS_RADIOBUTTON, "radioButton"],
  [win.BS_AUTORADIOBUTTON, "radioButton"],
  [win.BS_GROUPBOX, "groupBox"],
]);

/** The other static controls are frames, lines and filled rectangles. */
const STATIC_KINDS = new Map<number, ControlKind>([
  [win.SS_LEFT, "label"],
  [win.SS_CENTER, "label"],
  [win.SS_RIGHT, "label"],
  [win.SS_SIMPLE, "label"],
  [win.SS_LEFTNOWORDWRAP, "label"],
  [win.SS_OWNERDRAW, "label"],
  [win.SS_ICON, "picture"],
  [win.SS_BITMAP, "picture"],
  [win.SS_ENHMETAFILE, "picture"],
]);

const CLASS_KINDS = new Map<string, ControlKind>([
  ["edit", "edit"],
  ["combobox", "comboBox"],
  ["listbox", "listBox"],
  ["syslistview32", "listView"],
  ["systreeview32", "treeView"],
  ["systabcontrol32", "tabs"],
  ["toolbarwindow32", "toolbar"],
  ["msctls_statusbar32", "statusBar"],
  ["msctls_trackbar32", "trackbar"],
  ["msctls_progress32", "progressBar"],
  ["msctls_updown32", "upDown"],
  ["syslink", "link"],
  ["sysdatetimepick32", "datePicker"],
]);

const DEFAULT_BUTTON_TYPES = [win.BS_DEFPUSHBUTTON, commctrl.BS_DEFSPLITBUTTON, commctrl.BS_DEFCOMMANDLINK];

export function controlKind(className: string, style: number): ControlKind {
  // Windows Forms wraps the system's class names, as in "WindowsForms10.EDIT.app.0.141b42a".
  const name = className.toLowerCase().replace(/^windowsforms10\.(\w+)\..*$/, "$1");
  if (name === "button") {
    return KIND_OF_BUTTON_STYLE.get(style & win.BS_TYPEMASK) ?? "button";
  }
  if (name === "static") {
    return STATIC_KINDS.get(style & win.SS_TYPEMASK) ?? "other";
  }
  return name.startsWith("richedit") ? "edit" : (CLASS_KINDS.get(name) ?? "other");
}

export function isDefaultButton(style: number): boolean {
  return DEFAULT_BUTTON_TYPES.includes(style & win.BS_TYPEMASK);
}
