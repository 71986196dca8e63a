import { queryAll } from "../../../src/core/model/selectors/match.js";
import { parseSelector } from "../../../src/core/model/selectors/parse.js";
import type { Selector, Step } from "../../../src/core/model/selectors/selector.js";
import type { TreeNode } from "../../../src/core/base/tree-node.js";
import { Tree } from "../../../src/core/model/tree/tree.js";

let visits = 0;

/** Counts each read of the role, name or children, one of which every look at a node needs. */
class CountingNode implements TreeNode {
  readonly handle = "unused";
  readonly testId = "item";
  readonly description = "Item";
  readonly placeholder = "Item";
  readonly #fields: Omit<TreeNode, "handle">;

  constructor(fields: Omit<TreeNode, "handle">) {
    this.#fields = fields;
  }

  get role(): string {
    visits++;
    return this.#fields.role;
  }

  get name(): string | undefined {
    visits++;
    return this.#fields.name;
  }

  get children(): TreeNode[] | undefined {
    visits++;
    return this.#fields.children;
  }
}

/** Rows inside rows, so that a larger tree is also deeper and searching each scope afresh would show. */
export function nestedRows(size: number): TreeNode {
  const leaves = ["button", "img", "text", "button"].map((role) => new CountingNode({ role, name: "Item" }));
  const rest = size / 5 - 1;
  const rows = [Math.ceil(rest / 2), Math.floor(rest / 2)]
    .filter(Boolean)
    .map((count) => nestedRows(count * 5));
  return new CountingNode({ role: "row", children: [...leaves, ...rows] });
}

const row: Step = { kind: "role", role: "row" };
const button: Step = { kind: "role", role: "button", name: "item" };
const last: Step = { kind: "nth", index: -1 };
const TEXT_KINDS = ["text", "label", "placeholder", "altText", "title", "testId"] as const;

export const SELECTORS: Selector[] = [
  [{ ...row, name: "item" }, button],
  ...TEXT_KINDS.map((kind): Selector => [row, { kind, pattern: /item/i }]),
  parseSelector("row row > button[name^=It]"),
  [row, { kind: "ref", ref: "root" }, { kind: "or", selector: [button] }],
  [row, { kind: "filter", hasText: "item", hasNotText: "other", visible: true }],
  [row, { kind: "filter", has: [row, { kind: "filter", hasNot: [row, button] }] }],
  [row, { kind: "filter", has: [button, { kind: "and", selector: [button, last] }] }],
  [row, { kind: "within", selector: [row, { kind: "within", selector: [button, last] }, last] }],
];

export function search(root: TreeNode, selector: Selector): { matches: number; visits: number } {
  visits = 0;
  const matches = queryAll(new Tree(root), selector, () => root).length;
  return { matches, visits };
}
