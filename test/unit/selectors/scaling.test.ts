import { describe, expect, it } from "vitest";
import { describeSelector } from "../../../src/core/model/selectors/describe.js";
import { nestedRows, search, SELECTORS } from "./node-visits.js";

describe("ten times the nodes", () => {
  const small = nestedRows(5000);
  const large = nestedRows(50_000);

  it.each(SELECTORS.map((selector) => [describeSelector(selector), selector] as const))(
    "take at most eleven times the visits for %s",
    (_, selector) => {
      const before = search(small, selector);
      const after = search(large, selector);
      expect(before.matches).toBeGreaterThan(0);
      expect(after.visits).toBeLessThanOrEqual(11 * before.visits);
    },
  );
});
