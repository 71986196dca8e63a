import { register } from "node:module";
import { isAbsolute, join } from "node:path";
import { pathToFileURL } from "node:url";

import { builtFile } from "../../../backends/host/built-file.js";
import { packImport } from "./import-request.js";

let hasHooks = false;

/** Imports as a module in that folder would, except that "axwright" is the kernel's own. */
export async function importFrom(
  folder: string,
  specifier: string,
  options?: ImportCallOptions,
): Promise<Record<string, unknown>> {
  // The hooks take a thread of their own, which most code never needs.
  if (!hasHooks) {
    register(pathToFileURL(builtFile("kernel-hooks")));
    hasHooks = true;
  }
  // Node would read the drive letter of a Windows path as a URL's scheme.
  const wanted = isAbsolute(specifier) ? pathToFileURL(specifier).href : specifier;
  const packed = packImport(wanted, pathToFileURL(join(folder, "[code]")).href);
  return (await import(packed, options)) as Record<string, unknown>;
}
