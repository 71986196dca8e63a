import { randomBytes } from "node:crypto";

import { quote, stringLiteral } from "../../core/base/text.js";
import type { Approval, ApprovalRequest } from "../../core/guard/options.js";
import type { Prompt } from "./status.js";

export type { Prompt };

function wishOf({ kind, app, appName, windowTitle, action, target, text }: ApprovalRequest): string {
  // A request for several apps has them in its text.
  const subject = app === undefined ? (text ?? "") : `${quote(appName ?? "")} (${quote(app)})`;
  switch (kind) {
    case "access":
      return `wants to read and control ${subject}.`;
    case "foreground":
      return `wants to control ${subject}, also with your own pointer and keyboard.`;
    case "sensitive": {
      const control = target ? `the ${target.role} ${quote(target.name)}` : "a control that it can't name";
      const window = windowTitle ? `, in the window ${quote(windowTitle)}` : "";
      return `wants to use ${control} (${action}) in ${subject}${window}.`;
    }
    case "confirm":
      return `asks: ${stringLiteral(text ?? "")}`;
    case "handoff":
      return `is paused, and says: ${stringLiteral(text ?? "")} Allow once it may go on.`;
  }
}

export function promptFor(request: ApprovalRequest): Prompt {
  const isGrant = request.kind === "access" || request.kind === "foreground";
  return {
    id: randomBytes(4).toString("hex"),
    text: `${request.caller} ${wishOf(request)}`,
    isGrant,
    canBeOnce: !isGrant || request.app !== undefined,
  };
}

/** What a plain Allow or Deny means. */
export function approvalFor({ isGrant }: Prompt, isAllowed: boolean): Approval {
  const yes = isGrant ? "session" : "once";
  return isAllowed ? yes : "deny";
}
