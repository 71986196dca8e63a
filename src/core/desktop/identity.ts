import type { TreeNode } from "../base/tree-node.js";
import type { DesktopCall } from "./desktop.js";
import { readPart, revealMenus } from "./reading.js";
import { Control, View } from "./view.js";

/** The roles that lists reuse for other content as they scroll. */
const ROW_ROLES = new Set(["row", "listitem", "option", "treeitem"]);

/** What these hold is a row, whatever its role. */
const LIST_ROLES = new Set(["list", "listbox"]);

/** Their labels are the same in every row, so they don't tell one row from another. */
const COMMAND_ROLES = new Set(["button", "checkbox", "switch", "radio"]);

/** Every control in a row needs the row's print, which holds for one read. */
const rowPrints = new WeakMap<View, Map<TreeNode, string>>();

type Rows = readonly TreeNode[];

const NO_ROWS: Rows = [];

/** A snapshot asks for the rows of every control, so they are found in one pass over the read. */
const rowsOfViews = new WeakMap<View, ReadonlyMap<TreeNode, Rows>>();

/** The list rows that are or hold the control, innermost first. */
export function rowsAround({ view, node }: Control): Rows {
  let rows = rowsOfViews.get(view);
  if (!rows) {
    rows = findRows(view);
    rowsOfViews.set(view, rows);
  }
  return rows.get(node) ?? NO_ROWS;
}

/** Has an entry only for the nodes that lie in a row. */
function findRows({ parts }: View): Map<TreeNode, Rows> {
  const found = new Map<TreeNode, Rows>();
  const roots = parts.map((part) => part.root);
  const visit = (node: TreeNode, outer: Rows, isInList: boolean): void => {
    const rows = isInList || ROW_ROLES.has(node.role) ? [node, ...outer] : outer;
    if (rows.length > 0) {
      found.set(node, rows);
    }
    // A popup hangs under its window's root, but lies in none of that window's rows.
    for (const child of node.children ?? []) {
      if (!roots.includes(child)) {
        visit(child, rows, LIST_ROLES.has(node.role));
      }
    }
  };
  for (const root of roots) {
    visit(root, NO_ROWS, false);
  }
  return found;
}

/** The smallest subtree from which the control's fingerprint can be taken. */
export function anchorOf(control: Control, rows = rowsAround(control)): TreeNode {
  const outermost = rows.at(-1);
  if (!outermost || ROW_ROLES.has(outermost.role)) {
    return outermost ?? control.node;
  }
  return control.view.tree.parent(outermost) ?? outermost;
}

/**
 * What a control must still show to count as the same one. It takes in the rows around it, since the Delete button
 * of a recycled row looks as it did but deletes something else.
 */
export function fingerprintOf(control: Control, rows = rowsAround(control)): string {
  const { node, view } = control;
  let fingerprint = `${node.role}\n${rows[0] === node ? "" : control.name}`;
  for (const row of rows) {
    const prints = rowPrints.get(view) ?? new Map<TreeNode, string>();
    const print = prints.get(row) ?? printRow(row);
    rowPrints.set(view, prints.set(row, print));
    fingerprint += `\n${print}`;
  }
  return fingerprint;
}

/** Leaves out the rows inside, as a tree item that is expanded is still the same item. */
function printRow(row: TreeNode): string {
  const texts: string[] = [];
  const commands: string[] = [];
  let firstValue: string | undefined;
  const visit = (node: TreeNode, isInCommand: boolean): void => {
    const isCommand = isInCommand || COMMAND_ROLES.has(node.role);
    const isField = node.value !== undefined && !node.readonly;
    const text = [node.name, isField ? undefined : node.value].filter(Boolean).join(" ");
    if (text !== "") {
      (isCommand || isField ? commands : texts).push(text);
    }
    if (isField) {
      firstValue ??= node.value;
      return;
    }
    for (const child of node.children ?? []) {
      if (!ROW_ROLES.has(child.role)) {
        visit(child, isCommand);
      }
    }
  };
  visit(row, false);
  // A field counts only in a row that has no text, so that filling one doesn't spoil the refs beside it.
  return [row.rowIndex, ...commands, ...(texts.length > 0 ? texts : [firstValue])].join("\n");
}

/** The control as it is now, unless it has gone or shows something else. */
export async function readSame(call: DesktopCall, control: Control): Promise<Control | undefined> {
  const { revealsMenus } = control.view;
  const part = await readPart(call, control.window, { handle: anchorOf(control).handle });
  if (!part) {
    return undefined;
  }
  const view = View.beside([revealsMenus ? { ...part, root: revealMenus(part.root) } : part], revealsMenus);
  const node = view.tree.byHandle(control.node.handle);
  const now = node && new Control(view, node);
  return now && fingerprintOf(now) === fingerprintOf(control) ? now : undefined;
}
