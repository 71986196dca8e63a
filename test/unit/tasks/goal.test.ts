import fc from "fast-check";
import { expect, test } from "vitest";

import { parseGoal } from "../../../src/core/features/tasks/goal.js";

const parse = (goal) => {
  const literals = new Map();
  return { ...parseGoal(goal, literals), literals: Object.fromEntries(literals) };
};

test.each([
  ['click "Save"', [{ click: "Save" }]],
  ["Click on the “Don’t Save” button.", [{ click: { role: "button", name: "Don’t Save", exact: true } }]],
  ["click 'Don't Save' then press Enter", [{ click: "Don't Save" }, { press: "Enter" }]],
  ["double-click ‘notes.txt’", [{ click: "notes.txt", clickCount: 2 }]],
  [
    "Open Safari and navigate to https://example.com",
    [{ open: "Safari" }, { navigate: "https://example.com" }],
  ],
  ["open Visual Studio Code, then hit Ctrl + S", [{ open: "Visual Studio Code" }, { press: "Ctrl+S" }]],
  ['open "https://example.com/a,b"', [{ navigate: "https://example.com/a,b" }]],
  ["go to {{site}}", [{ navigate: "{{site}}" }]],
  ["go to example.com", [{ navigate: "{{url}}" }]],
  [
    'type "salt and pepper, then oil" and then press the Tab key',
    [{ type: "salt and pepper, then oil" }, { press: "Tab" }],
  ],
  ['type „Grüße“ into the "Body" field', [{ type: "Grüße", into: "Body" }]],
  ["type the text", [{ type: "{{text}}" }]],
  [
    'Please fill in "Name" with {{name}}; uncheck "News"',
    [
      { fill: "Name", text: "{{name}}" },
      { check: "News", checked: false },
    ],
  ],
  ['press "Delete" and press Delete', [{ click: "Delete" }, { press: "Delete" }]],
  ['set "Note" to ""', [{ fill: "Note", text: "" }]],
  [
    'select "Blue" from "Colour" and press "Escape" and press "OK"',
    [{ select: "Colour", option: "Blue" }, { press: "Escape" }, { click: "OK" }],
  ],
])("%s needs no planner", (goal, steps) => {
  expect(parse(goal)).toEqual({ steps, literals: {} });
});

test.each([
  "click Save",
  "start recording",
  "open File menu",
  "open report.docx in Word",
  "go to next page",
  "open the settings",
  "press the big red button",
  'type "a" twice',
  'click "Save',
])("%s is left to a planner", (goal) => {
  expect(parse(goal)).toMatchObject({ steps: [], goal: expect.any(String) });
});

test("a planner's goal has inputs in place of its texts, and its app is opened first", () => {
  expect(parse("Open Mail and send “see you” with https://example.org/x to {{who}}")).toEqual({
    steps: [{ open: "Mail" }],
    goal: "Open Mail and send {{goal.text1}} with {{goal.text2}} to {{who}}",
    literals: { "goal.text1": "see you", "goal.text2": "https://example.org/x" },
  });
});

test("whatever stands in quotes is one text", () => {
  const words = fc.array(
    fc.oneof(
      fc.constantFrom(" and ", " then ", "click ", "'", "“", "\n", "\ue000", "0"),
      fc.string({ unit: "grapheme" }),
    ),
  );
  fc.assert(
    fc.property(words, (parts) => {
      const text = parts.join("").replaceAll('"', "");
      expect(parse(`type "${text}" and press Enter`).steps).toEqual([{ type: text }, { press: "Enter" }]);
    }),
    { seed: 6 },
  );
});
