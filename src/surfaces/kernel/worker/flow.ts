import { readFileSync, statSync } from "node:fs";

import { computer, errors, expect } from "./globals.js";
import { importFrom } from "./imports.js";
import { parseCode } from "./syntax.js";

type Flow = (args: Record<string, string>, tools: object) => unknown;

export async function runFlow(path: string, args: Record<string, string>, cwd: string): Promise<unknown> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new errors.InvalidArgumentError(`There is no flow file at ${path}.`);
  }
  const { default: flow } = await importFrom(cwd, path).catch((error: unknown) => {
    if (error instanceof SyntaxError && /\.m?js$/.test(path)) {
      // This throws the same error with its place, if the fault is in this file.
      parseCode(readFileSync(path, "utf8"), "module");
    }
    throw error;
  });
  if (typeof flow !== "function") {
    throw new errors.InvalidArgumentError(
      `${path} has no function as its default export. Write: export default async (args, { computer }) => { … }`,
    );
  }
  return (flow as Flow)(args, { computer, expect });
}
