import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import type { AppInfo } from "../../../src/core/base/backend-data.js";
import { AMPLE, eventually, isRunning, startHost, type Rig } from "./rig.js";

const app = { name: "Node", id: "node", path: process.execPath };
const STAY = `setTimeout(() => {}, ${AMPLE})`;

async function launch(rig: Rig, code: string, options: object = {}): Promise<AppInfo> {
  const info = (await rig.call("launch", {
    mode: "spawn",
    app,
    args: ["-e", code],
    env: {},
    ...options,
  })) as AppInfo;
  onTestFinished(() => {
    if (!rig.events.some(({ type }) => type === "exit") && isRunning(info.pid)) {
      process.kill(info.pid, "SIGKILL");
    }
  });
  return info;
}

const outputOf = (rig: Rig): string =>
  rig.events.map((event) => (event.type === "output" ? event.text : "")).join("");
const exited = (rig: Rig) => eventually(() => expect(rig.events.at(-1)?.type).toBe("exit"));

it("passes env and cwd, and reports stdout and stderr before the exit code", async () => {
  const rig = await startHost();
  const code = `console.log(process.env.GREETING, process.cwd()); console.error("PATH" in process.env); process.exitCode = 3`;
  const info = await launch(rig, code, { env: { GREETING: "grüß 🙂" }, cwd: rig.built });
  expect(info).toMatchObject({ name: "Listed", instance: "one" });
  expect(rig.events).toEqual([]);
  await exited(rig);
  expect(outputOf(rig)).toBe(`grüß 🙂 ${realpathSync(rig.built)}\ntrue\n`);
  expect(rig.events.at(-1)).toEqual({ type: "exit", pid: info.pid, exitCode: 3 });
});

it("keeps characters whole in a large output", async () => {
  const rig = await startHost();
  await launch(rig, `process.stdout.write("語".repeat(100000))`);
  await exited(rig);
  expect(outputOf(rig) === "語".repeat(100_000)).toBe(true);
});

it.skipIf(process.platform === "win32")(
  "reports one exit, with its signal, across a restart of the host",
  async () => {
    const rig = await startHost();
    const { pid } = await launch(rig, STAY);
    process.kill(await rig.hostPid(), "SIGKILL");
    await rig.call("perform", { pid, does: { emit: { type: "exit", pid } } });
    process.kill(pid, "SIGTERM");
    await exited(rig);
    await rig.call("perform", { pid, does: { emit: { type: "exit", pid } } });
    expect(rig.events).toEqual([{ type: "exit", pid, signal: "SIGTERM" }]);
  },
);

it("describes an app that the driver no longer finds by its identity", async () => {
  const rig = await startHost();
  rig.flag("no-apps");
  const info = await launch(rig, "process.exit(7)");
  expect(info).toEqual({ ...app, pid: expect.any(Number), instance: expect.any(String), elevated: false });
  await exited(rig);
  expect(rig.events).toEqual([{ type: "exit", pid: info.pid, exitCode: 7 }]);
});

it.each([
  [
    { app: { name: "x", path: join(import.meta.dirname, "absent") } },
    "appNotFound",
    /no executable at .*absent/,
  ],
  [
    { app: { name: "x", path: import.meta.filename } },
    "invalidArgument",
    /launch\.test\.ts could not be run/,
  ],
  [{ app: { name: "x" } }, "invalidArgument", /path of its executable/],
  [{ cwd: join(import.meta.dirname, "absent") }, "invalidArgument", /^cwd: .*absent is not a folder/],
  [
    { env: { TOKEN: "hunter2\0" } },
    "invalidArgument",
    /^env: a null character can't be passed to a process\.$/,
  ],
])("refuses bad request %# and names the cause", async (options, code, message) => {
  await expect(launch(await startHost(), "", options)).rejects.toMatchObject({
    code,
    delivery: "notSent",
    message: expect.stringMatching(message),
  });
});
