import { type ChildProcess, fork } from "node:child_process";

import type { Platform } from "../core/base/backend-data.js";
import { escapeUnprintable, textStart } from "../core/base/text.js";
import { builtFile } from "./host/built-file.js";

/** How long a dialog's process gets to take its window away before it is killed. */
const CLOSING_TIME = 5_000;

/** More would push the buttons off the screen. */
const HEADING_LIMITS = { lines: 2, characters: 200 };
const TEXT_LIMITS = { lines: 24, characters: 2_400 };

export interface DialogQuestion {
  heading: string;
  text: string;
}

/**
 * Shows the person a native Allow/Deny dialog, from a process of its own. Gives `true` for Allow, `false` for Deny
 * or for closing it, and `undefined` if it can't be shown or the signal has withdrawn it.
 */
export async function askByDialog(
  platform: Platform,
  question: DialogQuestion,
  signal: AbortSignal,
): Promise<boolean | undefined> {
  if (platform === "linux" || signal.aborted) {
    return undefined;
  }
  try {
    const child = fork(builtFile(`${platform}-dialog`), [], {
      execArgv: [],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      // Out of reach of Ctrl+C, it outlives this process for long enough to take the dialog away.
      detached: true,
    });
    const shown: DialogQuestion = {
      heading: plainText(question.heading, HEADING_LIMITS),
      text: plainText(question.text, TEXT_LIMITS),
    };
    const answer = answerOf(child, signal);
    child.send(shown);
    return await answer;
  } catch {
    return undefined;
  }
}

/** An answer counts once the process has gone, so that its window can't be in the way of what was allowed. */
function answerOf(child: ChildProcess, signal: AbortSignal): Promise<boolean | undefined> {
  return new Promise((resolve) => {
    let answer: boolean | undefined;
    const dismiss = (): void => {
      if (child.connected) {
        child.disconnect();
      }
      setTimeout(() => child.kill("SIGKILL"), CLOSING_TIME).unref();
    };
    const withdraw = (): void => {
      resolve(undefined);
      dismiss();
    };
    const end = (): void => {
      signal.removeEventListener("abort", withdraw);
      resolve(answer);
    };
    signal.addEventListener("abort", withdraw, { once: true });
    child.on("message", (message) => {
      // Under `node --watch`, Node sends objects of its own on the same channel.
      if (typeof message === "boolean") {
        answer = message;
        dismiss();
      }
    });
    child.on("exit", end);
    child.on("error", end);
  });
}

/** A null would end the text early, and a bidi mark could make it read as something else. */
function plainText(text: string, limits: { lines: number; characters: number }): string {
  const lines = text.split(/\r?\n/).map(escapeUnprintable);
  const kept = textStart(lines.slice(0, limits.lines).join("\n"), limits.characters);
  return kept === lines.join("\n") ? kept : `${kept}… (cut short)`;
}
