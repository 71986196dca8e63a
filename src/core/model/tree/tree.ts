import { normalizeText } from "../../base/text.js";
import type { TreeNode } from "../../base/tree-node.js";
import { type Content, ContentNames } from "./content-names.js";
import { takesNameFromContent } from "./roles.js";
import { positionsOf, walk, type Walk } from "./walk.js";

/** An index over one read of a backend's tree. The nodes must not change while it is in use. */
export class Tree {
  readonly root: TreeNode;
  /** Every node in tree order, the root first. */
  readonly nodes: readonly TreeNode[];
  readonly #walk: Walk;
  readonly #texts = new Map<TreeNode, string>();
  readonly #shownContent = new ContentNames(false);
  readonly #allContent = new ContentNames(true);
  /** Built on first use, since many searches need neither. */
  #positions: ReadonlyMap<TreeNode, number> | undefined;
  #handles: ReadonlyMap<string, TreeNode> | undefined;

  constructor(root: TreeNode) {
    this.root = root;
    this.#walk = walk(root);
    this.nodes = this.#walk.nodes;
  }

  parent(node: TreeNode): TreeNode | undefined {
    const position = this.#walk.parents[this.#positionOf(node)] ?? -1;
    return position === -1 ? undefined : this.nodes[position];
  }

  byHandle(handle: string): TreeNode | undefined {
    this.#handles ??= new Map(this.nodes.map((node) => [node.handle, node]));
    return this.#handles.get(handle);
  }

  /** Whether `node` is `ancestor` or inside it. False for a node of another tree. */
  contains(ancestor: TreeNode, node: TreeNode): boolean {
    const outer = this.#find(ancestor);
    const inner = this.#find(node);
    return outer !== undefined && inner !== undefined && outer <= inner && inner < this.#endOf(outer);
  }

  descendants(node: TreeNode): TreeNode[] {
    const { start, end } = this.span(node);
    return this.nodes.slice(start + 1, end);
  }

  /** Where the node's subtree lies in `nodes`: the node is at `start`, and `end` is just past the rest. */
  span(node: TreeNode): { readonly start: number; readonly end: number } {
    const start = this.#positionOf(node);
    return { start, end: this.#endOf(start) };
  }

  /** Whether the node or one around it is hidden. */
  isHidden(node: TreeNode): boolean {
    return this.#walk.hidden.has(node);
  }

  /** Whether the node or one around it is disabled. */
  isDisabled(node: TreeNode): boolean {
    return this.#walk.disabled.has(node);
  }

  /** The accessible name. Hidden content counts only if the node is hidden too, or if `includeHidden`. */
  name(node: TreeNode, includeHidden = false): string {
    return normalizeText(node.name ?? "") || (this.#content(node, includeHidden)?.text ?? "");
  }

  /** Whether the name comes from the value of a control inside the node, so that errors must not show it. */
  isNamedByValue(node: TreeNode): boolean {
    return normalizeText(node.name ?? "") === "" && this.#content(node, true)?.holdsValue === true;
  }

  /** The name of static text or of a childless button, link or the like; else the text of the children. */
  text(node: TreeNode): string {
    const text = this.#texts.get(node) ?? this.#readText(node);
    if (node.children !== undefined) {
      this.#texts.set(node, text);
    }
    return text;
  }

  #readText(node: TreeNode): string {
    const children = node.children ?? [];
    const showsName = node.role === "text" || (children.length === 0 && takesNameFromContent(node.role));
    const own = showsName ? normalizeText(node.name ?? "") : "";
    if (own !== "" || node.secure) {
      return own;
    }
    const parts = children.map((child) => this.text(child)).filter((text) => text !== "");
    return normalizeText(parts.join(" "));
  }

  #content(node: TreeNode, includeHidden: boolean): Content | undefined {
    if (node.children === undefined || !takesNameFromContent(node.role)) {
      return undefined;
    }
    return (includeHidden || this.isHidden(node) ? this.#allContent : this.#shownContent).of(node);
  }

  #endOf(position: number): number {
    return this.#walk.ends[position] ?? position;
  }

  #find(node: TreeNode): number | undefined {
    return node === this.root ? 0 : (this.#positions ??= positionsOf(this.nodes)).get(node);
  }

  #positionOf(node: TreeNode): number {
    const position = this.#find(node);
    if (position === undefined) {
      throw new RangeError("The node belongs to another read of the tree.");
    }
    return position;
  }
}
