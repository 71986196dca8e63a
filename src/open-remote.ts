import * as z from "zod";

import { openRemoteBackend } from "./backends/remote/backend.js";
import type { Backend } from "./core/base/backend.js";
import { checkedOptions } from "./core/base/validation.js";
import { packageVersion } from "./version.js";

const word = z.string().refine((text) => !text.includes("\0"), { error: "expected no NUL character" });
const remoteOptions = z.strictObject({ command: z.tuple([word.min(1)], word) });

/** What `remoteBackend()` loads on first use. */
export function openRemote(options: unknown): Promise<Backend> {
  const { command } = checkedOptions(remoteOptions, options);
  return openRemoteBackend({ command, cwd: process.cwd(), version: packageVersion });
}
