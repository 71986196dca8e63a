import { checkAbsolute } from "../actions/file-choosers.js";
import type { ClipboardContent } from "../base/backend-data.js";
import { checked } from "../base/validation.js";
import type { Connection } from "./connection.js";
import type { WaitOptions } from "./options.js";
import * as schemas from "./schemas.js";
import { runCall } from "./targets.js";

/**
 * The person's clipboard.
 *
 * @example
 * ```ts
 * await computer.clipboard.write({ text: "oat milk" });
 * const { text } = await computer.clipboard.read();
 * ```
 */
export class Clipboard {
  readonly #connection: Connection;

  /** @internal */
  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Every form in which the content is there. */
  read(options?: WaitOptions): Promise<ClipboardContent> {
    const connection = this.#connection;
    return runCall(connection, "clipboard.read", schemas.wait, options, (call) =>
      call.read("readClipboard", {}),
    );
  }

  /** Replaces what the person copied, with exactly one of `text`, `files` and `image`. */
  write(content: ClipboardContent, options?: WaitOptions): Promise<void> {
    const connection = this.#connection;
    return runCall(connection, "clipboard.write", schemas.wait, options, async (call) => {
      const valid = checked(schemas.clipboardContent, content, "content");
      checkAbsolute(valid.files ?? [], connection.platform);
      await call.guard.dispatch(await call.guard.authorize(call, { kind: "writeClipboard", content: valid }));
    });
  }
}
