import { hasArea, type Point, rebase, type Rect, SCREEN_ORIGIN } from "../../core/base/geometry.js";
import type { TreeNode } from "../../core/base/tree-node.js";
import { tidy } from "./tidy.js";

/** Where the root of a native tree lies. */
export interface Placement<Native> {
  /** The top left corner of the window, in the coordinates of the native tree. */
  origin: Point;
  /**
   * For a subtree: the root's ancestors from the window down. They give the root the role and the inherited
   * states that it has in a read of the whole window. Their children may be left out, at the cost of a macOS
   * list's `scrollPosition`, which comes from the scroll bar beside it.
   */
  ancestors?: readonly Native[];
}

/** What one platform adds to {@link buildTree}. `Context` is what a node needs to know of its ancestors. */
export interface Mapper<Native, Context> {
  /** The node itself, without children. */
  describe(native: Native, context: Context): TreeNode;
  contextWithin(native: Native, node: TreeNode, context: Context): Context;
  childrenOf(native: Native): readonly Native[];
  /** Fills in what only the mapped children can tell. */
  complete(node: TreeNode): TreeNode;
}

interface Visit<Native, Context> {
  native: Native;
  context: Context;
  node: TreeNode;
  children: Visit<Native, Context>[];
}

/** Maps from the root down, then tidies from the leaves up. It doesn't recurse, so any depth is safe. */
export function buildTree<Native, Context>(
  root: Native,
  ancestors: readonly Native[],
  outermost: Context,
  mapper: Mapper<Native, Context>,
): TreeNode {
  const visit = (native: Native, context: Context): Visit<Native, Context> => ({
    native,
    context,
    node: withoutBlanks(mapper.describe(native, context)),
    children: [],
  });

  let rootContext = outermost;
  const inherited: Partial<TreeNode> = {};
  for (const ancestor of ancestors) {
    const { node } = visit(ancestor, rootContext);
    inherited.hidden ??= node.hidden;
    inherited.disabled ??= node.disabled;
    rootContext = mapper.contextWithin(ancestor, node, rootContext);
  }

  const top = visit(root, rootContext);
  const visits = [top];
  for (const parent of visits) {
    const context = mapper.contextWithin(parent.native, parent.node, parent.context);
    for (const native of mapper.childrenOf(parent.native)) {
      const child = visit(native, context);
      parent.children.push(child);
      visits.push(child);
    }
  }

  for (const current of visits.reverse()) {
    if (current.children.length > 0) {
      const children = current.children.map((child) => child.node);
      current.node = withoutBlanks(tidy(mapper.complete({ ...current.node, children })));
    }
  }
  return withoutBlanks({ ...inherited, ...top.node });
}

/** Window-local bounds. An empty rectangle has no meaningful position, so it gives none. */
export function localBounds(frame: Rect | undefined, origin: Point): Rect | undefined {
  return hasArea(frame) ? rebase(frame, SCREEN_ORIGIN, origin) : undefined;
}

/** The first text that holds more than white space. */
export function firstText(...candidates: (string | undefined)[]): string | undefined {
  return candidates.find((text) => text !== undefined && text.trim() !== "");
}

/** The entries that have a value, as the strings that raw selectors compare. */
export function attributeStrings(source: Record<string, string | undefined>): Record<string, string> {
  const attributes: Record<string, string> = {};
  for (const name in source) {
    const value = source[name];
    if (value !== undefined && value !== "") {
      attributes[name] = value;
    }
  }
  return attributes;
}

/** The fields for which `false` or `""` says something that absence doesn't. */
const MEANINGFUL_WHEN_FALSY = new Set(["value", "checked", "pressed", "expanded", "selected"]);

function withoutBlanks(node: TreeNode): TreeNode {
  const kept: Record<string, unknown> = {};
  // This runs for every field of every node, so it avoids the arrays of Object.entries.
  for (const field in node) {
    const value = node[field as keyof TreeNode];
    const isEmpty = value === false || value === "" || (Array.isArray(value) && value.length === 0);
    if (value !== undefined && (!isEmpty || MEANINGFUL_WHEN_FALSY.has(field))) {
      kept[field] = value;
    }
  }
  return kept as unknown as TreeNode;
}
