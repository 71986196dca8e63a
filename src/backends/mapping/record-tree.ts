import type { TreeNode } from "../../core/base/tree-node.js";
import { Privacy } from "../../core/model/recording/privacy.js";
import type { Mapper } from "./build-tree.js";

/** An element with what it maps to before any tidying, which drops the very parts that repeat a value. */
interface Described<Native> extends TreeNode {
  native: Native;
  children: Described<Native>[];
}

/** Writes a native tree for a recording. `writeNode` gives one element without its children. */
export function writeTree<Native extends { children?: Native[] }, Context>(
  root: Native,
  outermost: Context,
  mapper: Pick<Mapper<Native, Context>, "describe" | "contextWithin">,
  values: boolean,
  writeNode: (native: Native, node: TreeNode, privacy: Privacy) => object,
): object {
  function describe(native: Native, context: Context): Described<Native> {
    const node = mapper.describe(native, context);
    const inside = mapper.contextWithin(native, node, context);
    return { ...node, native, children: (native.children ?? []).map((child) => describe(child, inside)) };
  }
  function write(node: Described<Native>, privacy: Privacy): object {
    const children = node.children.map((child) => write(child, privacy.ofChild(child)));
    return { ...writeNode(node.native, node, privacy), ...(children.length > 0 && { children }) };
  }
  const described = describe(root, outermost);
  const written = write(described, Privacy.ofRoot(described, values));
  return JSON.parse(JSON.stringify(written, withFiniteNumber)) as object;
}

/** Some toolkits give an empty rectangle infinite sides, for which JSON has no number. */
function withFiniteNumber(_key: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isFinite(value) ? 0 : value;
}
