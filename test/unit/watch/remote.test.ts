import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";

import { Monitor } from "../../../src/surfaces/session/monitor.js";
import { Session } from "../../../src/surfaces/session/session.js";
import { connectWith } from "../../../src/surfaces/session/settings.js";
import { Panel } from "../../../src/surfaces/watch/panel.js";
import { builtEntry } from "../built-package.js";
import { closing, farMachine, SOON } from "../remote/rig.js";
import { scratchFolder } from "../tasks/setup.js";

const cli = builtEntry("cli");

function settingsFor({ command }) {
  const stateDir = scratchFolder();
  writeFileSync(join(stateDir, "policy.json"), JSON.stringify({ version: 1, access: "allow" }));
  return { name: "default", stateDir, isVirtual: false, remote: { command, cwd: stateDir } };
}

test("the panel shows the far stop, which its own Clear doesn't end", async () => {
  const far = await farMachine(cli);
  const settings = settingsFor(far);
  const panel = new Panel(settings, closing(await connectWith(settings, {})));
  const state = async () => (await panel.answer({ type: "state" })).state;
  await panel.answer({ type: "emergencyStop" });
  await panel.answer({ type: "clearStop" });
  await expect.poll(state, SOON).toMatchObject({
    isEmergency: false,
    remote: { isStopped: true, message: expect.stringContaining("on that machine") },
  });
  await (await far.local()).clearEmergencyStop();
  await expect.poll(async () => (await state()).remote, SOON).toBeUndefined();
});

test("a preview doesn't log on again for each frame while the far machine is away", async () => {
  const prelude = `
    const { appendFileSync, existsSync } = await import("node:fs");
    if (existsSync(process.env.AXWRIGHT_HOME + "/logons")) {
      appendFileSync(process.env.AXWRIGHT_HOME + "/logons", "x");
      process.exit(255);
    }`;
  const far = await farMachine(cli, { prelude });
  const session = closing(await Session.start("CLI", settingsFor(far)));
  const monitor = new Monitor(session);
  await (await session.computer.app("Notes")).ariaSnapshot();
  expect((await monitor.answer({ wish: "frame" })).frame).toMatchObject({ width: 400 });

  writeFileSync(join(far.home, "logons"), "");
  process.kill(far.relayPid(), "SIGKILL");
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
  vi.advanceTimersByTime(1_000_000);
  for (let count = 0; count < 4; count += 1) {
    expect(await monitor.answer({ wish: "frame" })).toEqual({
      problem: expect.stringContaining("driven machine"),
    });
  }
  const logons = () => readFileSync(join(far.home, "logons"), "utf8").length;
  const before = logons();
  expect(before).toBeLessThanOrEqual(1);
  vi.advanceTimersByTime(10_001);
  await monitor.answer({ wish: "frame" });
  expect(logons()).toBe(before + 1);
});
