import fc from "fast-check";
import { describe, expect, test } from "vitest";

import { formatChord, parseChord } from "../../../src/core/base/keys.js";
import { chunksOf, keysDown, keysOfChord, keysUp, toEvents } from "../../../src/core/guard/strokes.js";
import { InvalidArgumentError } from "../../../src/core/base/errors.js";
import { MODIFIERS, NAMED_KEYS } from "../../../src/core/base/input-events.js";

const SEEDED = { seed: 20_26, numRuns: 300 };
const SPELLINGS = {
  Control: ["Control", "ctrl", "CTRL", "ControlLeft"],
  Alt: ["Alt", "option", "AltRight"],
  Shift: ["Shift", "SHIFT", "ShiftLeft"],
  Meta: ["Meta", "cmd", "Command", "win"],
};

const chords = fc.record({
  modifiers: fc.subarray([...MODIFIERS]),
  key: fc.constantFrom(...NAMED_KEYS.filter((key) => !MODIFIERS.includes(key)), ..."az09+-.é漢"),
});

describe("parseChord", () => {
  test.for([
    ["Control+S", "Control+s"],
    ["S", "S"],
    ["Shift+KeyS", "Shift+s"],
    ["shift+cmd+Digit1", "Shift+Meta+1"],
    ["Control++", "Control++"],
    ["+", "+"],
    [" ", "Space"],
    ["return", "Enter"],
    ["Shift", "Shift"],
    ["🥛", "🥛"],
  ])("reads %j as %j", ([source, canonical]) => {
    expect(formatChord(parseChord(source, "windows"))).toBe(canonical);
  });

  test("takes ControlOrMeta by the platform", () => {
    expect(["macos", "windows"].map((platform) => parseChord("ControlOrMeta+a", platform).modifiers)).toEqual(
      [["Meta"], ["Control"]],
    );
  });

  test.for(["", "Control+", "a+b", "Entr", "Control+Shift+", "constructor", "\u0007"])(
    "refuses %j",
    (source) => {
      expect(() => parseChord(source, "macos")).toThrow(InvalidArgumentError);
    },
  );

  test("doesn't repeat text that was given as a key", () => {
    expect(() => parseChord("opensesame", "macos")).toThrow(/^(?!.*opensesame).*fill\(\)/);
  });

  test("reads a chord the same in any spelling and order", () => {
    const spelt = chords.chain((chord) =>
      fc
        .tuple(...chord.modifiers.map((modifier) => fc.constantFrom(...SPELLINGS[modifier])))
        .chain((names) => fc.shuffledSubarray(names, { minLength: names.length }))
        .map((names) => [chord, [...names, chord.key].join("+")]),
    );
    fc.assert(
      fc.property(spelt, ([chord, source]) => void expect(parseChord(source, "macos")).toEqual(chord)),
      SEEDED,
    );
  });

  test("either refuses any string or reads back what it prints", () => {
    const pieces = fc.array(
      fc.oneof(fc.constantFrom("+", "Shift", "Ctrl", "A", "İ"), fc.string({ unit: "binary", maxLength: 2 })),
      { maxLength: 5 },
    );
    const property = fc.property(pieces, (parts) => {
      let chord;
      try {
        chord = parseChord(parts.join(""), "macos");
      } catch (error) {
        expect(error).toBeInstanceOf(InvalidArgumentError);
        return;
      }
      expect(parseChord(formatChord(chord), "macos")).toEqual(chord);
    });
    fc.assert(property, SEEDED);
  });
});

test("a chord leaves down exactly the keys that were down before it", () => {
  const property = fc.property(chords, fc.subarray([...MODIFIERS]), (chord, alreadyDown) => {
    const held = { keys: alreadyDown, buttons: [] };
    const keys = keysOfChord(chord, held);
    const { events, after } = toEvents(held, [...keysDown(keys), ...keysUp(keys)]);
    expect(after.keys).toEqual(alreadyDown);
    const { modifiers } = events.find((event) => event.key === chord.key);
    expect(new Set(modifiers)).toEqual(new Set([...chord.modifiers, ...alreadyDown]));
  });
  fc.assert(property, SEEDED);
});

test("chunks hold all of the text, in its own graphemes", () => {
  const graphemesOf = (text) => [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
  const texts = fc.string({
    unit: fc.constantFrom("a", "\u0301", "🇯", "👩", "\u200d", "\n", "\t"),
    maxLength: 200,
    size: "max",
  });
  fc.assert(
    fc.property(texts, (text) => void expect([...chunksOf(text)].flat()).toEqual(graphemesOf(text))),
    SEEDED,
  );
});
