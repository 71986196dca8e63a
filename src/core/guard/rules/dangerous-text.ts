import type { Rule } from "../../base/rule.js";
import { byProgram, patternMatcher } from "./command-matcher.js";
import {
  DISK,
  DISKPART_WIPE,
  INLINE_COMMANDS,
  LEADING_OPTION,
  OUTPUT_WRITERS,
  PRINTERS,
  RUNS_REMOTE_CODE,
  SHELLS,
  SUBSTITUTED_DOWNLOAD,
  WIPES_DATA,
  WIPES_PIPED_DISK,
} from "./command-patterns.js";
import { type Command, commandOf } from "./command-position.js";
import { Downloads } from "./downloads.js";
import { shellReadings, statementsOf } from "./split-commands.js";

const DOWNLOAD_AND_RUN: Rule = {
  id: "text.downloadAndRun",
  covers: "a command that downloads and runs code",
};
const WIPE_DATA: Rule = { id: "text.wipeData", covers: "a command that wipes data" };

/** How deep `sh -c "…"` and its kin are followed. Each level reads its text again, so this bounds the time. */
const MAX_NESTING = 3;

/** No shorter word means anything alone (`./a` does), and skipping them keeps a flood of tiny statements cheap. */
const SHORTEST_COMMAND = 3;

/** A shell runs these wherever they stand. Backticks don't count, since prose quotes commands with them. */
const SUBSTITUTION = /(?<=[$<]\()[^()\n]+/g;

const runsRemoteCode = patternMatcher(RUNS_REMOTE_CODE);
const matchesWipe = patternMatcher(WIPES_DATA);
const INLINE = byProgram(INLINE_COMMANDS);

/** The rule that refuses `text`, if a dangerous command stands in it where a shell would look for a command. */
export function dangerousText(text: string): Rule | undefined {
  for (const reading of shellReadings(text)) {
    const substitutions = reading.match(SUBSTITUTION)?.join("\n") ?? "";
    const rule =
      scriptRule(reading, new Downloads(), 0) ??
      scriptRule(substitutions, new Downloads(), 1) ??
      (DISKPART_WIPE.test(reading) ? WIPE_DATA : undefined);
    if (rule) {
      return rule;
    }
  }
  return undefined;
}

function scriptRule(script: string, downloads: Downloads, depth: number): Rule | undefined {
  let previous: Command | undefined;
  for (const { words, isPiped } of statementsOf(script)) {
    if (!isPiped && words.length === 1 && (words[0] ?? "").length < SHORTEST_COMMAND) {
      downloads.endPipeline();
      previous = undefined;
      continue;
    }
    const command = commandOf(words);
    // An inner script's first command inherits the pipe of the program that runs it.
    if (!isPiped && previous) {
      downloads.endPipeline();
    }
    if (downloads.areRunBy(command) || runsRemoteCode(command) || isSubstitutedDownload(words)) {
      return DOWNLOAD_AND_RUN;
    }
    if (wipesData(command, isPiped)) {
      return WIPE_DATA;
    }
    const inner = depth < MAX_NESTING ? innerScript(command, isPiped ? previous : undefined) : "";
    const rule = inner === "" ? undefined : scriptRule(inner, downloads, depth + 1);
    if (rule) {
      return rule;
    }
    downloads.record(command);
    previous = command;
  }
  return undefined;
}

/** `$(curl …)` in command position runs what it prints. */
function isSubstitutedDownload(words: readonly string[]): boolean {
  return /^\$\((?:curl|wget)\b/i.test(words[0] ?? "") && SUBSTITUTED_DOWNLOAD.test(words.join(" "));
}

function wipesData(command: Command, isPiped: boolean): boolean {
  const { program, args } = command;
  return (
    matchesWipe(command, isPiped) ||
    (isPiped && WIPES_PIPED_DISK.has(program)) ||
    (OUTPUT_WRITERS.has(program) && args.some((arg, index) => args[index - 1] === ">" && DISK.test(arg)))
  );
}

/** The command line that `command` would run in its turn, or an empty string. */
function innerScript({ program, args }: Command, source: Command | undefined): string {
  if (source && PRINTERS.has(source.program) && SHELLS.has(program)) {
    return afterOptions(source.args);
  }
  if (program === "if") {
    // Only cmd's `if exist path command`, since "If rm -rf / is run" starts a sentence.
    const exist = args.slice(0, 2).findIndex((arg) => arg.toLowerCase() === "exist");
    return exist === -1 ? "" : args.slice(exist + 2).join(" ");
  }
  for (const { after } of INLINE.get(program) ?? []) {
    const start = after ? args.findIndex((arg) => after.test(arg)) + 1 : 0;
    if (!after || start > 0) {
      return afterOptions(args.slice(start));
    }
  }
  return "";
}

function afterOptions(args: readonly string[]): string {
  const start = args.findIndex((arg) => !LEADING_OPTION.test(arg));
  return start === -1 ? "" : args.slice(start).join(" ");
}
