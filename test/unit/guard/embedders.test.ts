import { expect, test } from "vitest";

import { linuxBackend } from "../../../src/backends/linux/backend.js";
import { oversightOf } from "../../../src/core/features/oversight.js";
import { VirtualDesktop } from "../../../src/testing.js";
import { connectTo, openWindow } from "../api/desktop.js";
import { addMail, BODY, expectFailure, expectRefusal, windowOf } from "./setup.js";

const CALLER = 4242;

const protect = (computer, pid = CALLER, signal = new AbortController().signal) =>
  oversightOf(computer).protectEmbeddersOf(pid, signal);

/** Notes, attached already, in which the process `CALLER` runs. No other answer of the backend says so. */
async function openEmbedder() {
  const captures = [];
  const overrides = (real) => ({
    async apps({ embedding, ...request }, deadline) {
      const apps = await real.apps(request, deadline);
      if (embedding === undefined) {
        return apps;
      }
      const embedders = apps.filter(({ name }) => name === "Notes" && embedding === CALLER);
      return embedders.map((app) => ({ ...app, embedsCaller: true }));
    },
    capture(request, deadline) {
      captures.push(request);
      return real.capture(request, deadline);
    },
  });
  return { ...(await openWindow([BODY], { overrides })), captures };
}

test("refuses an app that was attached before, for good, and no other", async () => {
  const { desktop, computer, notes, app, window, captures } = await openEmbedder();
  const mail = addMail(desktop);
  await protect(computer);
  await protect(computer, CALLER + 1);
  for (const attempt of [
    () => window.ariaSnapshot(),
    () => window.screenshot(),
    () => window.getByRole("textbox").fill("x"),
    () => window.keyboard.press("a"),
    () => app.forceQuit(),
    () => computer.app("Notes"),
    () => computer.launch("Notes"),
  ]) {
    await expectRefusal(attempt(), "protected.embedder");
  }
  expect(notes.received).toEqual([]);
  await computer.screenshot();
  expect(captures).toMatchObject([{ exclude: [notes.pid] }]);
  await (await windowOf(computer, "Mail")).getByRole("textbox").fill("x");
  expect(mail.node("body").value).toBe("x");
});

test("refuses the Dock icon of such an app", async () => {
  const { desktop, computer } = await openEmbedder();
  const dock = desktop.setShell("dock", [{ role: "button", name: "Notes" }]);
  await protect(computer);
  await expectRefusal(computer.shell.dock().getByRole("button").click(), "protected.embedder");
  expect(dock.app.received).toEqual([]);
});

test.each([
  ["paused", ({ notes }) => notes.userInput(), ({ computer }) => computer.resume()],
  ["stopped", ({ computer }) => computer.emergencyStop(), ({ computer }) => computer.clearEmergencyStop()],
  [
    "sessionLocked",
    ({ desktop }) => desktop.setSession("locked"),
    ({ desktop }) => desktop.setSession("active"),
  ],
])("works while calls fail with %s", async (code, begin, end) => {
  const scene = await openEmbedder();
  await scene.window.getByRole("textbox").fill("x");
  await begin(scene);
  await expect.poll(() => scene.computer.apps().catch((error) => error.code)).toBe(code);
  await protect(scene.computer);
  await end(scene);
  await expectRefusal(scene.window.ariaSnapshot(), "protected.embedder");
});

test("protects no virtual app that happens to have the pid", async () => {
  const { computer, notes, window } = await openWindow([BODY]);
  await protect(computer, notes.pid);
  expect(await window.ariaSnapshot()).toContain("Body");
});

test("does nothing on Linux", async () => {
  const computer = await connectTo({ backend: linuxBackend });
  await expect(protect(computer)).resolves.toBeUndefined();
});

test("fails when the backend does, or the signal ends it", async () => {
  const overrides = () => ({ apps: () => Promise.reject(new Error("no process table")) });
  const computer = await connectTo(new VirtualDesktop(), { overrides });
  await expectFailure(protect(computer), "backendFailed");
  await expectFailure(protect(computer, CALLER, AbortSignal.abort()), "cancelled");
});
