import { Console } from "node:console";

import { cut, MAX_CONSOLE_ENTRIES, MAX_CONSOLE_LENGTH } from "../limits.js";
import { describeThrown } from "./completion.js";
import { origin } from "./origin.js";
import { post } from "./port.js";

let budget = { call: 0, entries: 0, length: 0, isSpent: false };

/** Gives a call its own allowance of output. What earlier calls left running prints nothing from here on. */
export function beginOutput(call: number): void {
  budget = { call, entries: 0, length: 0, isSpent: false };
}

/** Sends all that the thread prints, and the failures that nobody catches, to the call's console. */
export function captureOutput(): void {
  const write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    const text = typeof chunk === "string" ? chunk : Buffer.from(chunk).toString();
    print(text.replace(/\n$/, ""));
    const onWritten = rest.at(-1);
    if (typeof onWritten === "function") {
      process.nextTick(onWritten, null);
    }
    return true;
  };
  process.stdout.write = write;
  process.stderr.write = write;
  globalThis.console = new Console({ stdout: process.stdout, colorMode: false, ignoreErrors: false });
  process.on("uncaughtException", (error) => print(`Uncaught ${describeThrown(error)}`));
  process.on("unhandledRejection", (error) => print(`Uncaught ${describeThrown(error)}`));
}

/** Each entry is posted at once, so that it outlives a thread that has to be terminated. */
function print(text: string): void {
  const { call } = budget;
  if (budget.isSpent || (origin.getStore()?.call ?? call) !== call) {
    return;
  }
  const room = MAX_CONSOLE_LENGTH - budget.length;
  const fits = budget.entries < MAX_CONSOLE_ENTRIES;
  if (fits) {
    post({ type: "console", call, text: cut(text, room) });
  }
  budget.entries += 1;
  budget.length += text.length;
  budget.isSpent = !fits || text.length > room;
  if (budget.isSpent) {
    const limit = `${MAX_CONSOLE_ENTRIES} entries or ${MAX_CONSOLE_LENGTH} characters`;
    post({ type: "console", call, text: `[cut: the console keeps at most ${limit}]` });
  }
}
