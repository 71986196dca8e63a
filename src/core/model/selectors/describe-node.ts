import { escapeUnprintable, quote } from "../../base/text.js";
import type { TreeNode } from "../../base/tree-node.js";
import { isField } from "../tree/roles.js";
import type { Tree } from "../tree/tree.js";

/** A control as errors name it, such as `button "Save"`. It never shows a value. */
export function describeNode(tree: Tree, node: TreeNode): string {
  const role = escapeUnprintable(node.role);
  const name = reportableName(tree, node);
  return name === "" ? role : `${role} ${quote(name)}`;
}

/** The node's name, or nothing if it could give away what was typed into a field. */
export function reportableName(tree: Tree, node: TreeNode): string {
  return tree.isNamedByValue(node) || isTextOfField(tree, node) ? "" : tree.name(node);
}

/** Some toolkits repeat a field's value as static text inside it. */
function isTextOfField(tree: Tree, node: TreeNode): boolean {
  if (node.role !== "text") {
    return false;
  }
  for (let outer = tree.parent(node); outer !== undefined; outer = tree.parent(outer)) {
    if (outer.secure || isField(outer.role)) {
      return true;
    }
  }
  return false;
}
