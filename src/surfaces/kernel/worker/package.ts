// What `import … from "axwright"` gives inside the kernel.
import type { Computer } from "../../../core/api/computer.js";
import { computer, errors } from "./globals.js";

export { errors, expect, secret, untrusted } from "./globals.js";

/** The session's Computer. Options are refused and not ignored, since a script may count on its policy. */
export function connect(options?: object): Promise<Computer> {
  if (Object.keys(options ?? {}).length > 0) {
    const message = "options: here connect() gives the session's Computer, and takes no options";
    return Promise.reject(new errors.InvalidArgumentError(message));
  }
  return Promise.resolve(computer);
}
