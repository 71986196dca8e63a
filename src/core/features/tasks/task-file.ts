import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";

import type * as Yaml from "yaml";
import type { Document, ErrorCode } from "yaml";
import type * as z from "zod";

import { InvalidArgumentError } from "../../base/errors.js";
import { escapeUnprintable } from "../../base/text.js";
import { problemsOf } from "../../base/validation.js";
import { reasonOf } from "../../state/file-errors.js";
import { taskFile } from "./steps.js";

const MAX_BYTES = 1_000_000;
const MAX_ALIASES = 100;
const MAX_DEPTH = 32;
const MAX_TOKENS = 50_000;
const MAX_LISTED_PROBLEMS = 5;

/** The value of any other field is text. */
// prettier-ignore
const NOT_TEXT: ReadonlySet<unknown> = new Set([
  "checked", "clickCount", "enabled", "exact", "index", "maxModelCalls", "maxSteps", "timeout",
]);

/** Where the parser's own words wouldn't help, or would quote the file. */
const SYNTAX_PROBLEMS: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: "a backslash between double quotes starts an escape. Write it twice",
  BLOCK_AS_IMPLICIT_KEY: 'a field starts inside another. Put quotes around text that holds ": "',
  MULTIPLE_DOCS: 'a second document starts here. Remove the "---"',
  TAG_RESOLVE_FAILED: 'unknown tag. Put quotes around text that starts with "!"',
  UNEXPECTED_TOKEN: 'unexpected text. Put quotes around text that starts with "{{" or other punctuation',
};

export type TaskFile = z.infer<typeof taskFile>;

/** Loaded on first use, since it is slow to load and most scripts read no task file. */
function yaml(): typeof Yaml {
  return createRequire(import.meta.url)("yaml") as typeof Yaml;
}

function rejection(path: string, problems: readonly string[]): InvalidArgumentError {
  const lines = problems
    .slice(0, MAX_LISTED_PROBLEMS)
    .map((problem) => escapeUnprintable(`${path}${problem}`));
  return new InvalidArgumentError(lines.join("\n"));
}

function readText(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_BYTES) {
      throw new Error(stats.isFile() ? "it is larger than 1 MB" : "it isn't a regular file");
    }
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    const reason = error instanceof TypeError ? "it isn't UTF-8. Save it as that" : reasonOf(error);
    throw rejection(path, [` can't be read: ${reason}.`]);
  }
}

/** The parser's time and memory grow steeply with both of these, so they are counted before it builds anything. */
function checkExtent(path: string, text: string): void {
  const { Lexer, Parser } = yaml();
  const parser = new Parser();
  let tokens = 0;
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token));
    tokens += 1;
    if (parser.stack.length > MAX_DEPTH || tokens > MAX_TOKENS) {
      const reason = tokens > MAX_TOKENS ? `it has more than ${MAX_TOKENS} tokens` : "it nests too deeply";
      throw rejection(path, [` can't be read: ${reason}.`]);
    }
  }
}

/** A warning counts too: the parser drops an unknown tag, such as the first word of `!important call back`. */
function syntaxProblemOf(document: Document): { offset: number; message: string } | undefined {
  const { isAlias, visit } = yaml();
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const message = SYNTAX_PROBLEMS[error.code] ?? error.message.replace(/(?<=\w): .*|"[^"]{3,}"/s, "");
    return { offset: error.pos[0], message };
  }
  let offset: number | undefined;
  const anchors = new Set<string | undefined>();
  visit(document, {
    Node(_, node) {
      anchors.add(node.anchor);
      offset ??= isAlias(node) && !anchors.has(node.source) ? node.range?.[0] : undefined;
    },
  });
  return offset === undefined
    ? undefined
    : { offset, message: 'unknown alias. Put quotes around text that starts with "*"' };
}

/** Read as numbers, a code of 007 or a price of 1.50 would be entered as something else. */
function keepTextAsWritten(document: Document): void {
  const { isPair, isScalar, visit } = yaml();
  visit(document, {
    Scalar(key, node, above) {
      const [holder, outer] = above
        .filter(isPair)
        .reverse()
        .map((pair) => (isScalar(pair.key) ? pair.key.value : undefined));
      const isText = key === "key" || outer === "inputs" || !NOT_TEXT.has(holder);
      // An empty value or a null is more likely forgotten than meant.
      if (isText && typeof node.value !== "string" && node.value !== null && node.source) {
        node.value = node.source;
      }
    },
  });
}

/** The offset of the field, or of the nearest one around it that is there. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  const { isAlias, isMap, isNode, isScalar } = yaml();
  const holder: unknown = path.length > 1 ? document.getIn(path.slice(0, -1), true) : document.contents;
  const pair = isMap(holder)
    ? holder.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))
    : undefined;
  const node = isAlias(holder) ? holder : (pair?.key ?? document.getIn(path, true));
  const offset = isNode(node) ? node.range?.[0] : undefined;
  return offset ?? (path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0);
}

/** JSON is read as the YAML that it also is. No error quotes the file, since that may hold text to enter. */
export function readTaskFile(path: string): {
  definition: TaskFile;
  placeOf: (field: readonly PropertyKey[]) => string;
} {
  const { LineCounter, parseDocument } = yaml();
  const lines = new LineCounter();
  const options = { lineCounter: lines, prettyErrors: false, logLevel: "error" } as const;
  const text = readText(path);
  checkExtent(path, text);
  const document = parseDocument(text, options);
  const lineAt = (offset: number): string => `, line ${lines.linePos(offset).line}: `;
  const problem = syntaxProblemOf(document);
  if (problem) {
    throw rejection(path, [lineAt(problem.offset) + problem.message]);
  }
  let content: unknown;
  try {
    keepTextAsWritten(document);
    content = document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    const reason = (error as Error).message.replace(/: .*/s, "");
    throw rejection(path, [` can't be read: ${reason}.`]);
  }
  const parsed = taskFile.safeParse(content);
  const lineOf = (field: readonly PropertyKey[]): string => lineAt(offsetOf(document, field));
  if (!parsed.success) {
    const problems = problemsOf(parsed.error, []);
    throw rejection(
      path,
      problems.map(
        ({ path: field, message }) => `${lineOf(field)}${field.join(".") || "the task"}: ${message}`,
      ),
    );
  }
  return { definition: parsed.data, placeOf: (field) => `${path}${lineOf(field)}${field.join(".")}` };
}
