import { fork } from "node:child_process";
import { beforeEach, expect, test } from "vitest";
import { oversightOf } from "../../internals.js";
import { launchScene } from "../apps/scene.js";
import { startMac } from "../mac.js";
import { expectNothingOwned } from "./helpers.js";

const REFUSED = { code: "refused", rule: "protected.embedder" };
/** Above any pid that Linux gives out. */
const SHELL_PID = 5_000_000;
const COMMAND_PID = 5_000_001;

let desktop;
let computer;
let hosts;

beforeEach(async () => {
  const mac = await startMac();
  desktop = mac.desktop;
  hosts = [];
  const spawn = (entry) => hosts[hosts.push(fork(entry, [], { execArgv: [] })) - 1];
  computer = await mac.connect({ host: { spawn } });
});

const protect = () => oversightOf(computer).protectEmbeddersOf(COMMAND_PID, new AbortController().signal);

function runCommandIn(app) {
  desktop.processes.invent(SHELL_PID, "/bin/zsh", app.pid);
  desktop.processes.invent(COMMAND_PID, "/usr/local/bin/node", SHELL_PID);
}

test("refuses the app that another process runs in, also after the host restarts", async () => {
  const editor = await launchScene(desktop, { name: "Editor", windows: [{ title: "Source code" }] });
  const other = await desktop.launch({ name: "Other" });
  runCommandIn(editor);
  const window = await (await computer.app("Editor")).firstWindow();
  await protect();
  await expect(window.ariaSnapshot()).rejects.toMatchObject(REFUSED);

  hosts[0].kill("SIGKILL");
  // once() would fail on the error of a ping that is sent meanwhile.
  await new Promise((resolve) => hosts[0].once("exit", resolve));
  await expect.poll(() => computer.app("Editor").catch((error) => error)).toMatchObject(REFUSED);
  await expect(computer.launch(editor.path)).rejects.toMatchObject(REFUSED);
  expect(hosts).toHaveLength(2);
  expect((await computer.app("Other")).pid()).toBe(other.pid);
});

test("refuses the app that is responsible for that process, and never Finder", async () => {
  const finder = await desktop.launch({ name: "Finder", bundleId: "com.apple.finder" });
  const holder = await desktop.launch({ name: "Holder" });
  runCommandIn(finder);
  await computer.app("Holder");
  desktop.processes.responsiblePid = holder.pid;
  await protect();
  await expect(computer.app("Holder")).rejects.toMatchObject(REFUSED);
  expect((await computer.app("Finder")).pid()).toBe(finder.pid);
  await expectNothingOwned(desktop, computer);
});

test("fails for a process that has ended", async () => {
  await expect(protect()).rejects.toMatchObject({ code: "targetClosed" });
});
