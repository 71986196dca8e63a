import type { AccessibilityNode, Attributes } from "../../../src/backends/macos/mapping/native-node.js";
import { descendants } from "../../../src/backends/mapping/descendants.js";
import {
  CONTROL_TYPES,
  type AutomationNode,
  type ControlType,
  type Patterns,
} from "../../../src/backends/windows/mapping/native-node.js";
import type { TreeNode } from "../../../src/core/base/tree-node.js";
import { renderSnapshot } from "../../../src/core/model/tree/snapshot.js";
import { Tree } from "../../../src/core/model/tree/tree.js";

let handles = 0;

/** A UI Automation element. */
export function uia(
  type: ControlType,
  { patterns = {}, ...properties }: AutomationNode["properties"] & { patterns?: Patterns } = {},
  ...children: AutomationNode[]
): AutomationNode {
  handles += 1;
  const ControlType = 50000 + CONTROL_TYPES.indexOf(type);
  return { handle: `uia-${handles}`, properties: { ControlType, ...properties }, patterns, children };
}

/** An Accessibility element. */
export function ax(
  AXRole: string,
  {
    actions,
    related,
    valueSettable,
    ...attributes
  }: Attributes & Pick<AccessibilityNode, "actions" | "related" | "valueSettable"> = {},
  ...children: AccessibilityNode[]
): AccessibilityNode {
  handles += 1;
  return {
    handle: `ax-${handles}`,
    attributes: { AXRole, ...attributes },
    actions,
    related,
    valueSettable,
    children,
  };
}

export function frame(x: number, y: number, width: number, height: number): Attributes {
  return { AXPosition: { x, y }, AXSize: { width, height } };
}

/** The lines of the snapshot of what is inside `root`. */
export function linesIn(root: TreeNode): string[] {
  return renderSnapshot(new Tree(root), root.children ?? []).split("\n");
}

export function withRole(root: TreeNode, role: string): TreeNode[] {
  return [root, ...descendants(root)].filter((node) => node.role === role);
}
