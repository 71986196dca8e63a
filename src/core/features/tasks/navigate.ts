import type { WaitOptions } from "../../api/options.js";
import { targetOf } from "../../api/targets.js";
import type { Window } from "../../api/window.js";
import { ActionNotSupportedError, AxwrightError, TimeoutError } from "../../base/errors.js";
import type { TreeNode } from "../../base/tree-node.js";
import { checkUrl } from "./plan.js";

/** In these the address field may have the focus already, as in a new tab. */
const BROWSER_ID = /\b(?:safari|chrome|chromium|firefox|msedge|edgemac|brave|opera|vivaldi|thebrowser)\b/i;

const ADDRESS_ROLES: readonly string[] = ["textbox", "searchbox", "combobox"];
const FOCUS_TIMEOUT = 2_000;

/** Every browser puts the focus in its address field at this chord, and none names that field alike. */
export async function navigate(window: Window, url: string, wait: WaitOptions): Promise<void> {
  checkUrl(url);
  const isBrowser = BROWSER_ID.test(window.app().id() ?? "");
  const before = isBrowser ? [] : await focusedWhen(window, wait, () => true);
  await window.keyboard.press("ControlOrMeta+l", wait);
  try {
    if (!isBrowser) {
      await waitForAddressField(window, before, wait);
    }
    await window.keyboard.type(url, wait);
    await window.keyboard.press("Enter", wait);
  } catch (error) {
    if (error instanceof AxwrightError && error.delivery === "notSent") {
      error.delivery = "sent";
    }
    throw error;
  }
}

/** Otherwise the URL would go into a document, and in a chat the Enter would send it. */
async function waitForAddressField(
  window: Window,
  before: TreeNode[],
  { signal }: WaitOptions,
): Promise<void> {
  const isAddressField = ({ role, multiline, handle }: TreeNode): boolean =>
    ADDRESS_ROLES.includes(role) && !multiline && before.every((node) => node.handle !== handle);
  try {
    await focusedWhen(window, { signal, timeout: FOCUS_TIMEOUT }, (nodes) => nodes.some(isAddressField));
  } catch (error) {
    throw error instanceof TimeoutError
      ? new ActionNotSupportedError(
          "No address field took the focus, so the URL wasn't typed. Open a browser first.",
        )
      : error;
  }
}

function focusedWhen(
  window: Window,
  wait: WaitOptions,
  isReady: (focused: TreeNode[]) => boolean,
): Promise<TreeNode[]> {
  const { scope } = targetOf(window);
  return targetOf(window).run("tasks.navigate", wait, (call) =>
    call.poll(scope.changes, async () => {
      const focused = (await scope.read(call))?.tree.nodes.filter((node) => node.focused) ?? [];
      return isReady(focused) ? focused : call.again("waiting for the address field");
    }),
  );
}
