import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { DriverModule } from "../../../src/backends/host/driver.js";
import type { TreeNode } from "../../../src/core/base/tree-node.js";

const manifest = pathToFileURL(createRequire(import.meta.url).resolve("axwright/package.json"));

/** The built drivers without the host process, for what core would never ask of them. */
export const drivers = (await import(new URL("dist/windows-driver.js", manifest).href)) as DriverModule;

export const DEADLINE = { timeout: 10_000 };

export function allNodes(node: TreeNode | undefined): TreeNode[] {
  return node === undefined ? [] : [node, ...(node.children ?? []).flatMap(allNodes)];
}
