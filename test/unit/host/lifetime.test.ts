import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { AMPLE, eventually, isRunning, startHost, type Rig } from "./rig.js";

const HOLD_SHIFT = `await backend.input({ route: "real", events: [{ type: "keyDown", key: "Shift" }] }, deadline);`;
const SHIFT_UP = [{ type: "keyUp", key: "Shift", modifiers: [] }];

/** Runs the code with -e, a flag that would make the host run it again if the host inherited it. */
function runScript(rig: Rig, body: string, format: "js" | "cjs" = "js"): ChildProcess {
  const url = pathToFileURL(join(rig.built, `backend.${format}`)).href;
  const code = `(async () => {
    const { hostBackend } = await import(${JSON.stringify(url)});
    const backend = hostBackend({ platform: "windows", driver: ${JSON.stringify(rig.driver)} });
    const deadline = { timeout: ${AMPLE} };
    ${body}
  })()`;
  const script = spawn(process.execPath, ["-e", code], { stdio: ["ignore", "ignore", "inherit"] });
  onTestFinished(() => void script.kill("SIGKILL"));
  return script;
}

it.each(["js", "cjs"] as const)(
  "a script on the .%s build lives for its calls and ends when idle",
  async (format) => {
    const rig = await startHost();
    const script = runScript(
      rig,
      `backend.listen(() => {});
     await backend.watch({ pids: [1], notifications: true }, deadline);
     await backend.readTree({ pid: 1 }, deadline);
     process.exitCode = 42 + process.listenerCount("SIGINT") + process.listenerCount("SIGTERM");`,
      format,
    );
    expect(await once(script, "exit")).toEqual([42, null]);
    const { host } = await rig.received("readTree");
    await eventually(() => expect(isRunning(host)).toBe(false));
  },
);

it("the host releases held keys and ends when its parent is killed, despite a worker in native code", async () => {
  const rig = await startHost();
  const script = runScript(
    rig,
    `${HOLD_SHIFT} await backend.perform({ pid: 1, does: { blockInNativeCode: true } }, deadline);`,
  );
  const { host } = await rig.received("nativeSleep");
  script.kill("SIGKILL");
  expect(await rig.received("input", 2)).toMatchObject({ host, request: { events: SHIFT_UP } });
  await eventually(() => expect(isRunning(host)).toBe(false));
});

it("a host whose main thread hangs still ends with its parent", async () => {
  const rig = await startHost();
  const script = runScript(rig, `await backend.status({ does: { blockInNativeCode: true } }, deadline);`);
  const { host } = await rig.received("nativeSleep");
  script.kill("SIGKILL");
  await eventually(() => expect(isRunning(host)).toBe(false));
});

it("a launched app doesn't keep the script alive, and can still write after the script has ended", async () => {
  const rig = await startHost();
  const [go, survived] = ["go", "survived"].map((name) => join(dirname(rig.driver), name));
  const app = `
    const fs = require("node:fs");
    setTimeout(process.exit, ${AMPLE});
    setInterval(() => {
      if (fs.existsSync(${JSON.stringify(go)})) {
        fs.writeSync(1, "still here");
        fs.writeFileSync(${JSON.stringify(survived)}, "");
        process.exit();
      }
    }, 20);`;
  const request = {
    mode: "spawn",
    app: { name: "node", path: process.execPath },
    args: ["-e", app],
    env: {},
  };
  const script = runScript(rig, `await backend.launch(${JSON.stringify(request)}, deadline);`);
  expect(await once(script, "exit")).toEqual([0, null]);
  rig.flag("go");
  await eventually(() => expect(existsSync(survived as string)).toBe(true));
});
