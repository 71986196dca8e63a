// The Notepad job through the CLI and through MCP, and the rest of what only a real desktop shows of them.

import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { connect } from "axwright";
import { expect, onTestFinished, test } from "vitest";
import { scratchFile } from "./contract-form.js";

const ENTRY = resolve("node_modules/axwright/dist/cli.js");

const SCRIPT = String.raw`@echo off
call axwright open Notepad || exit /b 1
call axwright snapshot || exit /b 2
call axwright fill --role textbox "oat milk" || exit /b 3
call axwright press Control+s || exit /b 4
call axwright choose-files "shopping list.txt" || exit /b 5
call axwright wait --window shopping || exit /b 6
call axwright quit Notepad || exit /b 7
call axwright end
`;

/** A state folder of its own, with the command on the path as npm would put it. */
function setUp(name, policy) {
  const home = scratchFile(name);
  mkdirSync(home);
  writeFileSync(join(home, "policy.json"), JSON.stringify({ version: 1, ...policy }));
  writeFileSync(join(home, "axwright.cmd"), `@"${process.execPath}" "${ENTRY}" %*\r\n`);
  const env = { ...process.env, AXWRIGHT_HOME: home, PATH: `${home}${delimiter}${process.env.PATH}` };
  const start = (file, words) =>
    new Promise((done) => {
      execFile(file, words, { env, cwd: home }, (error, stdout, stderr) =>
        done({ code: error ? error.code : 0, stdout, stderr }),
      );
    });
  const cli = (...words) => start(process.execPath, [ENTRY, ...words]);
  onTestFinished(async () => {
    await cli("end");
    const computer = await connect();
    await computer.app("Notepad").then(
      (app) => app.forceQuit(),
      () => undefined,
    );
    await computer.close();
  });
  return { home, env, start, cli };
}

test("a shell script saves a note in Notepad with only the CLI", { timeout: 240_000 }, async () => {
  const { home, start } = setUp("shell script", { access: "allow" });
  writeFileSync(join(home, "job.cmd"), SCRIPT.replaceAll("\n", "\r\n"));
  const ended = await start("cmd.exe", ["/c", "job.cmd"]);
  expect(ended, ended.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining("textbox") });
  expect(readFileSync(join(home, "shopping list.txt"), "latin1")).toBe("oat milk");
});

test("the official client saves a note in Notepad with only tools, after one prompt", async () => {
  const { home, env } = setUp("mcp");
  const prompts = [];
  const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler("elicitation/create", ({ params }) => {
    prompts.push(params.message);
    const answer = params.requestedSchema.properties.answer.enum.find((choice) => choice.startsWith("Allow"));
    return { action: "accept", content: { answer } };
  });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [ENTRY, "mcp"], env, stderr: "pipe" }),
  );
  onTestFinished(() => client.close());
  const call = async (name, given) => {
    const { content, isError } = await client.callTool({ name, arguments: given });
    expect(isError, content[0].text).toBe(false);
    return content;
  };
  const path = join(home, "note.txt");
  await call("apps", { action: "request", apps: ["Notepad"] });
  await call("apps", { action: "open", app: "Notepad" });
  const [, ref] = /textbox.*\[ref=(.*?)\]/.exec((await call("observe", {}))[0].text);
  await call("input", { action: "replace", ref, text: "oat" });
  expect((await call("input", { action: "append", ref, text: " milk", diff: true }))[0].text).toContain(
    "oat milk",
  );
  expect((await call("observe", { action: "screenshot" }))[1].type).toBe("image");
  await call("pointer", { action: "click", x: 150, y: 150 });
  await call("input", { action: "press", key: "Control+s" });
  await call("input", { action: "chooseFiles", files: [path] });
  await call("end", {});
  await expect.poll(() => readFileSync(path, "latin1")).toBe("oat milk");
  expect(prompts).toEqual([expect.stringContaining("notepad.exe")]);
});

test(
  "js runs in a session, which holds its app until its process is killed",
  { timeout: 240_000 },
  async () => {
    const { home, cli } = setUp("sessions", { access: "allow" });
    await cli(
      "js",
      'const body = (await computer.open("Notepad")).getByRole("textbox"); await body.fill("tea")',
    );
    expect((await cli("js", "await body.inputValue()")).stdout).toBe("tea\n");
    const fill = () => cli("fill", "--role", "textbox", "rice", "--app", "Notepad", "--session", "other");
    expect((await fill()).code).toBe(5);
    const { pid } = JSON.parse(readFileSync(join(home, "sessions", "cli-default.json"), "utf8"));
    process.kill(pid, "SIGKILL");
    expect((await fill()).code).toBe(0);
    await cli("end", "--session", "other");
    writeFileSync(
      join(home, "read.mjs"),
      'export default async () => (await computer.app("Notepad")).getByRole("textbox").inputValue();',
    );
    expect((await cli("flow", "read.mjs")).stdout).toBe("rice\n");
  },
);

test(
  "the doctor is content, and its self-test passes on Notepad as far as Wine allows",
  { timeout: 240_000 },
  async () => {
    const { cli } = setUp("doctor", { access: "allow" });
    const examined = await cli("doctor");
    expect(examined.code, examined.stdout).toBe(0);
    const { report } = JSON.parse((await cli("doctor", "--self-test", "--json")).stdout);
    // Wine lets no process read another's menus, and its Notepad raises no accessibility events.
    const failed = report.steps.filter(({ outcome }) => outcome !== "passed").map(({ name }) => name);
    expect([failed, report.steps.length]).toEqual([["menus", "events"], 14]);
  },
);
