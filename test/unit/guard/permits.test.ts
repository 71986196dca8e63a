import { expect, test } from "vitest";

import { targetOf } from "../../../src/core/api/targets.js";
import { waitForOne } from "../../../src/core/desktop/lookup.js";
import { button, openGuarded, pressesIn } from "./setup.js";

/** Runs `use` inside a call that has a permit to press the window's one button. */
async function withPermit(use) {
  const { window, notes } = await openGuarded([button("Go")]);
  const target = targetOf(window.getByRole("button"));
  await target.run("test", {}, async (call) => {
    const control = await waitForOne(call, target);
    await use(
      call,
      await call.guard.authorize(call, { kind: "perform", control, action: { type: "press" } }),
    );
  });
  return pressesIn(notes);
}

test("a permit sends its request once", async () => {
  const presses = await withPermit(async (call, permit) => {
    await call.guard.dispatch(permit);
    await expect(call.guard.dispatch(permit)).rejects.toThrow("one request");
  });
  expect(presses).toEqual(["Go"]);
});

test("a permit lapses when its call waits for somebody", async () => {
  const presses = await withPermit(async (call, permit) => {
    call.waits += 1;
    await expect(call.guard.dispatch(permit)).rejects.toThrow("without a wait");
  });
  expect(presses).toEqual([]);
});
