import { SCREEN_ORIGIN } from "../../../core/base/geometry.js";
import type { RecordedTree } from "../../../core/base/recording-format.js";
import type { TreeNode } from "../../../core/base/tree-node.js";
import type { Privacy } from "../../../core/model/recording/privacy.js";
import { writeTree } from "../../mapping/record-tree.js";
import { outermostContext } from "./context.js";
import { MAPPER } from "./map-tree.js";
import { type AutomationNode, LEGACY_STATES, type Patterns } from "./native-node.js";

const VOCABULARY = ["AriaRole", "ClassName", "FrameworkId", "LocalizedControlType"];

/** The entries of AriaProperties that repeat the value. A semicolon within one is escaped. */
const ARIA_VALUE = /(?<=^|;)value(?:now|text)=(?:\\.|[^;\\])*;?/gs;

/** Writes a window's UI Automation tree in the form that `recording.ts` reads. */
export function recordTree(root: AutomationNode, values: boolean): RecordedTree {
  const context = outermostContext(SCREEN_ORIGIN);
  return { root: writeTree(root, context, MAPPER, values, writeNode), vocabulary: VOCABULARY };
}

function writeNode({ properties, patterns }: AutomationNode, node: TreeNode, privacy: Privacy): object {
  // The mapping leaves a password field unnamed where its Name is the password.
  const name = node.secure === true && node.name === undefined ? undefined : properties.Name;
  const { AriaProperties } = properties;
  return {
    properties: {
      ...properties,
      Name: privacy.words(name),
      LabeledBy: privacy.words(properties.LabeledBy),
      FullDescription: privacy.words(properties.FullDescription),
      HelpText: privacy.words(properties.HelpText),
      ItemStatus: privacy.words(properties.ItemStatus),
      AriaProperties: privacy.showsValue ? AriaProperties : AriaProperties?.replace(ARIA_VALUE, ""),
    },
    patterns: privacy.showsValue ? patterns : redact(patterns, node, privacy),
  };
}

function redact(patterns: Patterns, node: TreeNode, privacy: Privacy): Patterns {
  const { Value, TextRange, LegacyIAccessible: legacy, RangeValue, SelectionItem } = patterns;
  const valueOf = (text: string | undefined): string | undefined =>
    node.role === "link" ? privacy.address(text) : privacy.value(text);
  const hiddenStates = privacy.hidesState ? LEGACY_STATES.selected : 0;
  return {
    ...patterns,
    Value: Value && { ...Value, Value: valueOf(Value.Value) },
    TextRange: TextRange && { GetText: valueOf(TextRange.GetText) },
    RangeValue: RangeValue && { IsReadOnly: RangeValue.IsReadOnly },
    SelectionItem: SelectionItem && (privacy.hidesState ? {} : SelectionItem),
    LegacyIAccessible: legacy && {
      ...legacy,
      Value: valueOf(legacy.Value),
      Description: privacy.words(legacy.Description),
      State: legacy.State && legacy.State & ~hiddenStates,
    },
  };
}
