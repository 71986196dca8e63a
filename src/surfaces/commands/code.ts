// The commands that run the caller's code. MCP offers none of them.

import { resolve } from "node:path";
import * as z from "zod";

import type { Kernel, KernelOutcome } from "../kernel/kernel.js";
import { command, type Context, type Reply } from "./command.js";
import * as fields from "./fields.js";

function replyOf({ printed, error, ...data }: KernelOutcome, remarks: string[]): Reply {
  const summary = [...remarks, ...data.screenshots.map((path) => `Screenshot: ${path}`)].join("\n");
  const screen = [...data.console, ...(printed === undefined ? [] : [printed])].join("\n");
  return { summary, screen, data, failure: error };
}

/** The code's relative paths start where its caller is, as a script's would. A worker has no folder of its own. */
async function inCallersFolder(
  context: Context,
  work: (kernel: Kernel) => Promise<KernelOutcome>,
): Promise<KernelOutcome> {
  const kernel = await context.kernel();
  const own = process.cwd();
  process.chdir(context.cwd);
  return context.workspace.following(work(kernel)).finally(() => process.chdir(own));
}

export const js = command({
  name: "js",
  summary: "Run JavaScript with computer and expect at hand. Its bindings last for the session",
  input: z.strictObject({ code: z.string().describe("The code"), timeout: fields.timeout }),
  effect: "mayDestroy",
  cli: {
    positionals: "[code]",
    standardInput: "code",
    prepare: (values) => ({ code: "-", ...values }),
    examples: [`js 'const notes = await computer.open("Notes"); await notes.ariaSnapshot()'`, "js < step.js"],
  },
  async run({ code, timeout }, context) {
    const { signal, cwd } = context;
    const outcome = await inCallersFolder(context, (kernel) =>
      kernel.evaluate(code, { timeout, signal, cwd }),
    );
    return replyOf(
      outcome,
      outcome.fresh ? ["The kernel is fresh: it had no bindings before this call."] : [],
    );
  },
});

export const jsReset = command({
  name: "js-reset",
  summary: "Forget the bindings of js. The apps keep running",
  input: z.strictObject({}),
  effect: "acts",
  cli: { examples: ["js-reset"] },
  async run(_, context) {
    await (await context.kernel()).reset();
    return { summary: "The kernel was reset." };
  },
});

export const flow = command({
  name: "flow",
  summary: "Run the default export of an ES module",
  input: z.strictObject({
    file: z.string().min(1).describe("The module"),
    args: z.record(z.string(), z.string()).optional().describe("What the function is given"),
    timeout: fields.timeout,
  }),
  effect: "mayDestroy",
  cli: { positionals: "<file>", examples: ["flow report.mjs --arg subject=Sales --arg body=@body.txt"] },
  async run({ file, args = {}, timeout }, context) {
    const { signal, cwd } = context;
    const run = (kernel: Kernel): Promise<KernelOutcome> =>
      kernel.runFlow(resolve(cwd, file), args, { timeout, signal, cwd });
    return replyOf(await inCallersFolder(context, run), []);
  },
});
