import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { TreeNode } from "../../../src/core/base/tree-node.js";
import { diffSnapshots } from "../../../src/core/model/tree/snapshot-diff.js";
import { renderSnapshot, type SnapshotOptions } from "../../../src/core/model/tree/snapshot.js";
import { normalizeText } from "../../../src/core/base/text.js";
import { yamlKey } from "../../../src/core/model/tree/yaml-quoting.js";
import { node, windowOf } from "./sample-trees.js";

function linesOf(roots: TreeNode[], options?: SnapshotOptions): string[] {
  return renderSnapshot(windowOf(...roots), roots, options).split("\n");
}

describe("renderSnapshot", () => {
  it.each([
    [node("button", "key: it's"), `- 'button "key: it''s"'`],
    [node("button", "x".repeat(901)), "- button"],
    [node("button", "Save", node("text", "Save")), '- button "Save"'],
    [node("button", "Close", node("text", "X")), '- button "Close": X'],
    [node("textbox", { value: "42" }), '- textbox: "42"'],
    [node("textbox", { value: "one\ntwo" }, node("text", "one two")), "- textbox: one two"],
    [node("textbox", { secure: true, value: "hunter2" }, node("text", "hunter2")), "- textbox"],
    [node("text", "No"), '- text: "No"'],
    [node("text", "\u001b[2J"), String.raw`- text: "\x1b[2J"`],
    [node("heading", { level: 2, disabled: true, selected: true }), "- heading [level=2]"],
    [
      node("treeitem", { selected: true, expanded: true, checked: "mixed" }),
      "- treeitem [checked=mixed] [expanded] [selected]",
    ],
  ])("prints case %# as Playwright does", (root, expected) => {
    expect(linesOf([root])).toEqual([expected]);
  });

  it("quotes every key that needs it, whatever the role and the name", () => {
    const character = fc.integer({ min: 0, max: 0xa0 }).map((code) => String.fromCharCode(code));
    const role = fc.constantFrom("button", "@odd", "odd: role");
    const property = fc.property(role, character, (role, character) => {
      const name = `a ${character} b`;
      const key = `${role} ${JSON.stringify(normalizeText(name))}`;
      expect(linesOf([node(role, name)])).toEqual([`- ${yamlKey(key)}`]);
    });
    fc.assert(property, { seed: 3, numRuns: 3000 });
  });

  it("prints placeholders and link targets as properties", () => {
    const field = node("textbox", { name: "To", placeholder: "Name", value: "Ada" });
    expect(linesOf([field, node("link", { url: "data:text/plain,abc" })])).toEqual([
      '- textbox "To":',
      "  - /placeholder: Name",
      "  - text: Ada",
      "- link:",
      "  - /url: data:text/plain,…",
    ]);
  });

  it("merges text across generic containers and hidden controls", () => {
    const roots = [
      node("text", "a"),
      node("button", { hidden: true }),
      node("generic", "Pane", node("text", "b")),
    ];
    expect(linesOf(roots)).toEqual(["- text: a b"]);
  });

  it("prints nothing for a root inside a hidden container", () => {
    const item = node("menuitem", "Open");
    expect(renderSnapshot(windowOf(node("menu", { hidden: true }, item)), [item], {})).toBe("");
  });

  it("stops at the depth, and asks for refs only of what it prints", () => {
    let refs = 0;
    const list = node(
      "list",
      {},
      node("listitem", {}, node("text", "a")),
      node("listitem", {}, node("button")),
    );
    expect(linesOf([list], { depth: 1, refOf: () => `e${++refs}` })).toEqual([
      "- list [ref=e1]:",
      "  - listitem [ref=e2]: a",
      "  - listitem [ref=e3]",
    ]);
    expect(refs).toBe(3);
  });

  it("keeps a generic container with a name or an action when there are refs", () => {
    const roots = [
      node("generic", "Pane"),
      node("generic", { actions: ["press"] }),
      node("generic", {}, node("button", { pressed: true })),
    ];
    expect(linesOf(roots, { refOf: () => "e1" })).toEqual([
      '- generic "Pane" [ref=e1]',
      "- generic [ref=e1]",
      "- button [pressed] [ref=e1]",
    ]);
  });
});

describe("diffSnapshots", () => {
  it("is empty when nothing changed", () => {
    expect(diffSnapshots("- button", "- button")).toBe("");
  });

  it("shows changed lines under their ancestors and leaves out the rest", () => {
    const snapshot = (item: string): string =>
      [
        "- window:",
        "  - toolbar:",
        "    - button",
        "  - list:",
        "    - img",
        `    - ${item}`,
        "  - link",
      ].join("\n");
    expect(diffSnapshots(snapshot("checkbox"), snapshot("checkbox [checked]")).split("\n")).toEqual([
      "  - window:",
      "    - list:",
      "-     - checkbox",
      "+     - checkbox [checked]",
    ]);
  });

  it("marks every line as added after an empty snapshot", () => {
    expect(diffSnapshots("", "- list:\n  - img")).toBe("+ - list:\n+   - img");
  });

  it("stays exact when thousands of scattered lines change", () => {
    const snapshot = (word: string): string =>
      Array.from({ length: 6000 }, (_, index) => (index % 2 ? "- img" : `- text: ${word} ${index}`)).join(
        "\n",
      );
    const lines = diffSnapshots(snapshot("old"), snapshot("new")).split("\n");
    expect(lines).toHaveLength(6000);
    expect(lines.slice(0, 2)).toEqual(["- - text: old 0", "+ - text: new 0"]);
  });

  it("shows a stretch as replaced when thousands of its lines move", () => {
    const rows = Array.from({ length: 3000 }, (_, index) => `  - row "${index}"`);
    const snapshot = (inside: string[]): string => ["- table:", ...inside, "- button"].join("\n");
    expect(diffSnapshots(snapshot(rows), snapshot(rows.toReversed())).split("\n")).toEqual([
      "  - table:",
      ...rows.map((row) => `- ${row}`),
      ...rows.toReversed().map((row) => `+ ${row}`),
    ]);
  });
});
