import { describe, expect, test } from "vitest";

import { openKernel } from "./setup.js";

describe("the end of a call", () => {
  test("releases keys, and ends synthetic foreground", async () => {
    const { resultOf, computer, got } = await openKernel();
    const changes = [];
    (await computer.app("Notes")).on("foreground", (change) => changes.push(change));
    await resultOf(`await app.bringToFront(); await window.keyboard.down("Shift")`);
    expect(got("keyUp").map(({ key }) => key)).toEqual(["Shift"]);
    expect(changes.map(({ active }) => active)).toEqual([true, false]);
  });

  test("removes its listeners, and no others", async () => {
    const { resultOf, computer } = await openKernel();
    const heard = [];
    computer.on("notify", (text) => heard.push(text));
    await resultOf(`let count = 0; computer.on("notify", () => count++); await computer.notify("one")`);
    expect(await resultOf(`await computer.notify("two"); count`)).toBe(1);
    expect(heard).toEqual(["one", "two"]);
  });

  test("cancels what it didn't await", async () => {
    const { resultOf, pressed } = await openKernel();
    await resultOf(`const late = window.getByText("Never").click()`);
    expect(await resultOf("late.catch(({ code }) => code)")).toBe("cancelled");
    expect(pressed()).toEqual([]);
  });

  test("keeps its leftover code from acting during a later call", async () => {
    const { js, resultOf, pressed } = await openKernel();
    await resultOf(`
      let wake, heard = 0, isSettled = false;
      void new Promise((resolve) => (wake = resolve)).then(() => {
        console.log("late");
        computer.on("notify", () => heard++);
        void computer.stop();
        void expect(() => save.click()).toPass();
        return window.getByText("Save").click().finally(() => (isSettled = true));
      });
    `);
    const later = await js(`
      computer.on("notify", () => {});
      wake();
      await sleep(200);
      await computer.notify("now");
      [heard, isSettled]
    `);
    expect([later.result, later.console, pressed()]).toEqual([[0, false], [], []]);
  });

  test("stops a block that toPass retries", async () => {
    const { js, resultOf, untilNotified } = await openKernel();
    const code = `
      let tries = 0;
      await expect(async () => { tries++; await computer.notify("now"); throw 1 }).toPass({ intervals: [1], timeout: 0 });
    `;
    expect((await untilNotified((limits) => js(code, limits))).error.code).toBe("cancelled");
    expect(await resultOf("await sleep(100); tries")).toBe(1);
  });
});

describe("an interrupted call", () => {
  test("keeps its bindings, and a loop that retries comes to rest", async () => {
    const { js, untilNotified } = await openKernel();
    const code = `
      let failures = 0;
      void computer.notify("now").catch(() => {});
      for (;;) try { await window.getByText("Never").click() } catch { failures++ }
    `;
    expect((await untilNotified((limits) => js(code, limits))).error).toMatchObject({
      code: "cancelled",
      delivery: "notSent",
    });
    const later = await js("await sleep(100); failures");
    expect(later.fresh).toBe(false);
    expect(later.result).toBeLessThanOrEqual(1);
  });

  test("says that an action was sent", async () => {
    const { js, pressed, person, computer } = await openKernel();
    // The clock starts only once the click is through, however slow the machine is.
    person.isAsked = true;
    computer.once("notify", () => (person.isAsked = false));
    const { error } = await js(
      `await save.click(); await computer.notify("now"); await new Promise(() => {})`,
      { timeout: 50 },
    );
    expect(error).toMatchObject({
      code: "timeout",
      delivery: "sent",
      message: expect.stringContaining("Look at it"),
    });
    expect(pressed()).toEqual(["save"]);
  });
});

test("the clock stands still while the person is asked", async () => {
  const { js, person } = await openKernel();
  person.isAsked = true;
  expect((await js(`await sleep(300); "done"`, { timeout: 30 })).result).toBe("done");
});

test("code can't pile up calls without end", async () => {
  const { js } = await openKernel();
  const { error } = await js(`for (;;) computer.waitForEvent("paused").catch(() => {})`);
  expect(error).toMatchObject({ code: "invalidArgument", message: expect.stringContaining("Await them") });
});

test.for([
  ["a runaway loop", "for (;;);", "would not stop"],
  ["process.exit()", "process.exit(7)", "exit code 7"],
  ["running out of memory", "const all = []; for (;;) all.push(Array(1e5).fill(0.5))", "too much memory"],
  ["one array that grows for ever", "{ const all = []; for (;;) all.push(1) }", "too much memory"],
])("%s ends only the kernel", async ([, ending, reason]) => {
  const { js, got, untilNotified } = await openKernel();
  const start = `console.log("before"); await window.keyboard.down("Shift");`;
  const outcome = await (reason === "would not stop"
    ? untilNotified((limits) => js(`${start} computer.notify("now"); ${ending}`, limits))
    : js(start + ending));
  expect(outcome).toMatchObject({
    console: ["before"],
    error: { code: "kernelReset", message: expect.stringContaining(reason) },
  });
  expect(got("keyUp").map(({ key }) => key)).toEqual(["Shift"]);
  expect(await js("(await computer.app('Notes')).name()")).toMatchObject({ fresh: true, result: "Notes" });
});

test("a reset ends the flow that is under way", async () => {
  const { flow, write, kernel, computer } = await openKernel([], { attach: false });
  const started = computer.waitForEvent("notify");
  const outcome = flow(
    write("wait.mjs", `export default () => computer.notify("now").then(() => new Promise(() => {}))`),
  );
  await started;
  await kernel.reset();
  expect((await outcome).error.code).toBe("kernelReset");
});
