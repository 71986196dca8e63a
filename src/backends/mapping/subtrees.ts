import type { TreeNode } from "../../core/base/tree-node.js";

/** The node with this handle, carrying the `hidden` and `disabled` that it inherits on the way down. */
export function findSubtree(node: TreeNode, handle: string): TreeNode | undefined {
  if (node.handle === handle) {
    return node;
  }
  for (const child of node.children ?? []) {
    const found = findSubtree(child, handle);
    if (found !== undefined) {
      return { ...found, hidden: found.hidden ?? node.hidden, disabled: found.disabled ?? node.disabled };
    }
  }
  return undefined;
}

/** The node with no more than `levels` levels below it. */
export function cutBelow(node: TreeNode, levels: number): TreeNode {
  const children = levels > 0 ? node.children?.map((child) => cutBelow(child, levels - 1)) : undefined;
  return { ...node, children };
}
