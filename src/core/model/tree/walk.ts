import { BackendFailedError } from "../../base/errors.js";
import { MAX_NODES, type TreeNode } from "../../base/tree-node.js";

/** A tree laid out flat. The arrays run in tree order, the root first. */
export interface Walk {
  nodes: TreeNode[];
  /** The position of each node's parent, or -1. */
  parents: number[];
  /** The position just past each node's subtree. */
  ends: number[];
  /** These two hold the descendants too. */
  hidden: Set<TreeNode>;
  disabled: Set<TreeNode>;
}

/** A node whose children are being walked. */
interface OpenNode {
  position: number;
  children: readonly TreeNode[];
  next: number;
  isHidden: boolean;
  isDisabled: boolean;
}

export function walk(root: TreeNode): Walk {
  const { nodes, parents, ends, hidden, disabled }: Walk = {
    nodes: [],
    parents: [],
    ends: [],
    hidden: new Set(),
    disabled: new Set(),
  };
  const open: OpenNode[] = [];

  const enter = (node: TreeNode, parent: OpenNode | undefined): void => {
    const position = nodes.length;
    const isHidden = node.hidden === true || parent?.isHidden === true;
    const isDisabled = node.disabled === true || parent?.isDisabled === true;
    nodes.push(node);
    parents.push(parent?.position ?? -1);
    ends.push(position + 1);
    if (isHidden) {
      hidden.add(node);
    }
    if (isDisabled) {
      disabled.add(node);
    }
    if (node.children !== undefined) {
      open.push({ position, children: node.children, next: 0, isHidden, isDisabled });
    }
    // A loop makes the walk endless, and looking for one at every node would double its cost.
    if (nodes.length % MAX_NODES === 0) {
      positionsOf(nodes);
    }
  };

  enter(root, undefined);
  for (let top = open.at(-1); top !== undefined; top = open.at(-1)) {
    const child = top.children[top.next++];
    if (child === undefined) {
      ends[top.position] = nodes.length;
      open.pop();
    } else {
      enter(child, top);
    }
  }
  return { nodes, parents, ends, hidden, disabled };
}

/** Throws if a node is there twice. */
export function positionsOf(nodes: readonly TreeNode[]): Map<TreeNode, number> {
  const positions = new Map<TreeNode, number>();
  nodes.forEach((node, position) => positions.set(node, position));
  if (positions.size < nodes.length) {
    throw new BackendFailedError("The backend reported a tree that holds the same node twice.");
  }
  return positions;
}
