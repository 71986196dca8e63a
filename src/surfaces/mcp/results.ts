import type { CallToolResult } from "@modelcontextprotocol/server";

import { textStart } from "../../core/base/text.js";
import { untrusted } from "../../core/base/untrusted.js";
import type { Reply } from "../commands/command.js";
import { adviceFor } from "../commands/failure.js";
import { spellToolCall } from "./tools.js";

/** A task's results and an error's near misses have no budget of their own. */
const MAX_SCREEN_LENGTH = 200_000;

/** These ask for the next step, and are no failure of the call. */
const QUESTIONS: readonly string[] = ["needsInput", "interrupted"];

/** An error's message may quote the screen, so it goes into the envelope too. */
export function toolResultOf(reply: Reply): CallToolResult {
  const { summary, screen, image, failure } = reply;
  const quoted = [screen, failure?.message].filter(Boolean).join("\n");
  const isError = failure !== undefined && !QUESTIONS.includes(failure.code);
  const parts = [
    summary,
    isError && `Failed: ${failure.code}${failure.rule ? ` (rule ${failure.rule})` : ""}.`,
    quoted && untrusted(textStart(quoted, MAX_SCREEN_LENGTH)),
    quoted.length > MAX_SCREEN_LENGTH && `${quoted.length - MAX_SCREEN_LENGTH} more characters are left out.`,
    adviceFor(reply, spellToolCall),
  ];
  const text = parts.filter(Boolean).join("\n") || "There is no text.";
  const images = image === undefined ? [] : [{ type: "image" as const, data: image, mimeType: "image/png" }];
  return { content: [{ type: "text", text }, ...images], isError };
}
