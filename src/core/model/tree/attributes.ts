import type { TreeNode } from "../../base/tree-node.js";
import type { Tree } from "./tree.js";

const STRUCTURE: ReadonlySet<string> = new Set<keyof TreeNode>(["handle", "children", "attributes"]);

/** A field of the node, such as `testId`, or else a native attribute, such as `AXSubrole`. */
export function attributeOf(tree: Tree, node: TreeNode, key: string): string | undefined {
  // Backends must not report a password. This holds even if one does, under either name.
  if (node.secure && /value/i.test(key)) {
    return undefined;
  }
  return fieldOf(tree, node, key) ?? nativeAttributeOf(node, key);
}

function fieldOf(tree: Tree, node: TreeNode, key: string): string | undefined {
  if (key === "name") {
    return tree.name(node) || undefined;
  }
  if ((key === "hidden" && tree.isHidden(node)) || (key === "disabled" && tree.isDisabled(node))) {
    return "true";
  }
  if (STRUCTURE.has(key) || !Object.hasOwn(node, key)) {
    return undefined;
  }
  const field = node[key as keyof TreeNode];
  if (field === undefined || typeof field === "string") {
    return field;
  }
  // Spaces let `[actions~=AXPress]` pick one out.
  return key === "actions" ? node.actions?.join(" ") : JSON.stringify(field);
}

function nativeAttributeOf({ attributes }: TreeNode, key: string): string | undefined {
  return attributes !== undefined && Object.hasOwn(attributes, key) ? attributes[key] : undefined;
}
