import { expect, test } from "vitest";

import { Redaction } from "../../../src/core/base/redaction.js";
import { quote } from "../../../src/core/base/text.js";

test.each([3, 4, 7, 8, 12])("masks typed text of which a shortened name shows %i characters", (shown) => {
  const redaction = new Redaction();
  redaction.remember("zucchini-flowers");
  const before = "-".repeat(80 - shown);
  const message = redaction.message(`found button ${quote(`${before}zucchini-flowers`)}`);
  expect(message.replace("…", "")).toBe(`found button "${before}•••"`);
});

test("leaves a command alone that typed text happens to start with", () => {
  const redaction = new Redaction();
  redaction.remember("Saved by the bell");
  expect(redaction.message('found button "Save…"')).toBe('found button "Save…"');
});
