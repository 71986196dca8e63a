import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { comparableText, matchesText, normalizeText, quote } from "../../../src/core/base/text.js";
import { awkwardText } from "./sample-trees.js";

describe("normalizeText", () => {
  it.each([
    ["collapses white space", "  Two \n\u00a0spaces ", "Two spaces"],
    ["composes accents", "E\u0301cran", "Écran"],
    ["drops bidi marks and zero-width spaces", "\u200eMay\u200b \u202a2024\u202c", "May 2024"],
    ["drops an icon glyph beside text", "\ue74e Save", "Save"],
    ["keeps an icon glyph that stands alone", " \ue74e\u200e", "\ue74e"],
    ["keeps joiners", "👩\u200d💻 می\u200cرود", "👩\u200d💻 می\u200cرود"],
    ["keeps an ellipsis", "Open…", "Open…"],
  ])("%s", (_, text, expected) => {
    expect(normalizeText(text)).toBe(expected);
  });

  it("changes nothing the second time", () => {
    const property = fc.property(awkwardText, (text) => {
      expect(normalizeText(normalizeText(text))).toBe(normalizeText(text));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("matchesText", () => {
  it("takes a string as a substring in any case", () => {
    expect(matchesText("Save  As", " e a")).toBe(true);
    expect(matchesText("Save", "Saved")).toBe(false);
  });

  it("needs the whole text and its case when exact", () => {
    expect(matchesText(" Save ", "Save\u200e", true)).toBe(true);
    expect(matchesText("Save", "save", true)).toBe(false);
    expect(matchesText("Save As", "Save", true)).toBe(false);
  });

  it("treats an ellipsis and three dots alike", () => {
    expect(comparableText("Open…")).toBe("Open...");
    expect(matchesText("Open...", "Open…", true)).toBe(true);
    expect(matchesText("Open…", /n\.{3}$/)).toBe(true);
    expect(matchesText("Open...", /n…$/)).toBe(true);
  });

  it.each([/Save/g, /Save/y])("gives the same answer each time for %s", (pattern) => {
    pattern.lastIndex = 2;
    expect([matchesText("Save", pattern), matchesText("Save", pattern)]).toEqual([true, true]);
    expect(pattern.lastIndex).toBe(2);
  });
});

describe("quote", () => {
  it("escapes what a terminal would act on or a reader would miss", () => {
    expect(quote('\u001b[2J\u009b"\u202e\u200b\n\u{e0041}')).toBe(
      String.raw`"\u001b[2J\u009b\"\u202e\u200b\n\udb40\udc41"`,
    );
  });

  it("shortens long text between characters", () => {
    expect(quote(`${"a".repeat(79)}🎉🎉`)).toBe(`"${"a".repeat(79)}…"`);
  });
});
