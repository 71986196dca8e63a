import type { Rule } from "../base/rule.js";
import { dangerousText } from "./rules/dangerous-text.js";

/** How far back, and how far into new text, a command that comes in pieces is followed. */
const REACH = 2_048;

const MAX_RUNS = 8;

/** Takes the place of what was cut off, so that the rest of a sentence doesn't become the start of a line. */
const CUT_MARK = "… ";

/**
 * The latest text that one app was given, in memory only. A run is text that went in with nothing in between.
 * Whether the caret moved between two runs can't be known, so each may start a command or continue the one before.
 */
export class TextTrail {
  #runs: string[] = [""];

  get latestRun(): string {
    return this.#runs.at(-1) ?? "";
  }

  /** The rule that refuses `text`, alone or as the end of what came before. `line` is what stands before the caret. */
  ruleFor(text: string, line = ""): Rule | undefined {
    const start = text.slice(0, REACH);
    const earlier = this.#runs.slice(0, -1).map((_, from) => this.#runs.slice(from).join(""));
    const rules = [...earlier, tail(line)].map((before) => completedBy(before, before + start));
    return dangerousText(text) ?? dangerousText(this.latestRun + start) ?? rules.find(Boolean);
  }

  add(text: string): void {
    this.#runs.push(tail((this.#runs.pop() ?? "") + text));
    while (this.#runs.length > 1 && this.#runs.slice(1).join("").length >= REACH) {
      this.#runs.shift();
    }
  }

  /** What Backspace does. */
  removeLast(): void {
    this.#runs.push((this.#runs.pop() ?? "").slice(0, -1));
  }

  endRun(): void {
    if (this.latestRun !== "") {
      this.#runs.push("");
    }
    if (this.#runs.length > MAX_RUNS) {
      this.#runs.splice(0, 2, tail(this.#runs.slice(0, 2).join("")));
    }
  }
}

/** A command that stood there already, as in the person's own notes, isn't the caller's doing. */
export function completedBy(existing: string, whole: string): Rule | undefined {
  const rule = existing === "" ? undefined : dangerousText(whole);
  return rule && !dangerousText(existing) ? rule : undefined;
}

function tail(text: string): string {
  return text.length > REACH ? CUT_MARK + text.slice(-REACH) : text;
}
