import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

import { remoteFolderIn } from "../../../src/backends/remote/state-folder.js";
import { StateFolder } from "../../../src/core/state/folder.js";
import { StopFlag } from "../../../src/core/state/stop-flag.js";
import { approveCommand } from "../../../src/surfaces/session/settings.js";
import { joinWords, quoted, splitWords } from "../../../src/surfaces/session/words.js";
import { builtEntry } from "../built-package.js";
import { scratchFolder } from "../tasks/setup.js";
import { farMachine, relayCommand } from "./rig.js";

const entry = builtEntry("cli");
const SLOW = { timeout: 90_000 };

function cliAt(home, { cwd = home, ...variables } = {}) {
  const env = {
    ...process.env,
    HOME: home,
    AXWRIGHT_HOME: home,
    AXWRIGHT_SESSION: "",
    AXWRIGHT_REMOTE: "",
    ...variables,
  };
  return (...words) =>
    new Promise((resolve) => {
      execFile(process.execPath, [entry, ...words], { env, cwd }, (error, stdout, stderr) =>
        resolve({ code: error ? error.code : 0, stdout, stderr }),
      );
    });
}

/** A client's state folder, whose policy allows that one remote's apps. */
function homeAllowing(command) {
  const home = scratchFolder();
  const { path } = remoteFolderIn(new StateFolder(home), command);
  mkdirSync(path, { recursive: true });
  writeFileSync(join(path, "policy.json"), JSON.stringify({ version: 1, access: "allow" }));
  return home;
}

test.each([
  ["ssh  mac axwright host", ["ssh", "mac", "axwright", "host"]],
  [
    String.raw`"C:\Program Files\ssh.exe" -o'a b'="c" $HOME`,
    [String.raw`C:\Program Files\ssh.exe`, "-oa b=c", "$HOME"],
  ],
  [`ssh "it's" '' '"'`, ["ssh", "it's", "", '"']],
])("%s splits into words, and joins again", (line, words) => {
  expect(splitWords(line, "--remote")).toEqual(words);
  expect(splitWords(joinWords(words), "--remote")).toEqual(words);
});

test("the way to approve names the remote", () => {
  const settings = { isVirtual: false, remote: { command: ["ssh", "mac"] } };
  expect(approveCommand(settings, "5e27")).toBe(`axwright approve 5e27 --remote ${quoted("ssh mac")}`);
});

test.each([
  [["apps", "--remote", "ssh 'mac"], "a quote isn't closed"],
  [["apps", "--remote", "ssh mac", "--virtual"], "--virtual"],
  [["host", "--remote", "ssh mac"], "host"],
])("%j is wrong usage", async (words, message) => {
  expect(await cliAt(scratchFolder())(...words)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test(
  "a session drives the far machine, with state of its own and advice that leads there",
  SLOW,
  async () => {
    const far = await farMachine(entry, { platform: "windows" });
    // A relative path must still work in the session's process, which runs elsewhere.
    const command = [far.command[0], basename(far.command[1])];
    const [home, cwd, remote] = [homeAllowing(command), dirname(far.command[1]), joinWords(command)];
    const byFlag = (...words) => cliAt(home, { cwd })(...words, "--remote", remote);
    const byVariable = cliAt(home, { cwd, AXWRIGHT_REMOTE: remote });
    onTestFinished(() => byFlag("end"));

    const [, ref] = /textbox.*\[ref=(.*?)\]/.exec((await byFlag("snapshot", "--app", "Notes")).stdout);
    await byVariable("fill", ref, "tea");
    expect(far.notes.node("body").value).toBe("tea");
    expect((await byFlag("click", "e9-9")).stderr).toContain(`axwright snapshot --remote ${quoted(remote)}`);

    const chosen = [];
    far.notes.window().openFileChooser({ mode: "save", onChoose: (paths) => chosen.push(...paths) });
    await byFlag("choose-files", String.raw`C:\Users\Ann\list.txt`);
    expect(chosen).toEqual([String.raw`C:\Users\Ann\list.txt`]);

    expect((await byFlag("doctor")).stdout).toContain("platform: Windows");
    await byFlag("stop");
    expect(existsSync(join(far.home, "stop.json"))).toBe(true);
    expect(["sessions", "stop.json", "ledger.jsonl"].filter((name) => existsSync(join(home, name)))).toEqual(
      [],
    );
  },
);

test("host --serve --virtual serves the sample desktop, once", SLOW, async () => {
  const farHome = scratchFolder();
  const server = spawn(process.execPath, [entry, "host", "--serve", "--virtual"], {
    env: { ...process.env, AXWRIGHT_HOME: farHome },
  });
  const ended = once(server, "close");
  onTestFinished(() => server.kill());
  await once(server.stderr, "data");
  expect((await cliAt(farHome)("host", "--serve", "--virtual")).stderr).toContain("already");

  const command = relayCommand(entry, farHome);
  const cli = cliAt(homeAllowing(command), { AXWRIGHT_REMOTE: joinWords(command) });
  onTestFinished(() => cli("end"));
  expect((await cli("snapshot", "--app", "Notes")).stdout).toContain("flour");
  server.kill();
  await ended;
  expect(await cli("snapshot")).toMatchObject({ code: 1, stderr: expect.stringContaining("host --serve") });
});

test("this machine's own stop halts the callers that drive another, and no other", SLOW, async () => {
  const far = await farMachine(entry);
  const home = homeAllowing(far.command);
  const remote = cliAt(home, { AXWRIGHT_REMOTE: joinWords(far.command) });
  onTestFinished(() => remote("end"));
  await remote("fill", "--app", "Notes", "Body", "tea");
  await cliAt(home)("stop");
  expect(await remote("fill", "Body", "rice")).toMatchObject({
    code: 4,
    stderr: expect.stringContaining("without --remote"),
  });
  expect([far.notes.node("body").value, existsSync(join(far.home, "stop.json"))]).toEqual(["tea", false]);
  await new StopFlag(new StateFolder(home)).clear();
  await remote("fill", "Body", "milk");
  expect(far.notes.node("body").value).toBe("milk");
});

test("the doctor reports the far stop", SLOW, async () => {
  const far = await farMachine(entry);
  await (await far.local()).emergencyStop();
  expect(await cliAt(scratchFolder())("doctor", "--remote", joinWords(far.command))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("FAIL emergencyStop: The driven machine's emergency stop is on."),
  });
});

test(
  "a stop without a link says whom it has reached, and gives no advice of the far side's",
  SLOW,
  async () => {
    const remote = joinWords(relayCommand(entry, scratchFolder()));
    const { code, stderr } = await cliAt(scratchFolder())("stop", "--remote", remote);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/callers .* here are stopped[^]*host --serve/)]);
    expect(stderr).not.toContain("`axwright snapshot`");
  },
);
