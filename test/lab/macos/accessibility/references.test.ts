import { expect, test } from "vitest";
import { repeats } from "../../../repeats.js";
import { sum } from "./costs.js";
import { button, PATIENCE, showScene } from "./scene.js";

const ROUNDS = repeats({ usually: 250, inSoak: 5_000 });

test(`${2 * ROUNDS} reads and actions leave no live object`, { timeout: 900_000 }, async () => {
  const { desktop, computer, window, native } = await showScene([
    button("Go"),
    { role: "AXTextField", label: "Title" },
    { role: "AXGroup", description: "Log" },
  ]);
  const [go, title] = [window.getByRole("button", { name: "Go" }), window.getByRole("textbox")];
  let mostOwned = 0;
  for (let round = 0; round < ROUNDS; round += 1) {
    // Elements come and go, so that a table which never forgets would grow.
    const line = native.find("Log").append({ role: "AXStaticText", value: `Line ${round}` });
    await (round % 50 === 0 ? go.click() : title.fill(String(round)));
    expect(await window.getByText(`Line ${round}`).count()).toBe(1);
    line.remove();
    mostOwned = Math.max(mostOwned, sum(desktop.counters().owned));
  }
  expect(native.received).toHaveLength(ROUNDS);
  // A table that never forgets would own more than one object for each round.
  expect(mostOwned).toBeLessThan(Math.min(ROUNDS, 500));
  await computer.close();
  await expect.poll(() => desktop.counters(), PATIENCE).toMatchObject({ owned: {}, live: {} });
  expect([desktop.counters().owned, desktop.counters().live]).toEqual([{}, {}]);
});
