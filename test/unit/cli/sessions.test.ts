import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { connect } from "node:net";
import { dirname } from "node:path";
import { expect, test, vi } from "vitest";

import { builtEntry } from "../built-package.js";
import { refOf } from "../commands/setup.js";
import { cliIn, isRunning } from "./setup.js";

const entry = builtEntry("cli");
const ALLOW = { access: "allow" };
const eventually = (check) => vi.waitUntil(check, { timeout: 20_000 });

test("refs last from one command to the next, until end stops the process", async () => {
  const { cli, json, registration } = cliIn(entry, ALLOW);
  const ref = refOf((await cli("snapshot", "--app", "Notes")).stdout, "Body");
  expect(await cli("type", ref, " and tea")).toEqual({ code: 0, stdout: "Added the text.\n", stderr: "" });
  expect(await json("text", ref)).toMatchObject({ ok: true, text: "eggs\nflour and tea" });
  const { pid, address } = registration("cli-default");
  await cli("end");
  await eventually(() => !isRunning(pid));
  expect(existsSync(dirname(address))).toBe(false);
});

test("a second session gets appBusy, and killing the first leaves nothing locked", async () => {
  const { cli, json, registration } = cliIn(entry, ALLOW);
  const save = (session) => ["click", "Save", "--app", "Notes", "--session", session];
  await cli(...save("first"));
  expect((await cli(...save("second"))).code).toBe(5);
  expect((await json(...save("second"))).error).toMatchObject({
    code: "appBusy",
    holder: "CLI session first",
  });
  const killed = registration("cli-first");
  process.kill(killed.pid, "SIGKILL");
  await eventually(() => !isRunning(killed.pid));
  expect((await cli(...save("second"), "--diff")).stdout).toContain("Saved");
  await cli("end", "--session", "second");
  expect((await cli(...save("first"), "--diff")).stdout).toContain("Saved");
  expect(registration("cli-first").pid).not.toBe(killed.pid);
});

test("a command whose session is killed says that it may have acted, and isn't repeated", async () => {
  const { cli, json, registration } = cliIn(entry, ALLOW);
  const running = cli("run", 'click "Save" and click "Later"', "--app", "Notes", "--json");
  let progress = "";
  running.child.stderr.on("data", (chunk) => (progress += chunk));
  await eventually(() => progress.includes('"Later": running'));
  process.kill(registration("cli-default").pid, "SIGKILL");
  expect(JSON.parse((await running).stdout).error).toMatchObject({
    code: "sessionLost",
    delivery: "unknown",
  });
  expect((await json("status")).tasks).toMatchObject([{ status: "interrupted" }]);
});

test("commands that start a session at the same time share one", async () => {
  const { cli, json } = cliIn(entry, ALLOW);
  await Promise.all(["a", "b", "c"].map((letter) => cli("type", "To", letter, "--app", "Mail")));
  expect([...(await json("text", "To")).text].sort()).toEqual(["a", "b", "c"]);
});

test("an idle session ends by itself", async () => {
  const { cli, registration } = cliIn(entry, ALLOW);
  await cli("apps", "--session-idle", "3s");
  const { pid } = registration("cli-default");
  await eventually(() => !isRunning(pid));
  expect(() => registration("cli-default")).toThrow(/ENOENT/);
});

test("the socket is its owner's alone, and answers nobody without the token", async () => {
  const { cli, json, registration } = cliIn(entry, ALLOW);
  await cli("apps");
  const { address } = registration("cli-default");
  if (process.platform !== "win32") {
    expect(statSync(dirname(address)).mode & 0o777).toBe(0o700);
  }
  const invocation = { command: "fill", args: { app: "Notes", name: "Body", text: "changed" } };
  const heard = [];
  const socket = connect(address).on("data", (chunk) => heard.push(chunk));
  socket.write(`{"type":"hello","token":"wrong"}\n${JSON.stringify({ type: "run", invocation })}\n`);
  await once(socket, "close");
  expect([heard, (await json("text", "Body", "--app", "Notes")).text]).toEqual([[], "eggs\nflour"]);
});

test("a policy file that is wrong is named, and no session runs without it", async () => {
  const { cli, registration } = cliIn(entry, { acess: "allow" });
  expect(await cli("apps")).toMatchObject({ code: 3, stderr: expect.stringMatching(/policy\.json .*acess/) });
  expect(() => registration("cli-default")).toThrow(/ENOENT/);
  expect((await cli("doctor")).code).toBe(1);
});
