import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";

import { builtEntry } from "../built-package.js";
import { cliIn } from "./setup.js";

const entry = builtEntry("cli");
const ALLOW = { access: "allow" };

test("doctor exits 0 when ready, 1 when something needs attention and 2 where it can't run", async () => {
  const { cli, start } = cliIn(entry);
  expect((await cli("doctor")).code).toBe(0);
  expect((await cli("permissions")).stdout).toContain("accessibility: allowed");
  await cli("stop");
  expect(await cli("doctor")).toMatchObject({ code: 1, stdout: expect.stringMatching(/^FAIL .*stop/m) });
  if (process.platform === "linux") {
    expect((await start(["doctor"])).code).toBe(2);
  }
});

test("the self-test writes its report", async () => {
  const { cli, home } = cliIn(entry);
  expect((await cli("doctor", "--self-test")).code).toBe(0);
  expect(JSON.parse(readFileSync(join(home, "axwright-self-test.json"), "utf8"))).toMatchObject({ ok: true });
});

test("wrong usage exits 2 with its cause, as JSON too", async () => {
  const { cli, json } = cliIn(entry);
  for (const [words, cause] of [
    [["snapshto"], /Did you mean snapshot/],
    [["fill", "Body", "oat", "milk"], /Put quotes around/],
    [["click", "--x", "left", "--y", "1"], /click\.x: .*number/],
    [["apps", "--session", "../x"], /--session: expected/],
    [["grant", "Notes", "--expires", "8d"], /at most 7d/],
    [["run", "note.yaml", "--input", "body=@missing.txt"], /--input body: .*ENOENT/],
  ]) {
    expect(await cli(...words)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(cause) });
  }
  expect(await json("apps", "--colour")).toMatchObject({ ok: false, error: { code: "invalidArgument" } });
});

test("a task file saves a document, with inputs from a word and from a file as an editor saves it", async () => {
  const { cli, home } = cliIn(entry, ALLOW);
  writeFileSync(join(home, "path.txt"), `\ufeff${join(home, "Grüße.txt")}\r\n`);
  const task = resolve("examples/tasks/save-note.yaml");
  const { code, stderr } = await cli("run", task, "--input", "editor=TextEdit", "--input", "path=@path.txt");
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^1\. .*running\n1\. .*done\n2\. /)]);
  expect(readFileSync(join(home, "Grüße.txt"), "utf8")).toBe("Oat milk, 2 × 1 l");
});

test.skipIf(process.platform === "win32")(
  "the resume command that is printed runs in a shell, once it has its value",
  async () => {
    const { cli, env } = cliIn(entry, ALLOW);
    const asked = await cli("run", 'fill "Body" with {{größe}}', "--app", "Notes", "--session", "night");
    expect(asked.code).toBe(4);
    const [, line] = /^Go on with: (.*)$/m.exec(asked.stderr);
    const inShell = (text) =>
      execFileSync("sh", ["-c", `axwright() { "$0" "${entry}" "$@"; }; ${text}`, process.execPath], {
        env,
        stdio: "pipe",
      });
    expect(() => inShell(line)).toThrow(/größe: put its value in place/);
    inShell(line.replace("<value>", "2 $litres; large"));
    expect((await cli("text", "Body", "--session", "night")).stdout).toBe("2 $litres; large\n");
  },
);

test("the sample's editor opens no file outside the temporary folder", async () => {
  const { cli, start, home, env } = cliIn(entry, ALLOW);
  env.TMPDIR = env.TEMP = join(home, "temporary");
  mkdirSync(env.TMPDIR);
  writeFileSync(join(home, "private.txt"), "canary");
  await cli("open", "TextEdit");
  await cli("menu", "File > Open");
  await start(["--virtual", "choose-files", "private.txt"]);
  const { stdout } = await cli("snapshot");
  expect([stdout.includes("could not be opened"), stdout.includes("canary")]).toEqual([true, false]);
});

test("a detached task is waited for, and cancelled", async () => {
  const { cli, json } = cliIn(entry, ALLOW);
  const { id } = await json("run", 'click "Later"', "--app", "Notes", "--detach");
  const waiting = json("status", id, "--wait");
  expect((await cli("cancel", id)).code).toBe(0);
  expect(await waiting).toMatchObject({ ok: false, status: "cancelled" });
});

test("menu, select and standard input reach the app", async () => {
  const { cli, start } = cliIn(entry, ALLOW);
  await start(["--virtual", "fill", "Body", "-", "--app", "Notes"], "tea\r\nrice\r\n");
  await cli("select", "Priority", "High");
  await cli("menu", "File > Save");
  expect((await cli("text")).stdout).toMatch(/^tea\nrice\n.*^High$.*^Saved$/ms);
});

test("js keeps bindings and shares the session's refs, and a flow gets its arguments", async () => {
  const { cli, json, start, home } = cliIn(entry, ALLOW);
  const code =
    'const notes = await computer.app("Notes"); console.log(notes.name()); await notes.ariaSnapshot()';
  const first = await json("js", code);
  expect(first).toMatchObject({ ok: true, fresh: true, console: ["Notes"] });
  await cli("fill", /"Body" \[ref=(.*?)\]/.exec(first.result)[1], "tea");
  expect((await start(["--virtual", "js"], 'await notes.getByRole("textbox").inputValue()')).stdout).toBe(
    "tea\n",
  );
  expect((await cli("js", 'await computer.grants.add("Mail")')).code).toBe(3);
  await cli("js-reset");
  expect(await json("js", "typeof notes")).toMatchObject({ fresh: true, result: "undefined" });
  writeFileSync(
    join(home, "flow.mjs"),
    'export default async ({ text }) => (await computer.app("Notes")).getByRole("textbox").fill(text);',
  );
  await cli("flow", "flow.mjs", "--arg", "text=@@home");
  expect((await cli("text", "Body")).stdout).toBe("@home\n");
});

test("a text that starts with a dash goes after --, and isn't echoed otherwise", async () => {
  const { cli } = cliIn(entry, ALLOW);
  const mistaken = await cli("fill", "Body", "-Very secret", "--app", "Notes");
  expect([mistaken.code, mistaken.stderr.includes("Put --"), mistaken.stderr.includes("secret")]).toEqual([
    2,
    true,
    false,
  ]);
  await cli("fill", "--app", "Notes", "Body", "--", "-Very");
  await cli("type", "Body", "--", "-");
  expect((await cli("text", "Body")).stdout).toBe("-Very-\n");
});
