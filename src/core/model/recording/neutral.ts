import type { RecordedTree } from "../../base/recording-format.js";
import type { TreeNode } from "../../base/tree-node.js";
import { Privacy } from "./privacy.js";

/** Only known fields are copied, since a backend may add its own. */
// prettier-ignore
const STATES = [
  "checked", "pressed", "expanded", "level", "disabled", "hidden", "offscreen", "readonly", "multiline", "secure",
  "focused", "modal", "busy", "multiselectable", "isDefault", "shortcut", "rowCount", "rowIndex", "scrollPosition",
  "bounds", "actions",
] as const satisfies readonly (keyof TreeNode)[];

/** Records a window that has no native tree for a mapping to read. */
export function recordNeutralTree(root: TreeNode, values: boolean): RecordedTree {
  return { root: write(root, Privacy.ofRoot(root, values)), vocabulary: ["role", "shortcut"] };
}

function write(node: TreeNode, privacy: Privacy): object {
  const attributes = Object.entries(node.attributes ?? {}).map(([name, text]) => [name, privacy.words(text)]);
  return {
    role: node.role,
    name: privacy.words(node.name),
    value: privacy.value(node.value),
    description: privacy.words(node.description),
    placeholder: privacy.words(node.placeholder),
    testId: node.testId,
    url: privacy.address(node.url),
    selected: privacy.hidesState ? undefined : node.selected,
    ...Object.fromEntries(STATES.map((state) => [state, node[state]])),
    attributes: node.attributes && (Object.fromEntries(attributes) as object),
    children: node.children?.map((child) => write(child, privacy.ofChild(child))),
  };
}
