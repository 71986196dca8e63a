// Command lines as words. No shell is involved, and a backslash is an ordinary character, as Windows' paths need.

import { InvalidArgumentError } from "../../core/base/errors.js";

const WORD = /(?:[^\s"']|"[^"]*"|'[^']*')+/g;

/** Splits at white space outside single and double quotes. */
export function splitWords(line: string, name: string): string[] {
  if (line.replace(WORD, "").trim() !== "") {
    throw new InvalidArgumentError(`${name}: a quote isn't closed`);
  }
  return (line.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** The line that splits into these words. It prefers single quotes, which {@link quoted} can carry on Windows. */
export function joinWords(words: readonly string[]): string {
  return words
    .map((word) => (/^[^\s"']+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`))
    .join(" ");
}

/** One word for the person's shell. Double quotes suit both of Windows' shells, for a word that holds none. */
export function quoted(word: string): string {
  if (/^[\w.=-]+$/.test(word)) {
    return word;
  }
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
