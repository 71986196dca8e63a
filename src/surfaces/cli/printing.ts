// All that the CLI prints passes through here, so that no screen text reaches the terminal as a control sequence.

import { escapeUnprintable } from "../../core/base/text.js";
import type { Invocation, Reply } from "../commands/command.js";
import { adviceFor, type Failure } from "../commands/failure.js";

/** What a terminal would act on, or would reorder a line for. */
const CONTROL = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

export const EXIT_CODES = { done: 0, failed: 1, cantRun: 2, refused: 3, needsPerson: 4, busy: 5 } as const;

const EXIT_OF_CODE: Readonly<Record<string, keyof typeof EXIT_CODES>> = {
  invalidArgument: "cantRun",
  unsupportedPlatform: "cantRun",
  confirmRefused: "refused",
  permissionDenied: "refused",
  refused: "refused",
  targetElevated: "refused",
  interrupted: "needsPerson",
  needsInput: "needsPerson",
  paused: "needsPerson",
  secureDesktop: "needsPerson",
  sessionDisconnected: "needsPerson",
  sessionLocked: "needsPerson",
  stopped: "needsPerson",
  appBusy: "busy",
};

export function exitCodeOf(failure: Failure | undefined): number {
  return EXIT_CODES[failure ? (EXIT_OF_CODE[failure.code] ?? "failed") : "done"];
}

/** In JSON such a character can stand only inside a string, where its escape means the same. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(CONTROL, escapeUnprintable);
}

export function printLine(stream: NodeJS.WriteStream, text: string | undefined): void {
  if (text) {
    stream.write(`${printable(text)}\n`);
  }
}

/** Standard output gets what a pipe would want: what was read if there is any, and else the summary. */
export function printReply(reply: Reply, isJson: boolean, spell: (invocation: Invocation) => string): void {
  const { summary, screen, data, failure, next } = reply;
  const advice = adviceFor(reply, spell);
  if (isJson) {
    const error = failure && { ...failure, advice: advice || undefined };
    printLine(process.stdout, JSON.stringify({ ok: !failure, ...data, error, next: next && spell(next) }));
    return;
  }
  printLine(screen === undefined ? process.stdout : process.stderr, summary);
  printLine(process.stdout, screen);
  printLine(process.stderr, failure && `${failure.code}: ${failure.message}`);
  printLine(process.stderr, advice);
}
