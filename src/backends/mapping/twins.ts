import { sameRect } from "../../core/base/geometry.js";
import type { TreeNode } from "../../core/base/tree-node.js";

/** A folder may hold a folder of the same name, and a menu an item. These roles never hold their like. */
const NEVER_NESTED = new Set([
  "button",
  "checkbox",
  "combobox",
  "heading",
  "img",
  "link",
  "radio",
  "searchbox",
  "slider",
  "spinbutton",
  "switch",
  "textbox",
]);

/**
 * Folds a control that is nested in its own twin into one, as toolkits wrap a button in a toolbar item or a field
 * in a search box. Otherwise every locator for it would be ambiguous.
 */
export function foldTwin(outer: TreeNode): TreeNode {
  const children = outer.children ?? [];
  const [inner, another] = children.filter((child) => areTwins(outer, child));
  if (inner === undefined || another !== undefined) {
    return outer;
  }
  // Actions go to the handle, so the twin that can do more keeps its own.
  const folded = abilities(inner) > abilities(outer) ? { ...outer, ...inner } : { ...inner, ...outer };
  return {
    ...folded,
    value: folded.secure === true ? undefined : folded.value,
    children: children.flatMap((child) => (child === inner ? (inner.children ?? []) : [child])),
  };
}

function areTwins(outer: TreeNode, inner: TreeNode): boolean {
  if (outer.role !== inner.role || outer.name !== inner.name || inner.hidden === true) {
    return false;
  }
  const samePlace = outer.bounds !== undefined && sameRect(outer.bounds, inner.bounds);
  return NEVER_NESTED.has(outer.role) && (outer.name !== undefined || samePlace);
}

function abilities(node: TreeNode): number {
  return (node.actions?.length ?? 0) + (node.value === undefined ? 0 : 1);
}
