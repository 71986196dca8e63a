import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeSelector } from "../../../src/core/model/selectors/describe.js";
import { describeNode, nearMisses, uniqueSelector } from "../../../src/core/model/selectors/diagnose.js";
import { queryAll } from "../../../src/core/model/selectors/match.js";
import { parseSelector } from "../../../src/core/model/selectors/parse.js";
import type { Selector, Step } from "../../../src/core/model/selectors/selector.js";
import { anyTree, node, windowOf } from "../tree/sample-trees.js";

const noRefs = (): undefined => undefined;
const button: Step = { kind: "role", role: "button" };

describe("describeSelector", () => {
  it("writes the calls that build the selector", () => {
    const selector: Selector = [
      ...parseSelector("ref=e1-2 > row[testId=a]"),
      { kind: "filter", has: [{ kind: "text", pattern: /a\/b/i, exact: true }], visible: true },
      {
        kind: "within",
        selector: [
          { ...button, name: "Save" },
          { kind: "nth", index: 2 },
        ],
      },
      { kind: "nth", index: 0 },
    ];
    expect(describeSelector(selector)).toBe(
      `locator("ref=e1-2 > row[testId='a']")` +
        String.raw`.filter({ has: getByText(/a\/b/i, { exact: true }), visible: true })` +
        '.locator(getByRole("button", { name: "Save" }).nth(2)).first()',
    );
  });

  it("escapes screen text in strings and regular expressions", () => {
    const text = '\u001b"\u202e';
    expect(describeSelector([{ kind: "filter", hasText: text, hasNotText: new RegExp(`\\${text}`) }])).toBe(
      String.raw`filter({ hasText: "\u001b\"\u202e", hasNotText: /\u001b"\u202e/ })`,
    );
  });
});

describe("uniqueSelector", () => {
  it("prefers a test id, then the name, then a container, then a position", () => {
    const targets = [
      node("button", { name: "Print", testId: "print" }),
      node("button", "Save As"),
      node("button", "Save"),
      node("text", "Ready"),
      node("link", { name: "Help", hidden: true }),
      node("button", "OK"),
    ];
    const inDialog = node("button", "OK");
    const tree = windowOf(node("dialog", "Find", inDialog), ...targets);
    expect([inDialog, ...targets].map((target) => describeSelector(uniqueSelector(tree, target)))).toEqual([
      'getByRole("dialog", { name: "Find" }).getByRole("button", { name: "OK" })',
      'getByTestId("print")',
      'getByRole("button", { name: "Save As" })',
      'getByRole("button", { name: "Save", exact: true })',
      'getByText("Ready")',
      'getByRole("link", { name: "Help", includeHidden: true })',
      'getByRole("button", { name: "OK" }).nth(1)',
    ]);
  });

  it("picks exactly the node in any tree", () => {
    const property = fc.property(anyTree, (tree) => {
      for (const target of tree.nodes) {
        const matches = queryAll(tree, uniqueSelector(tree, target), noRefs);
        expect(matches.map(({ handle }) => handle)).toEqual([target.handle]);
      }
    });
    fc.assert(property, { seed: 6, numRuns: 200 });
  });
});

describe("nearMisses", () => {
  const tree = windowOf(
    node("toolbar", {}, node("button", { name: "Save", testId: "save-button", disabled: true })),
    node("link", "Help"),
    node("button", { name: "Undo", hidden: true }),
    node("textbox", { name: "Body", value: "oat milk" }),
  );

  it.each<[Selector, string]>([
    [[{ ...button, name: "Svae" }], 'button "Save" has a similar name'],
    [[{ ...button, name: "Help" }], 'link "Help" has that name, but another role'],
    [[{ ...button, name: "Undo" }], 'button "Undo" is hidden'],
    [[{ ...button, name: "Save", disabled: false }], 'button "Save" has disabled: true'],
    [[{ ...button, name: "Quit" }], 'button "Save" has only the role in common'],
    [[{ kind: "testId", pattern: "saveButton" }], 'button "Save" has a similar test id, "save-button"'],
    [[{ kind: "text", pattern: "Body" }], 'textbox "Body" has that as its name, not as its text'],
    [
      [{ kind: "text", pattern: "milk" }],
      'textbox "Body" holds that as its value, which getByText does not search',
    ],
    [parseSelector("toolbar link"), 'link "Help" matches, but is outside the scope'],
    [parseSelector("> button[name=Save]"), 'button "Save" matches, but is not a direct child'],
    [[button, { kind: "nth", index: 3 }], 'only 1 control matches getByRole("button")'],
    [
      [button, { kind: "filter", hasText: "x" }],
      '1 control matches getByRole("button"), but none passes filter({ hasText: "x" })',
    ],
  ])("explains miss %#", (selector, line) => {
    expect(nearMisses(tree, selector, noRefs)).toEqual([line]);
  });

  it("says nothing when the selector matches", () => {
    expect(nearMisses(tree, [button], noRefs)).toEqual([]);
  });

  it("gives the five closest of many", () => {
    const many = windowOf(...Array.from({ length: 500 }, (_, index) => node("button", `Item ${index}`)));
    const lines = nearMisses(many, [{ ...button, name: "Iten 123" }], noRefs);
    expect(lines).toHaveLength(5);
    expect(lines[0]).toContain('"Item 123"');
  });
});

describe("text typed into a field", () => {
  it("appears in no description, suggested selector or near miss", () => {
    const field = node("textbox", { value: "oat milk" }, node("text", "oat milk"));
    const tree = windowOf(node("row", {}, node("cell", {}, field)));
    const searches: Selector[] = [
      [{ kind: "role", role: "row", name: "oat silk" }],
      [{ kind: "text", pattern: "oat silk" }],
      parseSelector("[value='oat silk']"),
      parseSelector("[name='oat silk']"),
    ];
    const output = [
      ...tree.nodes.map((target) => describeNode(tree, target)),
      ...tree.nodes.map((target) => describeSelector(uniqueSelector(tree, target))),
      ...searches.flatMap((selector) => nearMisses(tree, selector, noRefs)),
    ];
    expect(output).toContain("textbox has a similar value");
    expect(output.join("\n")).not.toContain("milk");
  });
});
