import { expect, test } from "vitest";
import { repeats } from "../../repeats.js";
import { counters } from "../double/control.js";
import { allNodes, DEADLINE, drivers } from "../windows/drivers.js";
import { checkEachTest, PATIENCE, startForm } from "./helpers.js";

const ROUNDS = repeats({ usually: 200, inSoak: 5_000 });
const ROUNDS_BETWEEN_SWEEPS = 50;

checkEachTest();

function liveCount(): number {
  return Object.values(counters().liveObjects).reduce((sum, count) => sum + count, 0);
}

test("closing a Computer releases every reference and removes every handler", async () => {
  const { computer, app, window } = await startForm();
  const heard = app.accessibility.waitForEvent("value");
  await window.getByRole("textbox", { name: "Name" }).fill("draft");
  await heard;
  await window.getByRole("combobox").selectOption("Blue");
  await window.getByRole("group", { name: "Pad" }).hover();
  expect(counters().liveObjects).toHaveProperty(["event handler"]);
  await computer.close();
  await expect.poll(() => counters().liveObjects, PATIENCE).toEqual({});
  expect(counters().abandonedObjects).toEqual({});
});

test(`${2 * ROUNDS} reads and actions leave no live reference`, { timeout: 600_000 }, async () => {
  const { computer, app, reports } = await startForm();
  const pid = app.pid();
  await computer.close();
  const driver = drivers.createAppDriver(pid, () => undefined);
  const address = { pid, window: (await driver.windows({ pid }, DEADLINE))[0]!.id };
  const nodes = allNodes((await driver.readTree(address, DEADLINE)).root);
  const handleOf = (role: string, name: string) =>
    nodes.find((node) => node.role === role && node.name === name)!.handle;
  const [field, button, list] = [
    handleOf("textbox", "Name"),
    handleOf("button", "Apply"),
    handleOf("listbox", "Fruit"),
  ];

  const liveAfterSweeps = new Set<number>();
  for (let round = 1; round <= ROUNDS; round += 1) {
    const isSweepDue = round % ROUNDS_BETWEEN_SWEEPS === 0;
    await driver.readTree(isSweepDue ? address : { ...address, handle: list }, DEADLINE);
    const request =
      round % 2 === 0
        ? ({ handle: button, action: { type: "press" } } as const)
        : ({ handle: field, action: { type: "setValue", value: String(round) } } as const);
    await driver.perform({ ...address, ...request }, DEADLINE);
    if (isSweepDue) {
      await driver.releaseRefs({ pid, keep: [] }, DEADLINE);
      liveAfterSweeps.add(liveCount());
    }
  }
  await expect.poll(() => reports("apply"), PATIENCE).toHaveLength(ROUNDS / 2);
  expect(await reports("name")).toHaveLength(ROUNDS / 2);
  expect(liveAfterSweeps.size).toBe(1);
  await driver.close();
  expect(counters().liveObjects).toEqual({});
});
