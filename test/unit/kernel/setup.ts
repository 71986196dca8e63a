import { AsyncLocalStorage } from "node:async_hooks";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";

import { builtEntry } from "../built-package.js";

export const BODY = { role: "textbox", name: "Body", testId: "body", value: "", focused: true };
export const SAVE = { role: "button", name: "Save", testId: "save" };

const ATTACH = `
  const app = await computer.app("Notes");
  const window = await app.firstWindow();
  const body = window.getByTestId("body");
  const save = window.getByRole("button", { name: /^sav/i });
  const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
`;

const load = (entry) => import(pathToFileURL(builtEntry(entry)).href);

/** Opens Notes and a kernel. Unless `attach` is false, the bindings above are there. */
export async function openKernel(children = [BODY, SAVE], { attach = true, ...options } = {}) {
  const { connect } = await load("index");
  const { VirtualDesktop } = await load("testing");
  const { Kernel } = await load("kernel");
  const { connectionOf } = await load("targets");

  const desktop = new VirtualDesktop({ platform: "macos" });
  const windows = [{ title: "Shopping", children }];
  const notes = desktop.addApp({ name: "Notes", id: "com.example.notes", windows });
  const anotherCaller = (more) => connect({ backend: desktop.backend(), ...more });
  const computer = await anotherCaller(options);
  const signals = new AsyncLocalStorage();
  connectionOf(computer).callerSignal = () => signals.getStore();
  const person = { isAsked: false };
  const kernel = new Kernel({
    computer,
    under: (signal, work) => signals.run(signal, work),
    isWaitingForPerson: () => person.isAsked,
  });
  const cwd = mkdtempSync(join(tmpdir(), "axwright kernel #"));
  onTestFinished(async () => {
    await kernel.reset();
    await computer.close();
    rmSync(cwd, { recursive: true, force: true });
  });

  const limitsWith = (limits) => ({ signal: new AbortController().signal, cwd, ...limits });
  const js = (code, limits) => kernel.evaluate(code, limitsWith(limits));
  const resultOf = async (code) => {
    const { result, error } = await js(code);
    expect(error).toBeUndefined();
    return result;
  };
  const write = (name, text) => {
    writeFileSync(join(cwd, name), text);
    return join(cwd, name);
  };
  const flow = (path, args = {}, limits = {}) => kernel.runFlow(path, args, limitsWith(limits));
  /** Cancels the code once it calls `computer.notify()`. */
  const untilNotified = (run) => {
    const controller = new AbortController();
    computer.once("notify", () => controller.abort());
    return run({ signal: controller.signal });
  };
  const got = (type) => notes.received.filter((event) => event.type === type);
  const pressed = () => got("press").map(({ testId }) => testId);
  if (attach) {
    await resultOf(ATTACH);
  }
  return {
    anotherCaller,
    notes,
    computer,
    kernel,
    person,
    cwd,
    js,
    resultOf,
    write,
    flow,
    untilNotified,
    got,
    pressed,
  };
}
