import type { TreeNode } from "../../core/base/tree-node.js";

type Belongs = (child: TreeNode) => boolean;

/** Which children each role keeps. The others would be read as a part of its name or its value. */
const KEEPS = new Map<string, Belongs>([
  ["button", (child) => child.role !== "dialog"],
  ["progressbar", () => false],
  ["slider", (child) => child.role !== "text"],
  ["text", () => false],
  ["textbox", (child) => child.role !== "scrollbar"],
]);

/** Makes what a child holds but doesn't own, such as a button's popover, into that child's next siblings. */
export function liftStrays(node: TreeNode): TreeNode {
  return { ...node, children: node.children?.flatMap(withStraysLifted) };
}

function withStraysLifted(holder: TreeNode): TreeNode[] {
  const belongs = KEEPS.get(holder.role);
  const { children = [], ...bare } = holder;
  if (belongs === undefined || children.every(belongs)) {
    return [holder];
  }
  const kept = children.filter(belongs);
  const strays = children.filter((child) => !belongs(child));
  const lifted = holder.hidden === true ? strays.map((stray) => ({ ...stray, hidden: true })) : strays;
  return [kept.length === 0 ? bare : { ...bare, children: kept }, ...lifted];
}
