import { runInThisContext } from "node:vm";

import { importFrom } from "./imports.js";
import { rewrite } from "./rewrite.js";

/** The name of the code in a stack. */
export const CODE_FILE = "axwright-js";

type Compiled = (this: object, load: (specifier: unknown, options?: ImportCallOptions) => unknown) => unknown;

/** The top-level declarations of all calls so far. */
const bindings = Object.create(null) as Record<string, unknown>;

/** Runs code, and gives its last expression. */
export function evaluate(code: string, cwd: string): unknown {
  const { source, names } = rewrite(code);
  const compiled = runInThisContext(source, { filename: CODE_FILE, displayErrors: false }) as Compiled;
  for (const name of names.filter((each) => !(each in bindings))) {
    // A declaration that is never reached mustn't hide a global such as `computer` for good.
    bindings[name] = Reflect.get(globalThis, name);
  }
  return compiled.call(bindings, (specifier, options) => importFrom(cwd, String(specifier), options));
}
