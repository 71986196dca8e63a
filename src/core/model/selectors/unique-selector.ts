import { textStart } from "../../base/text.js";
import type { TreeNode } from "../../base/tree-node.js";
import type { Tree } from "../tree/tree.js";
import { reportableName } from "./describe-node.js";
import { Query } from "./match.js";
import type { RoleStep, Selector, Step } from "./selector.js";

const MAX_NAME_LENGTH = 80;

/** Each container tried costs a few searches of the tree. */
const MAX_CONTAINERS = 4;

/** A readable selector that picks `node` and nothing else from the tree's root. */
export function uniqueSelector(tree: Tree, node: TreeNode): Selector {
  if (node === tree.root) {
    return [];
  }
  const query = new Query(tree, () => undefined);
  const picksOnly = (selector: Selector, target: TreeNode): boolean => {
    const matches = query.run(selector, [tree.root]);
    return matches.length === 1 && matches[0] === target;
  };

  const steps = stepsFor(tree, node);
  const direct = steps.find((step) => picksOnly([step], node));
  if (direct !== undefined) {
    return [direct];
  }

  for (const container of containersOf(tree, node)) {
    const outer = stepsFor(tree, container).find((step) => picksOnly([step], container));
    const inner = outer && steps.find((step) => picksOnly([outer, step], node));
    if (outer !== undefined && inner !== undefined) {
      return [outer, inner];
    }
  }

  const step = roleStepFor(tree, node);
  return [step, { kind: "nth", index: query.run([step], [tree.root]).indexOf(node) }];
}

/** Steps that may find the node, the most readable first. */
function stepsFor(tree: Tree, node: TreeNode): Step[] {
  const steps: Step[] = node.testId ? [{ kind: "testId", pattern: node.testId }] : [];
  const byRole = roleStepFor(tree, node);
  if (byRole.name === undefined) {
    return [...steps, byRole];
  }
  const named: Step = node.role === "text" ? { kind: "text", pattern: byRole.name } : byRole;
  return [...steps, named, { ...named, exact: true }];
}

/** A step that is sure to find the node, maybe among others. */
function roleStepFor(tree: Tree, node: TreeNode): RoleStep {
  const name = textStart(reportableName(tree, node), MAX_NAME_LENGTH);
  return {
    kind: "role",
    role: node.role,
    ...(name === "" ? {} : { name }),
    ...(tree.isHidden(node) ? { includeHidden: true } : {}),
  };
}

/** The nearest nodes around `node` that a person could recognise. */
function containersOf(tree: Tree, node: TreeNode): TreeNode[] {
  const containers: TreeNode[] = [];
  for (
    let outer = tree.parent(node);
    outer !== undefined && outer !== tree.root;
    outer = tree.parent(outer)
  ) {
    if (outer.testId || outer.name || outer.role !== "generic") {
      containers.push(outer);
    }
  }
  return containers.slice(0, MAX_CONTAINERS);
}
