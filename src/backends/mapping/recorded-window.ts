import type { WindowInfo } from "../../core/base/backend-data.js";
import { hasArea, type Point, rebase, type Rect, SCREEN_ORIGIN, union } from "../../core/base/geometry.js";
import type { TreeNode } from "../../core/base/tree-node.js";
import { descendants } from "./descendants.js";

/** One window of a recording. */
export interface RecordedWindow {
  title: string;
  kind: WindowInfo["kind"];
  /** In screen coordinates. Left out when the recording has no geometry. */
  bounds?: Rect;
  /** Has the role `window`, `dialog`, `menu` or `menubar`. */
  root: TreeNode;
}

const KIND_OF_ROLE = new Map<string, WindowInfo["kind"]>([
  ["window", "window"],
  ["dialog", "dialog"],
  ["menu", "menu"],
  ["menubar", "menuBar"],
]);

/**
 * Sorts a recording's top-level trees, mapped in its own coordinates, into windows. Whatever is no window goes
 * into one named `title`, so that the first is always a window or a dialog. Takes the trees over.
 */
export function splitIntoWindows(trees: TreeNode[], title?: string): RecordedWindow[] {
  const windows = trees.filter((tree) => tree.role === "window" || tree.role === "dialog");
  const others = trees.filter((tree) => !KIND_OF_ROLE.has(tree.role));
  const menus = trees.filter((tree) => tree.role === "menu" || tree.role === "menubar");
  if (windows.length === 0 && others.length === 0) {
    return [place(wrap(menus, title))];
  }
  const wrappers = others.length === 0 ? [] : [wrap(others, title)];
  return [...windows, ...wrappers, ...menus].map(place);
}

function wrap(children: TreeNode[], title: string | undefined): TreeNode {
  return {
    handle: "recorded-window",
    role: "window",
    ...(title === undefined ? {} : { name: title }),
    children,
  };
}

/** Finds the window's frame and makes all bounds relative to it. */
function place(root: TreeNode): RecordedWindow {
  const window = { title: root.name ?? "", kind: KIND_OF_ROLE.get(root.role) ?? "window", root };
  const inside = [...descendants(root)];
  // A minimized window has no rectangle of its own, although its controls do.
  const bounds = root.bounds ?? enclosing(root.children ?? []) ?? enclosing(inside);
  if (bounds === undefined) {
    return window;
  }
  const origin = originOfContent(bounds, root.children ?? []);
  for (const node of inside) {
    if (node.bounds !== undefined) {
      node.bounds = rebase(node.bounds, SCREEN_ORIGIN, origin);
    }
  }
  root.bounds = { ...bounds, ...SCREEN_ORIGIN };
  return { ...window, bounds };
}

/** Some recorders write controls relative to their window, which shows when they fit its size but not its place. */
function originOfContent(frame: Rect, children: TreeNode[]): Point {
  const content = enclosing(children);
  const isLocal =
    content !== undefined && !holds(frame, content) && holds({ ...frame, ...SCREEN_ORIGIN }, content);
  return isLocal ? SCREEN_ORIGIN : frame;
}

function holds(outer: Rect, inner: Rect): boolean {
  const fitsAcross = inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width;
  return fitsAcross && inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

function enclosing(nodes: TreeNode[]): Rect | undefined {
  const [first, ...rest] = nodes.map((node) => node.bounds).filter(hasArea);
  return first === undefined ? undefined : rest.reduce(union, first);
}
