import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "axwright";
import { expect, onTestFinished, test } from "vitest";
import { oversightOf } from "../internals.js";
import { PATIENT } from "./person.js";

const REFUSED = { code: "refused", rule: "protected.embedder" };

/** An app with a window, which runs a command and tells its pid. The command ends with it. */
const EDITOR = `
  const command = require("child_process").spawn(process.execPath, ["--eval", "setInterval(() => {}, 1000)"]);
  process.send(command.pid, () => {
    const messageBox = require("koffi").load("user32.dll").func("int MessageBoxW(void *, str16, str16, int, int, int)");
    messageBox(null, "Source code", "Editor", 0, 0, 0);
  });`;

async function connectWithHosts() {
  const hosts = [];
  const spawnHost = (entry) => hosts[hosts.push(fork(entry, [], { execArgv: [] })) - 1];
  const computer = await connect({ host: { spawn: spawnHost } });
  onTestFinished(() => computer.close());
  const protect = (pid) => oversightOf(computer).protectEmbeddersOf(pid, new AbortController().signal);
  return { computer, hosts, protect };
}

test("refuses the app that another process runs in, also after the host restarts", async () => {
  const { computer, hosts, protect } = await connectWithHosts();
  const editor = spawn(process.execPath, ["--eval", EDITOR], {
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  onTestFinished(() => editor.kill());
  const [commandPid] = await once(editor, "message");
  const window = await (await computer.app({ pid: editor.pid })).firstWindow();
  expect(await window.ariaSnapshot()).toContain("Source code");
  const notepad = await computer.launch("Notepad");
  onTestFinished(() => process.kill(notepad.pid()));

  await protect(commandPid);
  await expect(window.ariaSnapshot()).rejects.toMatchObject(REFUSED);
  await expect(window.getByRole("button").click()).rejects.toMatchObject(REFUSED);

  hosts[0].kill("SIGKILL");
  // once() would fail on the error of a ping that is sent meanwhile.
  await new Promise((resolve) => hosts[0].once("exit", resolve));
  await expect
    .poll(() => computer.app({ pid: editor.pid }).catch((error) => error), PATIENT)
    .toMatchObject(REFUSED);
  expect(hosts).toHaveLength(2);
  expect(await (await notepad.firstWindow()).ariaSnapshot()).toContain("textbox");
});

test("fails for a process that has ended", async () => {
  const { protect } = await connectWithHosts();
  await expect(protect(999_996)).rejects.toMatchObject({ code: "targetClosed" });
});
