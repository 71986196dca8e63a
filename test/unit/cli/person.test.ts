import { describe, expect, test, vi } from "vitest";

import { builtEntry } from "../built-package.js";
import { cliIn, HAS_TERMINAL } from "./setup.js";

const entry = builtEntry("cli");

test("granting, approving and clearing the stop are refused without a terminal", async () => {
  const { cli, start, json } = cliIn(entry, { access: "allow" });
  await cli("stop");
  for (const words of [["grant", "Notes"], ["approve"], ["stop", "--clear"]]) {
    expect(await start(["--virtual", ...words], "y\n")).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("needs a person at a terminal"),
    });
  }
  expect((await json("grant")).grants).toEqual([]);
  expect(await cli("snapshot", "--app", "Notes")).toMatchObject({ code: 4, stdout: "" });
});

describe.skipIf(!HAS_TERMINAL)("at a terminal (needs util-linux's script)", () => {
  test("a grant needs a yes, lets a session in, and ends when it is revoked", async () => {
    const { atTerminal, cli, json } = cliIn(entry);
    expect((await atTerminal("", "grant", "Notes")).code).toBe(3);
    await atTerminal("y", "grant", "Notes", "--expires", "2h", "--foreground");
    const [grant] = (await json("grant")).grants;
    expect(grant).toMatchObject({ app: "com.example.notes", foreground: true });
    expect(Math.round((Date.parse(grant.expiresAt) - Date.now()) / 3_600_000)).toBe(2);
    expect((await cli("fill", "Body", "canary", "--app", "Notes")).code).toBe(0);
    await cli("revoke", "Notes");
    expect(await atTerminal("n", "snapshot")).toMatchObject({
      code: 3,
      output: expect.stringContaining("Allow?"),
    });
    const { stdout } = await cli("log");
    expect(stdout).toMatch(/CLI session default: fill com\.example\.notes .*\(6 characters\) -> ok/);
    expect(stdout).not.toContain("canary");
  });

  test("a command asks right there: once for the app, and each time for Send", async () => {
    const { atTerminal, cli } = cliIn(entry);
    const { output } = await atTerminal("y", "click", "Send", "--app", "Mail");
    expect(output).toMatch(/read and control "Mail".*the button "Send" \(click\) in "Mail".*Clicked/s);
    expect((await atTerminal("n", "click", "Send")).code).toBe(3);
    expect((await cli("snapshot")).stdout.match(/listitem/g)).toHaveLength(1);
  });

  test("a command without one waits for approve", async () => {
    const { atTerminal, cli } = cliIn(entry);
    const waiting = cli("text", "Body", "--app", "Notes");
    let said = "";
    waiting.child.stderr.on("data", (chunk) => (said += chunk));
    const [, id] = await vi.waitUntil(() => /axwright approve (\w+) --virtual/.exec(said), {
      timeout: 30_000,
    });
    expect((await atTerminal("y", "approve", "0000")).code).toBe(2);
    await atTerminal("y", "approve", id);
    expect(await waiting).toMatchObject({ code: 0, stdout: "eggs\nflour\n" });
  });

  test.each(["y\n", "y"])("%j typed before the question is no answer to it", async (early) => {
    const { atTerminal, cli } = cliIn(entry, { access: "allow" });
    expect((await atTerminal({ early, answer: "" }, "click", "Send", "--app", "Mail")).code).toBe(3);
    expect((await cli("snapshot")).stdout).not.toContain("listitem");
  });

  test("a detached task's prompt goes to whoever waits for the task", async () => {
    const { atTerminal, cli, json } = cliIn(entry, { access: "allow" });
    const { id } = await json("run", 'click "Send"', "--app", "Mail", "--detach");
    expect((await atTerminal("y", "status", id, "--wait")).code).toBe(0);
    expect((await cli("snapshot", "--app", "Mail")).stdout).toContain("listitem");
  });

  test("a paused session doesn't idle out of its pause", async () => {
    const { atTerminal, cli } = cliIn(entry, { access: "allow" });
    await cli("click", "Save", "--app", "Notes", "--session-idle", "5s");
    await atTerminal("n", "handoff", "May I?");
    const other = async () => (await cli("click", "Save", "--app", "Notes", "--session", "other")).code;
    await expect.poll(other, { timeout: 40_000 }).toBe(0);
    expect((await cli("snapshot", "--app", "Notes")).code).toBe(4);
    await atTerminal("y", "handoff", "May I?");
  });

  test("the stop is cleared by a yes", async () => {
    const { atTerminal, cli } = cliIn(entry, { access: "allow" });
    await cli("stop");
    await atTerminal("y", "stop", "--clear");
    expect((await cli("snapshot", "--app", "Notes")).code).toBe(0);
  });
});
