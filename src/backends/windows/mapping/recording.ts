import { type Point, SCREEN_ORIGIN } from "../../../core/base/geometry.js";
import type { TreeNode } from "../../../core/base/tree-node.js";
import { type RecordedWindow, splitIntoWindows } from "../../mapping/recorded-window.js";
import { invalid, objectAt, readRecordedTree, valuesAt } from "../../mapping/recording-form.js";
import { mapTree } from "./map-tree.js";
import { type AutomationNode, PATTERNS, PROPERTIES, TEXT_RANGE } from "./native-node.js";

/** The class of the element that holds all top-level windows. */
const DESKTOP_CLASS = "#32769";

const RECORDED_PATTERNS = Object.entries({ ...PATTERNS, TextRange: TEXT_RANGE });

/**
 * Checks the `root` of a UI Automation recording and maps it to windows. There is always at least one.
 * @throws InvalidArgumentError for a field of the wrong type, over 50,000 nodes or over 200 levels.
 */
export function mapRecording(root: unknown): RecordedWindow[] {
  const native = readRecordedTree(root, readNode);
  const topLevel = native.properties.ClassName === DESKTOP_CLASS ? (native.children ?? []) : [native];
  return splitIntoWindows(topLevel.map((tree) => mapTree(tree, { origin: SCREEN_ORIGIN })));
}

/** The same for a `root` that is known to be one window, whose top left corner is at `origin`. */
export function mapRecordedWindow(root: unknown, origin: Point): TreeNode {
  return mapTree(readRecordedTree(root, readNode), { origin });
}

function readNode(recorded: Record<string, unknown>, path: string, handle: string): AutomationNode {
  const properties = valuesAt(recorded.properties, `${path}.properties`, PROPERTIES);
  // The rows of a Windows Forms grid give none, and count as Custom. A root without one is some other file.
  if (properties.ControlType === undefined && path === "root") {
    throw invalid(`${path}.properties.ControlType`, "a control type id, such as 50000", undefined);
  }
  const recordedPatterns = objectAt(recorded.patterns ?? {}, `${path}.patterns`);
  const patterns: Record<string, unknown> = {};
  for (const [name, table] of RECORDED_PATTERNS) {
    if (recordedPatterns[name] !== undefined && recordedPatterns[name] !== null) {
      patterns[name] = valuesAt(recordedPatterns[name], `${path}.patterns.${name}`, table);
    }
  }
  return { handle, properties, patterns };
}
