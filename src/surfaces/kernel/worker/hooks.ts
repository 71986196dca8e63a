// Node loads this in its thread for module hooks.
import type { ResolveHook } from "node:module";
import { pathToFileURL } from "node:url";

import { builtFile } from "../../../backends/host/built-file.js";
import { unpackImport } from "./import-request.js";

export const resolve: ResolveHook = (packed, context, nextResolve) => {
  const { specifier, parentURL = context.parentURL } = unpackImport(packed);
  const wanted = specifier === "axwright" ? pathToFileURL(builtFile("kernel-package")).href : specifier;
  return nextResolve(wanted, { ...context, parentURL });
};
