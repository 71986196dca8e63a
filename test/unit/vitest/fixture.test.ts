import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";

import { useCopyOfPackage } from "../built-package.js";
import { open } from "../recording/replay.js";

const root = useCopyOfPackage();
const project = join(root, "project");
const FAILS = "fails: ../a\\b?";

let output;
let results;
let reports;

const read = (...parts) => readFileSync(join(...parts), "utf8");
const folderOf = (name, attempt = 0) => results[name].annotations[attempt].split(" is in ")[1];
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => statSync(join(folder, file)).isFile())
    .map((file) => file.replaceAll("\\", "/"))
    .sort();

describe("a suite that vitest runs", () => {
  beforeAll(async () => {
    const installed = join(project, "node_modules/axwright");
    mkdirSync(installed, { recursive: true });
    cpSync(join(root, "dist"), join(installed, "dist"), { recursive: true });
    cpSync(join(root, "package.json"), join(installed, "package.json"));
    cpSync(join(import.meta.dirname, "suite"), project, { recursive: true });
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    const vitest = join(root, "node_modules/vitest/vitest.mjs");
    const options = { cwd: project, env: { PATH: process.env.PATH, NO_COLOR: "1" } };
    const run = await promisify(execFile)(process.execPath, [vitest, "run"], options).catch((error) => error);
    output = run.stdout + run.stderr;
    results = JSON.parse(read(project, "results.json"));
    const lines = read(project, "reports.jsonl").trim().split("\n");
    reports = Object.fromEntries(lines.map((line) => JSON.parse(line)));
  }, 120_000);

  test("a passing test has a Computer of its name, and leaves nothing", () => {
    expect(reports.caller).toBe("notes > passes");
    expect(results.passes).toEqual({ state: "passed", annotations: [] });
    expect(results["long ".repeat(50)].state).toBe("passed");
    expect(results["is expected to fail"]).toEqual({ state: "passed", annotations: [] });
    expect(readdirSync(join(project, "test-results")).map((name) => name.replace(/-\w{8}$/, ""))).toEqual([
      "notes-fails-a-b",
      "notes-has-trouble",
      "notes-is-stopped",
      "notes-times-out",
    ]);
    expect(output).not.toContain("Unhandled");
  });

  test.each(["passes", FAILS, "times out", "has trouble", "has nowhere to write", "is handed a running app"])(
    "only the apps that it started are ended after a test that %s",
    (name) => expect(reports[`running after ${name}`]).toEqual(["Mail"]),
  );

  test("a failure keeps every piece, and the report says where", () => {
    const folder = folderOf(FAILS);
    expect(output).toContain(folder);
    expect(filesIn(folder)).toEqual([
      "1-notes/output.txt",
      "1-notes/snapshot.yml",
      "1-notes/window-1.json",
      "1-notes/window-1.png",
      "calls.txt",
    ]);
    expect(read(folder, "1-notes/window-1.png").slice(1, 4)).toBe("PNG");
    expect(read(folder, "1-notes/output.txt")).toBe("ready\ngot •••\n");
    expect(read(folder, "1-notes/snapshot.yml")).toContain('textbox "Body": •••');
    expect(read(folder, "calls.txt")).toMatch(
      /fill textbox "Body" with 8 characters: ok[^]*Call log:[^]*Print/,
    );
  });

  test("no file holds typed text", () => {
    const folder = folderOf(FAILS);
    expect(filesIn(folder).filter((file) => /oat milk|opensesame/.test(read(folder, file)))).toEqual([]);
  });

  test("the recording replays, without values", async () => {
    const window = await open(JSON.parse(read(folderOf(FAILS), "1-notes/window-1.json")));
    expect(await window.getByLabel("Owner").inputValue()).toBe("•••");
    expect(await window.getByRole("button", { name: "Save" }).isEnabled()).toBe(true);
  });

  test.each([0, 1])("a timeout ends the test's calls, and try %i keeps its own evidence", (attempt) => {
    const folder = folderOf("times out", attempt);
    expect(reports[`codes of try ${attempt}`]).toEqual(["cancelled", "cancelled"]);
    expect(folder).toMatch(new RegExp(`attempt-${attempt + 1}$`));
    expect(filesIn(folder)).toEqual(filesIn(folderOf(FAILS)));
    expect(read(folder, "calls.txt")).toMatch(/Under way when the test ended\nclick\n.*Never[^]*timed out/);
  });

  test("a crash, a hang and a missing permission cost only their own pieces", () => {
    const folder = folderOf("has trouble");
    expect(results["has trouble"].errors).toEqual(["its own failure"]);
    expect(filesIn(folder)).toEqual([
      "1-notes/output.txt",
      "2-notes/output.txt",
      "3-mail/snapshot.yml",
      "3-mail/window-1.json",
      "calls.txt",
      "missing.txt",
    ]);
    expect(read(folder, "missing.txt")).toMatch(/exited with code 3[^]*did not answer[^]*Screen Recording/);
  });

  test("a stop holds for the fixture too, which says what it left running", () => {
    const { errors, annotations } = results["is stopped"];
    expect(errors).toEqual(["its own failure"]);
    expect(filesIn(folderOf("is stopped"))).toEqual(["1-notes/output.txt", "calls.txt", "missing.txt"]);
    expect(annotations[1]).toMatch(/^Notes \(pid \d+\) may still be running/);
    expect(reports["running after is stopped"]).toEqual(["Mail", "Notes"]);
  });

  test("a folder that can't be written doesn't hide the failure", () => {
    expect(results["has nowhere to write"]).toEqual({
      state: "failed",
      errors: ["its own failure"],
      annotations: [expect.stringContaining("could not be kept")],
    });
  });
});
