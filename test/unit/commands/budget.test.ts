import fc from "fast-check";
import { expect, test } from "vitest";

import { fitSnapshot } from "../../../src/surfaces/commands/budget.js";
import { BODY, refOf, SAVE, setUp } from "./setup.js";

const row = (_, index) => ({
  role: "row",
  children: [{ role: "cell", children: [{ role: "button", name: `Open ${index}`, testId: `open${index}` }] }],
});
const GRID = { role: "grid", name: "Orders", children: Array.from({ length: 600 }, row) };

test("a large window fits the budget, and its notes lead to every row", async () => {
  const { run, received } = await setUp([GRID, { role: "toolbar", children: [SAVE] }]);
  const first = await run("snapshot", { app: "Notes" });
  expect(first.screen.length).toBeLessThanOrEqual(20_000);
  expect([first.data.cut, first.summary]).toEqual([true, expect.stringContaining("left out")]);
  const save = refOf(first.screen, "Save");
  const grid = refOf(first.screen, "Orders");
  const seen = new Set();
  let page = first.screen;
  let last;
  while (page) {
    last = page;
    [...page.matchAll(/"Open (\d+)"/g)].forEach(([, index]) => seen.add(index));
    const from = new RegExp(`more left out: ref=${grid} from=(\\d+)`).exec(page)?.[1];
    page = from && (await run("snapshot", { ref: grid, from: Number(from) })).screen;
  }
  expect(seen.size).toBe(600);
  await run("click", { ref: save });
  await run("click", { ref: /button "Open 599" \[ref=(.*?)\]/.exec(last)[1] });
  expect(received("press").map(({ testId }) => testId)).toEqual(["save", "open599"]);
});

test("a long value is cut in the snapshot, and read in pages as text", async () => {
  const value = "0123456789\n".repeat(3_000);
  const { run } = await setUp([{ ...BODY, value }, SAVE]);
  const { screen } = await run("snapshot", { app: "Notes" });
  expect(screen).toMatch(/# \d+ more characters\n.*"Save"/);
  const ref = refOf(screen, "Body");
  const first = await run("text", { ref });
  expect(first.summary).toContain("from=20000");
  expect(first.screen + (await run("text", { ref, from: 20_000 })).screen).toBe(value);
});

test("a diff that is too large says so", async () => {
  const { run } = await setUp([{ ...SAVE, onPress: ({ window }) => window.append(GRID) }]);
  await run("snapshot", { app: "Notes" });
  const { screen, summary } = await run("click", { name: "Save", diff: true });
  expect([screen.length <= 20_000, summary]).toEqual([true, expect.stringContaining("Too much")]);
});

test("whatever the tree, no line is lost unannounced", () => {
  const steps = fc.array(fc.integer({ min: -2, max: 1 }), { minLength: 1, maxLength: 300, size: "max" });
  fc.assert(
    fc.property(steps, (changes) => {
      let depth = -1;
      const lines = changes.map((change, index) => {
        depth = Math.max(0, depth + change);
        return `${"  ".repeat(depth)}- group "${index}" [ref=e1-${index}]:`;
      });
      const { text, isCut } = fitSnapshot(lines.join("\n"), 1_000);
      const kept = text.split("\n").filter((line) => !line.includes("#"));
      expect(text.length).toBeLessThanOrEqual(1_000);
      expect(lines.filter((line) => kept.includes(line))).toEqual(kept);
      expect(isCut).toBe(kept.length < lines.length);
    }),
    { seed: 7 },
  );
});
