import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeSelector } from "../../../src/core/model/selectors/describe.js";
import { queryAll, refsIn } from "../../../src/core/model/selectors/match.js";
import { parseSelector } from "../../../src/core/model/selectors/parse.js";
import type { Selector, Step } from "../../../src/core/model/selectors/selector.js";
import type { TreeNode } from "../../../src/core/base/tree-node.js";
import { Tree } from "../../../src/core/model/tree/tree.js";
import { anyTree, node, windowOf } from "../tree/sample-trees.js";

const row: Step = { kind: "role", role: "row" };
const button: Step = { kind: "role", role: "button" };
const last: Step = { kind: "nth", index: -1 };

describe("queryAll", () => {
  const tree = windowOf(
    node(
      "row",
      { testId: "ada" },
      node("text", { name: "Ada", testId: "ada-text" }),
      node("button", { name: "Edit…", testId: "ada-edit", description: "Change" }),
    ),
    node(
      "row",
      { testId: "bob", disabled: true, selected: true },
      node("generic", {}, node("button", { name: "Edit…", testId: "bob-edit" })),
      node("heading", { name: "Größe", testId: "size" }),
    ),
    node("button", { name: "Undo", testId: "undo", hidden: true }),
    node(
      "dialog",
      { name: "Change log", testId: "log", attributes: { ClassName: "en-GB wide" } },
      node("image", { name: "Logo", testId: "logo" }),
      node("textbox", { name: "Find", placeholder: "Search", testId: "find" }),
    ),
  );
  const cases: [Selector, string][] = [
    [[button], "ada-edit bob-edit"],
    [[{ ...button, includeHidden: true }, last], "undo"],
    [[{ ...button, name: "Edit...", exact: true, disabled: true }], "bob-edit"],
    [[{ ...button, description: "change", pressed: false }], "ada-edit"],
    [[{ ...button, expanded: false }], ""],
    [[{ ...row, name: "ada edit", selected: false }], "ada"],
    [[{ kind: "role", role: "heading", name: "GRÖSSE", disabled: false }], "size"],
    [[{ kind: "text", pattern: "ada" }], "ada-text"],
    [[{ kind: "text", pattern: "Ada Edit" }], "ada"],
    [[{ kind: "text", pattern: /^Undo$/ }], "undo"],
    [[button, { kind: "text", pattern: "Edit" }], "ada-edit bob-edit"],
    [[{ kind: "label", pattern: "Ada" }], ""],
    [[{ kind: "label", pattern: "find" }], "find"],
    [[{ kind: "placeholder", pattern: "sea" }], "find"],
    [[{ kind: "altText", pattern: "log" }], "logo"],
    [[{ kind: "title", pattern: "change" }], "ada-edit log"],
    [[{ kind: "testId", pattern: "ada" }], "ada"],
    [[{ kind: "testId", pattern: /edit$/g }], "ada-edit bob-edit"],
    [[row, { kind: "filter", hasNotText: "ada" }], "bob"],
    [[row, { kind: "filter", has: [row] }], ""],
    [[row, { kind: "filter", hasNot: parseSelector("> button") }], "bob"],
    [[...parseSelector("button"), { kind: "filter", visible: false }], "undo"],
    [[row, button, last], "bob-edit"],
    [[row, { kind: "within", selector: [button, last] }], "ada-edit bob-edit"],
    [[button, { kind: "or", selector: [row] }], "ada ada-edit bob bob-edit"],
    [[button, { kind: "and", selector: [{ kind: "title", pattern: "Change" }] }], "ada-edit"],
    [[row, { kind: "nth", index: -3 }], ""],
    [parseSelector("> button"), "undo"],
    [parseSelector("row > button"), "ada-edit"],
    [parseSelector("[name='edit...' i][disabled]"), "bob-edit"],
    [parseSelector("[ClassName|=en][ClassName~=wide][ClassName*=GB][ClassName$=de] img"), "logo"],
    [parseSelector("[ClassName^='']"), ""],
    [parseSelector("ref=bob button"), "bob-edit"],
    [[row, ...parseSelector("ref=bob")], "bob"],
    [[row, ...parseSelector("ref=log")], ""],
    [parseSelector("ref=gone"), ""],
  ];

  it.each(cases.map(([selector, ids]) => [describeSelector(selector), ids, selector] as const))(
    "%s finds [%s]",
    (_, ids, selector) => {
      const matches = queryAll(tree, selector, (ref) => tree.nodes.find(({ testId }) => testId === ref));
      expect(matches.map(({ testId }) => testId).join(" ")).toBe(ids);
    },
  );

  it("gives the root for an empty selector", () => {
    expect(queryAll(tree, [], () => undefined)).toEqual([tree.root]);
  });

  it("gives a nested selector the matches that it has in each scope alone", () => {
    const simple = fc.constantFrom<Step>(
      row,
      button,
      last,
      { kind: "text", pattern: "a" },
      { kind: "filter", visible: true },
      ...parseSelector("* > *"),
    );
    const steps = (step: fc.Arbitrary<Step>): fc.Arbitrary<Selector> => fc.array(step, { maxLength: 3 });
    const compound = fc.record({ kind: fc.constantFrom("and", "or", "within"), selector: steps(simple) });
    const property = fc.property(anyTree, steps(fc.oneof(simple, compound)), (sample, selector) => {
      // A subtree on its own would not know that a container around it is hidden.
      const shown = new Tree(
        JSON.parse(JSON.stringify(sample.root, (key, value) => (key === "hidden" ? undefined : value))),
      );
      const scopes = shown.descendants(shown.root);
      const alone = scopes.map((scope) => queryAll(new Tree(scope), selector, () => undefined));
      const underAll = (step: Step): TreeNode[] =>
        queryAll(shown, [...parseSelector("*"), step], () => undefined);

      expect(underAll({ kind: "filter", has: selector })).toEqual(
        scopes.filter((_, index) => alone[index]?.length),
      );
      expect(underAll({ kind: "within", selector })).toEqual(
        scopes.filter((scope) => alone.flat().includes(scope)),
      );
    });
    fc.assert(property, { seed: 5, numRuns: 400 });
  });
});

describe("refsIn", () => {
  it("lists each ref once, however deep", () => {
    const ref = (name: string): Selector => [{ kind: "ref", ref: name }];
    const filter: Step = { kind: "filter", has: ref("b"), hasNot: [{ kind: "or", selector: ref("c") }] };
    expect(refsIn([...ref("a"), filter, { kind: "within", selector: ref("a") }])).toEqual(["a", "b", "c"]);
  });
});
