import { checkAbsolute, chooseFiles } from "../actions/file-choosers.js";
import { checked } from "../base/validation.js";
import type { WindowScope } from "../desktop/scope.js";
import type { Locator } from "./locator.js";
import type { WaitOptions } from "./options.js";
import * as schemas from "./schemas.js";
import { type BoundTarget, runCall } from "./targets.js";
import type { Window } from "./window.js";

/**
 * An open or save panel, as the `filechooser` event gives it.
 *
 * @example
 * ```ts
 * const opened = window.waitForEvent("filechooser");
 * await window.menu("File > Open…");
 * await (await opened).setFiles(path);
 * ```
 */
export class FileChooser {
  readonly #window: Window;
  readonly #panel: Window;
  readonly #root: BoundTarget<WindowScope>;
  readonly #element: Locator | null;

  /** @internal */
  constructor(
    window: Window,
    panel: { window: Window; root: BoundTarget<WindowScope> },
    element: Locator | null,
  ) {
    this.#window = window;
    this.#panel = panel.window;
    this.#root = panel.root;
    this.#element = element;
  }

  /** The window that asked for a file, or the panel itself if the app has no other. */
  window(): Window {
    return this.#window;
  }

  /** The panel, for what {@link setFiles} doesn't cover, such as cancelling. */
  panel(): Window {
    return this.#panel;
  }

  /** The control whose action opened the panel, or `null` if keys, a menu path or a person did. */
  element(): Locator | null {
    return this.#element;
  }

  /** Whether the panel takes more than one file. */
  isMultiple(): boolean {
    return this.#root.scope.window.info.fileChooser?.multiple ?? false;
  }

  /**
   * Accepts the panel with absolute paths, and waits until it has closed. If it asks a question instead, such as
   * whether to replace a file, this fails with `modalOpen` and leaves the answer to the caller.
   */
  setFiles(files: string | string[], options?: WaitOptions): Promise<void> {
    const { scope } = this.#root;
    return runCall(this.#root, "fileChooser.setFiles", schemas.wait, options, async (call) => {
      const paths = checked(schemas.files, files, "files");
      checkAbsolute(paths, call.desktop.platform);
      await scope.windows(call);
      await chooseFiles(call, scope.window, paths);
    });
  }
}
