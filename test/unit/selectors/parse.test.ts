import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InvalidArgumentError } from "../../../src/core/base/errors.js";
import { describeSelector } from "../../../src/core/model/selectors/describe.js";
import { parseSelector } from "../../../src/core/model/selectors/parse.js";
import type { RawStep } from "../../../src/core/model/selectors/selector.js";
import { ARIA_ROLES } from "../../../src/core/model/tree/roles.js";
import { awkwardText } from "../tree/sample-trees.js";

describe("parseSelector", () => {
  it("reads a ref, combinators, roles and attribute tests", () => {
    expect(parseSelector(` ref=e1-9 *>button[ testId ][AXSubrole ^= 'AX' i] `)).toEqual([
      { kind: "ref", ref: "e1-9" },
      { kind: "raw", combinator: "descendant", tests: [] },
      {
        kind: "raw",
        combinator: "child",
        role: "button",
        tests: [
          { name: "testId" },
          { name: "AXSubrole", comparison: { operator: "^=", value: "AX", ignoreCase: true } },
        ],
      },
    ]);
  });

  it("takes :scope as the scope itself", () => {
    expect(parseSelector(":scope")).toEqual([]);
    expect(parseSelector(":scope > row")).toEqual(parseSelector("> row"));
  });

  it.each([
    ["[a=#32770]", "#32770"],
    [String.raw`[a="say \"hi\" \\ ]"]`, 'say "hi" \\ ]'],
    [String.raw`[a=one\ two]`, "one two"],
    [String.raw`[a="\26 B\1F389"]`, "&B🎉"],
    ['[a=""]', ""],
  ])("reads the value in %s", (source, value) => {
    expect(parseSelector(source)).toMatchObject([{ tests: [{ comparison: { value } }] }]);
  });

  it("points at the place of a mistake", () => {
    const lines = [
      "Bad selector at position 10: this quote is never closed.",
      '  row[name="Ada]',
      "           ^",
    ];
    expect(() => parseSelector('row[name="Ada]')).toThrow(new InvalidArgumentError(lines.join("\n")));
  });

  it.each([
    ["", "expected a role"],
    ["row >", "position 6"],
    ["ref=", "expected a ref"],
    ["[name=Save As]", "in quotes"],
    ["[name=/Save/i]", "cannot be a regular expression"],
    ["buton", 'Did you mean "button"?'],
    ["input", 'Did you mean "textbox"?'],
    ["AXButton", "[AXRole="],
    ["#save", "getByTestId"],
    ["button.primary", "no CSS classes"],
    ["text=Save", "getByText"],
    ["row >> cell", "Chain locators"],
    ["//button", "XPath"],
    ["row:nth-child(2)", "nth()"],
    ["row, cell", "or()"],
    ["row ref=e1-2", "must come first"],
    ["* ".repeat(3000), "the limit is 4096"],
  ])("explains mistake %#", (source, advice) => {
    expect(() => parseSelector(source)).toThrow(advice);
  });

  it("reads back any raw selector from its description", () => {
    const comparison = fc.record({
      operator: fc.constantFrom("=", "^=", "$=", "*=", "~=", "|="),
      value: awkwardText,
      ignoreCase: fc.boolean(),
    });
    const test = fc.record(
      { name: fc.constantFrom("name", "AXRole", "i"), comparison },
      { requiredKeys: ["name"] },
    );
    const step: fc.Arbitrary<RawStep> = fc.record({
      kind: fc.constant("raw"),
      combinator: fc.constantFrom("child", "descendant"),
      role: fc.option(fc.constantFrom(...ARIA_ROLES), { nil: undefined }),
      tests: fc.array(test, { maxLength: 3 }),
    });
    const property = fc.property(fc.array(step, { maxLength: 4 }), (selector) => {
      expect(runInNewContext(describeSelector(selector), { locator: parseSelector })).toEqual(selector);
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });

  it("answers any input with a selector or a printable error that has a caret", () => {
    const token = fc.oneof(
      fc.constantFrom("row", "ref=", "[", "]", "a", "=", "*", ">", " ", '"', "\\"),
      awkwardText,
    );
    const property = fc.property(fc.array(token, { maxLength: 8 }), (tokens) => {
      try {
        parseSelector(tokens.join(""));
      } catch (error) {
        expect(error).toBeInstanceOf(InvalidArgumentError);
        expect(String(error)).toMatch(/position \d+: \P{Cc}+\n\P{Cc}+\n +\^(?:\n\P{Cc}+)?$/u);
      }
    });
    fc.assert(property, { seed: 4, numRuns: 1000 });
  });
});
