import { mkdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { StopFlag } from "../../../src/core/state/stop-flag.js";
import { freezeClock, newFolder, plant } from "./rig.js";

test("a stop holds for everyone until it is cleared, and says who set it and when", async () => {
  freezeClock("2026-03-04T05:06:07.000Z");
  const folder = newFolder();
  await new StopFlag(folder).set("the hotkey");
  const flag = new StopFlag(folder);
  await flag.set("a latecomer");
  expect(flag.check().message).toMatch(/the hotkey.*2026-03-04T05:06:07.*computer\.clearEmergencyStop\(\)/);
  expect(flag.check()).not.toBe(flag.check());
  await flag.clear();
  expect(flag.check()).toBeUndefined();
});

test.each(["{", '{"version":1}', '{"version":2}'])("the file %j counts as a stop and stays", async (text) => {
  const folder = newFolder();
  const path = plant(folder, "stop.json", text);
  const flag = new StopFlag(folder);
  expect(flag.check()).toMatchObject({ code: "stopped", message: expect.stringContaining(path) });
  await flag.set("me");
  await expect(flag.clear()).rejects.toMatchObject({
    code: "stopped",
    message: expect.stringContaining("delete the file"),
  });
  expect(readFileSync(path, "utf8")).toBe(text);
});

test("a stop file that can't be read counts as a stop", () => {
  const folder = newFolder();
  mkdirSync(folder.pathOf("stop.json"), { recursive: true });
  expect(new StopFlag(folder).check()?.code).toBe("stopped");
});
