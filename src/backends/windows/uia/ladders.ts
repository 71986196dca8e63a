// For each action, the ways to perform it, best first. The next is tried only if one has sent nothing.

import type { Outcome } from "../../../core/base/backend-data.js";
import type { NodeAction } from "../../../core/base/backend.js";
import { UNSUPPORTED } from "../../outcomes.js";
import * as uia from "../ffi/areas/automation-ids.js";
import { type AutomationNode, controlTypeOf, isFromWpf, pressesOnExpand } from "../mapping/native-node.js";
import { cellAround, cellOfComboBox, editorIn, isCell, isPropertyEntry } from "./cells.js";
import { lineageOf } from "./elements.js";
import { chooseInFormsCell, expandFormsCell, pressFormsCell } from "./forms-cells.js";
import {
  blocksOnInvoke,
  isSelectedByClick,
  isSystemMenuItem,
  opensSomething,
  skipsClickHandler,
} from "./quirks.js";
import { pageIntoView, realize, scroll, scrollItemIntoView } from "./scrolling.js";
import type { Rung, Target } from "./target.js";
import { editRungs, selectDocument } from "./text.js";
import { pressByMessage } from "./windows-forms.js";
import { chooseInWpfCell, expandWpfCell, toggleWpfCell } from "./wpf-cells.js";

/** Their default action, where they have one, is not what a click does. */
const NO_DEFAULT_CLICK = new Set(["ListItem", "DataItem", "TreeItem", "Edit", "Document", "Pane", "Window"]);

const invoke: Rung = (target) => target.command("Invoke", "Invoke");
const toggle: Rung = (target) => target.command("Toggle", "Toggle");
const doDefault: Rung = (target) => target.command("LegacyIAccessible", "DoDefaultAction");
const select: Rung = (target) => target.set("SelectionItem", "Select");
const expand: Rung = (target) =>
  pressesOnExpand(target.native) ? UNSUPPORTED : target.set("ExpandCollapse", "Expand");
const collapse: Rung = (target) => target.set("ExpandCollapse", "Collapse");

const RUNG_OF_NAME: ReadonlyMap<string, Rung> = new Map([
  ["Invoke", invoke],
  ["Toggle", toggle],
  ["Select", select],
  ["Expand", expand],
  ["Collapse", collapse],
  ["DoDefaultAction", doDefault],
]);

export function ladderFor(target: Target, action: NodeAction): Rung[] {
  const byMessage: Rung = () => target.byMessage(action);
  if (isSystemMenuItem(target.native)) {
    return action.type === "collapse" ? [() => target.cancelMenus()] : [];
  }
  switch (action.type) {
    case "press":
      return isInClosedList(target) ? [(option) => choose(option, "only")] : clickRungs(target, byMessage);
    case "select":
      return [
        (option) => choose(option, action.mode),
        ...(isInClosedList(target) ? [] : selectRungs(target.native, action.mode)),
      ];
    case "expand": {
      const cell = cellOfComboBox(target);
      const expandCell = isFromWpf(target.native) ? expandWpfCell : expandFormsCell;
      return cell ? [() => expandCell(cell)] : [expand, byMessage];
    }
    case "collapse":
      // A cell's list belongs to the editor inside it.
      return [
        (control) => collapse((isCell(control.native) && editorIn(control, "ComboBox")) || control),
        byMessage,
      ];
    case "setValue":
    case "insertText":
      return editRungs(target, action);
    case "selectText":
      return [selectDocument, byMessage];
    case "focus":
      return [() => target.field().focus(), byMessage];
    case "blur":
      return [byMessage, () => target.root().focus()];
    case "scroll":
      return [() => scroll(target, action.to), byMessage];
    case "scrollIntoView":
      return [scrollItemIntoView, pageIntoView];
    case "realize":
      return [() => realize(target, action.name)];
    case "native":
      return [RUNG_OF_NAME.get(action.name) ?? []].flat();
    case "chooseFiles":
      return [byMessage];
    case "showMenu":
      // A menu that opens while its app is in the background takes no keys and doesn't close.
      return [];
  }
}

/** An option that is picked while its list is closed often changes the text and tells the app nothing. */
function isInClosedList({ entry }: Target): boolean {
  const comboBox = lineageOf(entry)
    .slice(1)
    .find(({ native }) => controlTypeOf(native) === "ComboBox");
  const state = comboBox?.native.patterns.ExpandCollapse?.ExpandCollapseState;
  return controlTypeOf(entry.native) === "ListItem" && state === uia.ExpandCollapseState_Collapsed;
}

function choose(option: Target, mode: "only" | "add"): Outcome | Promise<Outcome> {
  const cell = controlTypeOf(option.native) === "ListItem" ? cellAround(option) : undefined;
  if (!cell) {
    return option.chooseByMessage(mode);
  }
  return isFromWpf(cell.native) ? chooseInWpfCell(option) : chooseInFormsCell(cell, option);
}

function clickRungs(target: Target, byMessage: Rung): Rung[] {
  const { native } = target;
  if (isFromWpf(native) && controlTypeOf(native) === "CheckBox" && cellAround(target)) {
    return [toggleWpfCell];
  }
  if (target.awaitsCommit || skipsClickHandler(native)) {
    return [];
  }
  if (isCell(native)) {
    // Invoke would edit the cell. But the pointer may miss the text of a link.
    return controlTypeOf(native) === "Hyperlink" ? [pressFormsCell] : [];
  }
  if (isPropertyEntry(native)) {
    return selectRungs(native, "only");
  }
  if (blocksOnInvoke(native)) {
    return [pressByMessage, byMessage];
  }
  return [pressByMessage, (option) => choose(option, "only"), ...pressRungs(native), byMessage];
}

function pressRungs(native: AutomationNode): Rung[] {
  const { patterns } = native;
  const type = controlTypeOf(native);
  const state = patterns.ExpandCollapse?.ExpandCollapseState;
  const isClosed = type === "MenuItem" || state === uia.ExpandCollapseState_Collapsed;
  const hasDefault = patterns.LegacyIAccessible?.DefaultAction && !NO_DEFAULT_CLICK.has(type);
  const rungs = [
    isSelectedByClick(native) && patterns.SelectionItem && select,
    patterns.Invoke && invoke,
    patterns.Toggle && toggle,
    !isSelectedByClick(native) && patterns.SelectionItem && select,
    opensSomething(native) && type !== "TreeItem" && (isClosed ? expand : collapse),
    hasDefault && doDefault,
  ];
  // Where an item can't be selected after all, Invoke is still no click.
  return rungs.filter((rung) => typeof rung === "function").slice(0, rungs[0] ? 1 : undefined);
}

function selectRungs({ patterns }: AutomationNode, mode: "only" | "add"): Rung[] {
  if (patterns.SelectionItem) {
    return [mode === "only" ? select : (target) => target.set("SelectionItem", "AddToSelection")];
  }
  const flags = mode === "only" ? uia.SELFLAG_TAKESELECTION : uia.SELFLAG_ADDSELECTION;
  return patterns.LegacyIAccessible ? [(target) => target.set("LegacyIAccessible", "Select", flags)] : [];
}
