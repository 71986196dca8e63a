// Cells of grids and entries of property grids, which take a value through an editor that opens in their place.

import type { Outcome } from "../../../core/backend-data.js";
import { ActionNotSupportedError, InvalidArgumentError } from "../../../core/errors.js";
import { NOT_READY, SENT, UNKNOWN, UNSUPPORTED } from "../../outcomes.js";
import { kindOfControl } from "../classic/controls.js";
import { putText } from "../classic/edit.js";
import { SELFLAG_TAKESELECTION } from "../ffi/areas/automation-ids.js";
import * as win from "../ffi/constants.js";
import { encodeString } from "../ffi/memory.js";
import { descendantsOf, hasStyle, type Hwnd, isVisible } from "../hwnd.js";
import { type AutomationNode, controlTypeOf, isFromForms, isFromWpf } from "../mapping/native-node.js";
import { lineageOf } from "./elements.js";
import type { Target } from "./target.js";

/** What a text replaces, or where it is added. */
type Place = Parameters<typeof putText>[2];

const EDITOR_CLOSING_TIME = 3_000;

/** In WPF and Windows Forms, invoking such a cell starts or ends its editing. */
export function isCell(native: AutomationNode): boolean {
  const { GridItem, Value } = native.patterns;
  const isOfGrid = GridItem !== undefined && Value !== undefined && !isPropertyEntry(native);
  return isOfGrid && (isFromForms(native) || isFromWpf(native));
}

export function isPropertyEntry(native: AutomationNode): boolean {
  const { SelectionItem, Value } = native.patterns;
  return isFromForms(native) && controlTypeOf(native) === "TreeItem" && !!Value && !SelectionItem;
}

/** The cell that the element is, or lies in. */
export function cellAround(target: Target): Target | undefined {
  return target.closest(isCell);
}

/**
 * The Value pattern of Windows Forms changes the data behind the app's back: it raises neither the events around an
 * edit, in which apps refuse and save changes, nor a property grid's PropertyValueChanged.
 */
export async function fillFormsCell(cell: Target, text: string, where: Place): Promise<Outcome> {
  const before = cell.native.patterns.Value?.Value;
  const isEntry = isPropertyEntry(cell.native);
  const type = controlTypeOf(cell.native) === "ComboBox" ? "ComboBox" : "Edit";
  const editor = (await openEditor(cell, type)) && editWindowNear(cell);
  if (editor === undefined) {
    // Keys would go to the grid, where the first of them selects every row.
    throw new ActionNotSupportedError(
      type === "ComboBox"
        ? "The cell takes only one of its options. Use selectOption()."
        : "The app doesn't let this cell be edited.",
    );
  }
  const { messenger } = cell;
  // A property with a fixed set of values has a read-only editor, which still takes the name of one.
  const outcome =
    isEntry && where === "all" && hasStyle(editor, win.ES_READONLY)
      ? messenger.act(editor, win.WM_SETTEXT, 0, encodeString(text))
      : putText(editor, text, where, messenger);
  if (outcome !== SENT) {
    return outcome;
  }
  const isOver = (await endFormsEdit(cell, editor)) === SENT;
  const wanted = where === "all" ? text : undefined;
  return isOver && (text === "" || !keptItsValue(cell.current(), before, wanted)) ? SENT : UNKNOWN;
}

/**
 * A grid validates a cell only as it is left. Enter would leave the row too, which may not be complete yet, so this
 * steps to another cell of the row and back. A property grid takes its value on such a step too.
 */
async function endFormsEdit(cell: Target, editor: Hwnd | undefined): Promise<Outcome> {
  const { messenger, entry } = cell;
  const isNeighbour = (native: AutomationNode): boolean =>
    (isCell(native) || controlTypeOf(native) === "TreeItem") && native.handle !== cell.native.handle;
  const neighbour = cell.parent?.find(isNeighbour);
  if (!neighbour) {
    const outcome = editor === undefined ? UNKNOWN : messenger.queue(editor, win.WM_KEYDOWN, win.VK_RETURN);
    messenger.awaitQueuedWork(entry.window);
    return outcome;
  }
  const outcome = await select(neighbour);
  if (outcome.delivery === "notSent") {
    throw refusedText();
  }
  return outcome === SENT ? select(cell) : outcome;
}

function select(cell: Target): Promise<Outcome> {
  return cell.set("LegacyIAccessible", "Select", SELFLAG_TAKESELECTION);
}

function refusedText(): InvalidArgumentError {
  return new InvalidArgumentError("The app doesn't accept the value, and is still editing the cell.", {
    delivery: "sent",
  });
}

function keptItsValue(cell: AutomationNode | undefined, before: string | undefined, text?: string): boolean {
  return cell !== undefined && cell.patterns.Value?.Value === before && before !== text;
}

/** A grid has one editor at a time. That of a property grid doesn't tell UI Automation its window. */
function editWindowNear({ entry }: Target): Hwnd | undefined {
  const grid = lineageOf(entry).find(({ nativeWindow }) => nativeWindow !== undefined)?.nativeWindow;
  const windows = grid === undefined ? [] : descendantsOf(grid);
  return windows.find((window) => isVisible(window) && kindOfControl(window) === "edit");
}

/** WPF returns success also where the app cancels the edit, or can't convert the text. */
export async function fillWpfCell(cell: Target, text: string): Promise<Outcome> {
  const before = cell.native.patterns.Value?.Value;
  const showsText = cell.find((native) => controlTypeOf(native) === "Text" && !!native.properties.Name);
  const outcome = await cell.setText("Value", text);
  if (outcome !== SENT) {
    return outcome;
  }
  // An editor enters and leaves the tree only as the cell is next drawn.
  const giveUpAt = performance.now() + Math.min(cell.messenger.millisecondsLeft / 2, EDITOR_CLOSING_TIME);
  do {
    cell.messenger.awaitQueuedWork(cell.entry.window);
    const editor = editorIn(cell, "Edit");
    // The cell of a template column never has a value, and only opens its editor.
    const isTemplate =
      cell.native.patterns.Value?.Value === "" && before === "" && (!!showsText || text !== "");
    if (editor && isTemplate) {
      return (await editor.setText("Value", text)) === SENT ? SENT : UNKNOWN;
    }
    if (!editor) {
      return isTemplate || keptItsValue(cell.native, before, text) ? UNKNOWN : SENT;
    }
  } while (performance.now() < giveUpAt);
  throw refusedText();
}

/** The editable cell that a combo box is, or has to itself. */
export function cellOfComboBox(target: Target): Target | undefined {
  const cell = controlTypeOf(target.native) === "ComboBox" ? cellAround(target) : undefined;
  return cell?.native.patterns.Invoke && (cell.native.children?.length ?? 0) <= 1 ? cell : undefined;
}

/** Invoke alone would leave another row the current one, on which the app's handler may then act. */
export async function pressFormsCell(cell: Target): Promise<Outcome> {
  const outcome = await select(cell);
  return outcome === SENT ? cell.command("Invoke", "Invoke") : outcome;
}

/** Until its cell is edited, a combo box in a grid is only a picture of one. */
export async function expandCell(cell: Target): Promise<Outcome> {
  if (isFromWpf(cell.native) && (await cell.command("Invoke", "Invoke")) !== SENT) {
    return UNSUPPORTED;
  }
  const editor = await openEditor(cell, "ComboBox");
  return editor ? editor.set("ExpandCollapse", "Expand") : NOT_READY;
}

/** Core doesn't know the editor, so it is closed here. Windows Forms takes the choice only when the editing ends. */
export async function chooseInCell(cell: Target, option: Target): Promise<Outcome> {
  const isForms = isFromForms(cell.native);
  const outcome = isForms ? option.chooseByMessage("only") : await option.set("SelectionItem", "Select");
  if (outcome === SENT && isForms) {
    cell.messenger.awaitQueuedWork(cell.entry.window);
    return (await endFormsEdit(cell, undefined)) === SENT ? SENT : UNKNOWN;
  }
  if (outcome === SENT) {
    await option.closest((native) => controlTypeOf(native) === "ComboBox")?.set("ExpandCollapse", "Collapse");
  }
  return outcome;
}

/** A check box in a WPF cell takes no click until the cell is edited. The cell holds the state as a word. */
export function toggleWpfCell(checkBox: Target): Outcome | Promise<Outcome> {
  const cell = cellAround(checkBox);
  const state = cell?.native.patterns.Value?.Value;
  if (!cell || (state !== "True" && state !== "False")) {
    return UNSUPPORTED;
  }
  return fillWpfCell(cell, state === "True" ? "False" : "True");
}

/** Opening an editor changes no data, so it doesn't count as having sent the action. */
async function openEditor(cell: Target, type: "Edit" | "ComboBox"): Promise<Target | undefined> {
  const open = (): Promise<Outcome> =>
    isPropertyEntry(cell.native) ? select(cell) : cell.command("Invoke", "Invoke");
  return editorIn(cell, type) ?? ((await open()) === SENT ? editorIn(cell, type) : undefined);
}

export function editorIn(cell: Target, type: "Edit" | "ComboBox"): Target | undefined {
  const now = cell.reread();
  return now?.find((native) => native !== now.native && controlTypeOf(native) === type);
}
