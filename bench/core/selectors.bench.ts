import { expect, test } from "vitest";

import { describeSelector } from "../../src/core/model/selectors/describe.js";
import { nestedRows, search, SELECTORS } from "../../test/unit/selectors/node-visits.js";
import { race } from "../measure.js";
import { milliseconds, report } from "../report.js";

test("node visits as the tree grows", async () => {
  const small = nestedRows(5000);
  const large = nestedRows(50_000);
  const growths = SELECTORS.map(
    (selector) => search(large, selector).visits / search(small, selector).visits,
  );
  const searches = SELECTORS.map((selector) => [describeSelector(selector), () => search(large, selector)]);
  const times = await race(Object.fromEntries(searches), { rounds: 3, warmUps: 1 });

  expect(SELECTORS.filter((selector) => search(large, selector).matches === 0)).toEqual([]);
  const worst = Math.max(...growths);
  report({
    work: `${SELECTORS.length} selectors, 5,000 to 50,000 nodes`,
    measured: `at most ${worst.toFixed(2)} times the visits; the slowest takes ${milliseconds(Math.max(...Object.values(times)))}`,
    target: "11 times",
    isMet: worst <= 11,
  });
});
