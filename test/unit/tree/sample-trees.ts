import fc from "fast-check";
import type { TreeNode } from "../../../src/core/base/tree-node.js";
import { Tree } from "../../../src/core/model/tree/tree.js";

let lastHandle = 0;

/** A node with a fresh handle. A string stands for `{ name }`. */
export function node(
  role: string,
  fields: string | Partial<TreeNode> = {},
  ...children: TreeNode[]
): TreeNode {
  return {
    handle: `h${++lastHandle}`,
    role,
    ...(typeof fields === "string" ? { name: fields } : fields),
    ...(children.length > 0 ? { children } : {}),
  };
}

export function windowOf(...children: TreeNode[]): Tree {
  return new Tree(node("window", {}, ...children));
}

/** `inner` inside this many groups. */
export function nested(levels: number, inner: TreeNode): TreeNode {
  return Array.from({ length: levels }).reduce<TreeNode>((child) => node("group", {}, child), inner);
}

/** Text that is likely to trip up quoting, escaping or normalising. */
export const awkwardText = fc.oneof(
  fc.constantFrom(
    "Save",
    "Save as…",
    "null",
    "1.50",
    "0o17",
    "/a/",
    "/(/",
    "- x",
    "a: b",
    "\ue700",
    "e\u0301",
  ),
  fc.string({
    unit: fc.constantFrom(..."ab1 \n\t\\\"'`:#-[]{}/*&!|>%@,?~\b\u001b\u0085\u200e\u200d🎉"),
    maxLength: 6,
  }),
  fc.string({ unit: "binary", maxLength: 4 }),
);

const ROLES = ["button", "cell", "checkbox", "generic", "group", "heading", "link", "row", "text", "textbox"];

const fields = fc.record(
  {
    name: awkwardText,
    value: awkwardText,
    placeholder: awkwardText,
    url: awkwardText,
    testId: fc.constantFrom("a", "b", "c"),
    checked: fc.constantFrom(true, false, "mixed" as const),
    disabled: fc.boolean(),
    expanded: fc.boolean(),
    level: fc.integer({ min: 1, max: 3 }),
    hidden: fc.constantFrom(false, false, false, true),
    actions: fc.constant(["press"]),
  },
  { requiredKeys: [] },
);

function anyNode(levels: number): fc.Arbitrary<TreeNode> {
  const children = levels === 0 ? fc.constant([]) : fc.array(anyNode(levels - 1), { maxLength: 3 });
  return fc
    .tuple(fc.constantFrom(...ROLES), fields, children)
    .map(([role, own, inside]) => node(role, own, ...inside));
}

export const anyTree = fc
  .array(anyNode(3), { minLength: 1, maxLength: 3 })
  .map((nodes) => windowOf(...nodes));
