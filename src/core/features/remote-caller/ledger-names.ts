// The driven machine sees the seam's primitives and not the client's public calls, so its ledger names those.

import type { InputRequest, NodeAction, WindowChange } from "../../base/backend.js";

type Fields = Partial<{ action: NodeAction; change: WindowChange; text: string } & InputRequest>;

/** Such as `remote.press` or `remote.input`. */
export function actionOf(call: string, request: object): string {
  const { action, change } = request as Fields;
  return `remote.${action?.type ?? change?.type ?? call}`;
}

/** The text that a request enters, of which the ledger gets only the length. */
export function textOf(request: object): string | undefined {
  const { action, events = [], text } = request as Fields;
  if (action?.type === "setValue") {
    return action.value;
  }
  if (action?.type === "insertText") {
    return action.text;
  }
  const typed = events.flatMap((event) => (event.type === "text" ? [event.text] : []));
  return typed.length > 0 ? typed.join("") : text;
}
