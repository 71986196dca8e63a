import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";

import { connect } from "../../../src/index.js";
import { VirtualDesktop } from "../../../src/testing.js";
import { builtEntry } from "../built-package.js";
import { scratchFolder } from "../tasks/setup.js";

test("stop reaches a caller of the real desktop that has another state folder, and no virtual one", async () => {
  const home = scratchFolder();
  vi.stubEnv("HOME", home);
  vi.stubEnv("USERPROFILE", home);
  onTestFinished(() => vi.unstubAllEnvs());
  const desktop = new VirtualDesktop({ platform: "macos" });
  // A backend that names no folder of its own stands for this machine's desktop.
  const backend = { ...desktop.backend(), stateDir: undefined };
  await using real = await connect({ backend, stateDir: join(home, "elsewhere") });
  await using virtual = await connect({ backend: desktop.backend() });
  await real.apps();

  const env = { ...process.env, AXWRIGHT_HOME: join(home, "of the terminal") };
  await promisify(execFile)(process.execPath, [builtEntry("cli"), "stop"], { env });
  await expect(real.apps()).rejects.toMatchObject({ code: "stopped" });
  expect(await virtual.apps()).toEqual([]);

  await real.clearEmergencyStop();
  expect(await real.apps()).toEqual([]);
});
