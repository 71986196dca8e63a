import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { mapRecording as mapMacos } from "../../../src/backends/macos/mapping/recording.js";
import { descendants } from "../../../src/backends/mapping/descendants.js";
import { mapRecording as mapWindows } from "../../../src/backends/windows/mapping/recording.js";
import { renderSnapshot } from "../../../src/core/model/tree/snapshot.js";
import { Tree } from "../../../src/core/model/tree/tree.js";
import { hasReference, readReference, referencePath } from "./reference-data.js";

interface Recorded {
  properties?: { ControlType: number; IsEnabled?: boolean; Name?: string };
  patterns?: Record<string, unknown>;
  attributes?: { AXRole: string; AXEnabled?: boolean | number };
  actions?: string[];
  children?: Recorded[];
}

const MAPPINGS = { macos: mapMacos, windows: mapWindows };
const ACTION_PATTERNS = ["Invoke", "Toggle", "SelectionItem", "ExpandCollapse"];
/** Button, CheckBox, ComboBox, Edit, Hyperlink, ListItem, MenuItem, RadioButton, Slider, Spinner, TabItem, TreeItem. */
const CONTROL_TYPES = [50000, 50002, 50003, 50004, 50005, 50007, 50011, 50013, 50015, 50016, 50019, 50024];
/** ScrollBar and Slider. */
const FOLD_THEIR_PARTS = [50014, 50015];
const CONTROL_ROLES = /Button|CheckBox|ComboBox|Disclosure|Item|Link|Row|Slider|TextArea|TextField/;

const recordings = Object.entries(hasReference("recordings") ? MAPPINGS : {}).flatMap(([platform, map]) =>
  readdirSync(referencePath(`recordings/${platform}`)).map((file) => {
    const { root } = readReference<{ root: Recorded }>(`recordings/${platform}/${file}`);
    return { file, root, trees: map(root).map((window) => new Tree(window.root)) };
  }),
);

function isActionable({ properties, patterns = {}, attributes, actions = [] }: Recorded): boolean {
  const isControl =
    CONTROL_TYPES.includes(properties?.ControlType ?? 0) || CONTROL_ROLES.test(attributes?.AXRole ?? "");
  return isControl || ACTION_PATTERNS.some((pattern) => pattern in patterns) || actions.includes("AXPress");
}

function typeOf({ properties, attributes }: Recorded): unknown {
  return properties?.ControlType ?? attributes?.AXRole;
}

describe.skipIf(recordings.length === 0)(
  "recordings of real apps (skipped without the reference data)",
  () => {
    test("each actionable control is kept with a role, or is folded into its twin, scroll bar or slider", () => {
      const lost: string[] = [];
      for (const { file, root, trees } of recordings) {
        // Handles count the recorded nodes in tree order.
        const natives = [root, ...descendants(root)];
        const isKept = (native: Recorded): boolean => {
          const handle = `recorded-${natives.indexOf(native) + 1}`;
          return trees.some((tree) => !["generic", undefined].includes(tree.byHandle(handle)?.role));
        };
        for (const native of natives.filter(isActionable).filter((control) => !isKept(control))) {
          const parent = natives.find((candidate) => candidate.children?.includes(native));
          const isPart = parent && [typeOf(native), ...FOLD_THEIR_PARTS].includes(typeOf(parent));
          if (!isPart || !isKept(parent)) {
            lost.push(`${file}: ${JSON.stringify(native.properties ?? native.attributes)}`);
          }
        }
      }
      expect(lost).toEqual([]);
    });

    test("each of those that is shown has a line and a ref in the snapshot", () => {
      const unprinted: string[] = [];
      let checked = 0;
      for (const { file, root, trees } of recordings) {
        const natives = [root, ...descendants(root)];
        const handles = natives.flatMap((native, index) =>
          isActionable(native) ? `recorded-${index + 1}` : [],
        );
        for (const tree of trees) {
          const snapshot = renderSnapshot(tree, [tree.root], { refOf: ({ handle }) => handle });
          for (const node of tree.nodes.filter(
            (each) => handles.includes(each.handle) && !tree.isHidden(each),
          )) {
            checked += 1;
            if (!snapshot.includes(`[ref=${node.handle}]`)) {
              unprinted.push(`${file}: ${node.role} ${node.name}`);
            }
          }
        }
      }
      expect(checked).toBeGreaterThan(0);
      expect(unprinted).toEqual([]);
    });

    test("no control that is enabled inherits being disabled", () => {
      const wronglyDisabled = recordings.flatMap(({ file, trees }) =>
        trees.flatMap((tree) =>
          tree.nodes
            .filter((node) => node.actions !== undefined && !tree.isHidden(node))
            .filter((node) => node.disabled !== true && tree.isDisabled(node))
            .map((node) => `${file}: ${node.role} ${node.name}`),
        ),
      );
      expect(wronglyDisabled).toEqual([]);
    });

    test("the snapshots, with refs, are at most an eighth of the size of the native trees", () => {
      let nativeBytes = 0;
      let snapshotBytes = 0;
      for (const { root, trees } of recordings) {
        let refs = 0;
        nativeBytes += Buffer.byteLength(JSON.stringify(root));
        for (const tree of trees) {
          snapshotBytes += Buffer.byteLength(
            renderSnapshot(tree, [tree.root], { refOf: () => `e1-${++refs}` }),
          );
        }
      }
      expect(snapshotBytes).toBeGreaterThan(0);
      expect(snapshotBytes).toBeLessThanOrEqual(nativeBytes / 8);
    });
  },
);
