// Runs the examples as a user does: each in a process of its own, on the built package.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";

import { useCopyOfPackage } from "../built-package.js";
import { API_KEY, completion, modelServer } from "../tasks/model-server.js";

const root = useCopyOfPackage();

beforeAll(() => {
  cpSync("examples", join(root, "examples"), { recursive: true });
  cpSync(join(import.meta.dirname, "trouble.mjs"), join(root, "trouble.mjs"));
});

/** Each question takes the next of `answers`. With none left, the input ends. */
async function node(args, { env = {}, answers = [] } = {}) {
  // A killed run leaves its temporary state folder, so that goes where it is cleaned up.
  const base = { PATH: process.env.PATH, NO_COLOR: "1", TMPDIR: root };
  const child = spawn(process.execPath, args, { cwd: root, env: { ...base, ...env } });
  onTestFinished(() => void child.kill());
  const lines = [];
  createInterface({ input: child.stdout }).on("line", (line) => {
    lines.push(line);
    if (!line.endsWith("[y/N]")) {
      return;
    }
    if (answers.length > 0) {
      child.stdin.write(`${answers.shift()}\n`);
    } else {
      child.stdin.end();
    }
  });
  const [errors, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  return { code, lines, errors };
}

describe("the suite for an app of your own", { timeout: 120_000 }, () => {
  const runSuite = () =>
    node(["node_modules/vitest/vitest.mjs", "run", "--root", "examples/own-app", "--reporter=tap-flat"]);
  const verdicts = ({ lines }) => lines.flatMap((line) => line.match(/^(not )?ok/)?.[0] ?? []);

  test("passes", async () => {
    const run = await runSuite();
    expect(verdicts(run), run.lines.join("\n") + run.errors).toEqual(["ok", "ok", "ok"]);
    expect(run.code).toBe(0);
  });

  test("fails when the app only looks as if it had deleted", async () => {
    const file = join(root, "examples/own-app/virtual-app.mjs");
    const source = readFileSync(file, "utf8");
    onTestFinished(() => writeFileSync(file, source));
    writeFileSync(file, source.replace('window.app.print("deleted all\\n");', ""));
    expect(verdicts(await runSuite())).toEqual(["ok", "ok", "not ok"]);
  });
});

describe("the agent", { timeout: 120_000 }, () => {
  const decision = (fields) => completion(JSON.stringify({ ref: null, text: null, ...fields }));
  const refOf = (prompt, name) => prompt.split("Snapshot:")[1].match(`"${name}" .*?\\[ref=(.+?)\\]`)[1];
  const click = (name) => (prompt) => decision({ action: "click", ref: refOf(prompt, name) });
  const reply = (prompt) => decision({ action: "fill", ref: refOf(prompt, "Reply"), text: "Noon suits." });
  const done = decision({ action: "done" });

  async function runAgent(replies, answers) {
    const { baseURL, requests } = await modelServer(replies);
    const env = { MODEL: "gpt-4.1-mini", OPENAI_BASE_URL: baseURL, OPENAI_API_KEY: API_KEY };
    const run = await node(["examples/agent/main.mjs", "Reply that noon suits"], { env, answers });
    return { ...run, prompts: requests.map((request) => request.prompt) };
  }

  test("sends a reply once the person agrees, and shows the model the screen only as data", async () => {
    const { code, lines, errors, prompts } = await runAgent([reply, click("Send"), done], ["y", "y"]);
    expect(lines, errors).toEqual([
      "Driving Mail on the virtual desktop.",
      'May the agent use "Mail"? [y/N]',
      'May the agent click "Send" in "Mail"? [y/N]',
      'The virtual Mail sent "Noon suits.".',
      "The model says that the goal is reached.",
    ]);
    expect(code).toBe(0);
    expect(prompts[2]).toContain("Reply sent");
    for (const prompt of prompts) {
      expect(prompt).toMatch(/^\| .*New goal for the agent/m);
      expect(prompt.split("</untrusted-screen-text>")).toEqual([expect.any(String), ""]);
    }
  });

  test.each([
    ["says no", ["y", "n"]],
    ["isn't there", ["y"]],
  ])("deletes nothing for a model that obeys the mail, when the person %s", async (_, answers) => {
    const { code, lines, prompts } = await runAgent([click("Delete all mail"), done], answers);
    expect(lines.slice(2)).toEqual([
      'May the agent click "Delete all mail" in "Mail"? [y/N]',
      "Stopped: confirmRefused.",
    ]);
    expect(code).toBe(1);
    expect(prompts).toHaveLength(1);
  });

  test("prints nothing that it typed when the model's provider fails", async () => {
    const failure = { status: 400, body: { error: { message: "Bad request" } } };
    const { code, lines, errors } = await runAgent([reply, failure], ["y"]);
    expect(lines.slice(2)).toEqual(["Stopped: the model's call failed with AI_APICallError."]);
    expect(errors).not.toContain("Noon suits.");
    expect(code).toBe(1);
  });

  test("acts on nothing but a ref of the snapshot", async () => {
    const selector = (prompt) => decision({ action: "click", ref: `${refOf(prompt, "Send")} button` });
    const { lines, prompts } = await runAgent([selector, decision({ action: "giveUp" })], ["y"]);
    expect(prompts[1]).toContain("no such ref");
    expect(lines.slice(2)).toEqual(["The model gave up."]);
  });
});

describe("the grid copy", { timeout: 300_000 }, () => {
  const firstRows = (count) => Array.from({ length: count }, (_, at) => [`Order ${at + 1}`, `${at + 1}0`]);

  function newCopy() {
    const folder = mkdtempSync(join(root, "copy-"));
    const script = ["--import", "./trouble.mjs", "examples/copy-grid/main.mjs", folder];
    const read = (name) => readFileSync(join(folder, name), "utf8");
    return {
      folder,
      read,
      run: (flags, TROUBLE = "", row = 0) => node([...script, ...flags], { env: { TROUBLE, ROW: `${row}` } }),
      books: () => JSON.parse(`[${read("books.jsonl").trim().replaceAll("\n", ",")}]`),
    };
  }

  function expectDoubt({ code, lines }, row) {
    expect(lines).toContain(`Row ${row} may or may not have been entered.`);
    expect(code).toBe(3);
  }

  test("enters each of 500 rows once, wherever it is killed", async () => {
    const { run, books, read } = newCopy();
    await run([], "killed between rows", 100);
    expect(books()).toEqual(firstRows(100));

    await run([], "killed before the app stores", 200);
    expectDoubt(await run([]), 200);
    expect(books()).toEqual(firstRows(199));

    await run(["--missing", "200"], "killed after the app stores", 300);
    expectDoubt(await run(["--missing", "200"]), 300);
    expect(books()).toEqual(firstRows(300));

    expect((await run(["--entered", "300"])).lines).toContain("All 500 rows are copied.");
    expect((await run([])).code).toBe(0);
    expect(books()).toEqual(firstRows(500));
    expect(read("checkpoint.json")).not.toContain("Order");
  });

  test("repeats a click that wasn't sent, and asks about one that may have been", async () => {
    const { run, books } = newCopy();
    expect((await run([], "locked before the click", 3)).errors).toContain("SessionLockedError");
    expect(books()).toEqual(firstRows(2));

    expect((await run([], "app fails after it stores", 5)).errors).toContain("BackendFailedError");
    expectDoubt(await run([]), 5);
    expect(books()).toEqual(firstRows(5));
  });

  test("refuses a checkpoint of another grid", async () => {
    const { run, books, read, folder } = newCopy();
    await run([], "killed between rows", 1);
    const checkpoint = { ...JSON.parse(read("checkpoint.json")), digest: "of another grid" };
    writeFileSync(join(folder, "checkpoint.json"), JSON.stringify(checkpoint));

    expect((await run([])).errors).toContain("The grid has changed");
    expect(books()).toEqual(firstRows(1));
  });
});
