import { InvalidArgumentError } from "../../base/errors.js";
import { escapeUnprintable, quote } from "../../base/text.js";
import { ARIA_ROLES } from "../tree/roles.js";
import { hintForRole, hintForSyntax } from "./hints.js";
import type { AttributeTest, RawStep, Selector, Step } from "./selector.js";

export const MAX_SELECTOR_LENGTH = 4096;

/** How much of the selector an error shows on each side of the caret. */
const EXCERPT_RADIUS = 40;

const OPERATORS = ["=", "^=", "$=", "*=", "~=", "|="] as const;

const SPACE = /\s+/y;
const ROLE = /[a-z][\w-]*/iy;
const REF = /[\w-]+/y;
const SCOPE = /:scope(?![\w-])/y;
const ATTRIBUTE_NAME = /[a-z_][\w.:-]*/iy;
const QUOTED_VALUE = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/sy;
const BARE_VALUE = /(?:[^\s"'[\]\\=]|\\[\da-f]{1,6}\s?|\\.)+/isy;
const CASE_FLAG = /[is](?=\s*\])/iy;

/** Reads a raw selector such as `toolbar > button[AXSubrole="AXCloseButton"]`. */
export function parseSelector(source: string): Selector {
  if (source.length > MAX_SELECTOR_LENGTH) {
    throw new InvalidArgumentError(
      `The selector has ${source.length} characters; the limit is ${MAX_SELECTOR_LENGTH}.`,
    );
  }
  return new SelectorReader(source).read();
}

class SelectorReader {
  readonly #source: string;
  #position = 0;

  constructor(source: string) {
    this.#source = source;
  }

  read(): Selector {
    const steps: Step[] = [];
    this.#take(SPACE);
    if (this.#skip("ref=")) {
      steps.push({ kind: "ref", ref: this.#take(REF) ?? this.#fail("expected a ref, as in ref=e1-9") });
    } else if (this.#rest.startsWith("[ref=")) {
      this.#fail("a ref is not an attribute", "Leave out the brackets, as in ref=e1-9.");
    } else if (this.#take(SCOPE) === undefined) {
      steps.push(this.#readStep());
    }
    while (true) {
      const spaced = this.#take(SPACE) !== undefined;
      if (this.#rest === "") {
        return steps;
      }
      if (!spaced && !this.#rest.startsWith(">")) {
        this.#fail('expected a space, ">" or the end', hintForSyntax(this.#rest));
      }
      steps.push(this.#readStep());
    }
  }

  #readStep(): RawStep {
    const isChild = !this.#rest.startsWith(">>") && this.#skip(">");
    this.#take(SPACE);
    const step: RawStep = { kind: "raw", combinator: isChild ? "child" : "descendant", tests: [] };
    if (!this.#skip("*") && !this.#rest.startsWith("[")) {
      step.role = this.#readRole();
    }
    while (this.#skip("[")) {
      step.tests.push(this.#readTest());
    }
    return step;
  }

  #readRole(): string {
    const start = this.#position;
    const habit = hintForSyntax(this.#rest);
    const word = habit === undefined ? this.#take(ROLE) : undefined;
    if (word === undefined) {
      this.#fail('expected a role, "*" or "["', habit);
    }
    if (!ARIA_ROLES.some((role) => role === word)) {
      this.#position = start;
      this.#fail(`${quote(word)} is not a role`, hintForRole(word));
    }
    return word;
  }

  #readTest(): AttributeTest {
    this.#take(SPACE);
    const name = this.#take(ATTRIBUTE_NAME) ?? this.#fail("expected the name of an attribute");
    this.#take(SPACE);
    if (this.#skip("]")) {
      return { name };
    }
    const operator =
      OPERATORS.find((candidate) => this.#skip(candidate)) ??
      this.#fail(`expected "]" or one of ${OPERATORS.join(" ")}`);
    this.#take(SPACE);
    const value = this.#readValue();
    this.#take(SPACE);
    const ignoreCase = this.#take(CASE_FLAG)?.toLowerCase() === "i";
    this.#take(SPACE);
    if (!this.#skip("]")) {
      this.#fail(
        'expected "]"',
        this.#rest === "" ? undefined : "Put a value with spaces or symbols in quotes.",
      );
    }
    return { name, comparison: { operator, value, ignoreCase } };
  }

  #readValue(): string {
    if (/^["']/.test(this.#rest)) {
      const quoted = this.#take(QUOTED_VALUE) ?? this.#fail("this quote is never closed");
      return unescapeValue(quoted.slice(1, -1));
    }
    if (/^\/.+\/[a-z]*\s*\]/.test(this.#rest)) {
      this.#fail(
        "a value cannot be a regular expression",
        "Use *=, ^= or $=, or getByRole() with a RegExp name. Put a path in quotes.",
      );
    }
    return unescapeValue(this.#take(BARE_VALUE) ?? this.#fail("expected a value"));
  }

  get #rest(): string {
    return this.#source.slice(this.#position);
  }

  #skip(text: string): boolean {
    const found = this.#source.startsWith(text, this.#position);
    this.#position += found ? text.length : 0;
    return found;
  }

  #take(token: RegExp): string | undefined {
    token.lastIndex = this.#position;
    const text = token.exec(this.#source)?.[0];
    this.#position += text?.length ?? 0;
    return text;
  }

  #fail(problem: string, hint?: string): never {
    const start = Math.max(0, this.#position - EXCERPT_RADIUS);
    const before = (start > 0 ? "…" : "") + escapeUnprintable(this.#source.slice(start, this.#position));
    const after = escapeUnprintable(this.#rest.slice(0, EXCERPT_RADIUS));
    const lines = [
      `Bad selector at position ${this.#position + 1}: ${problem}.`,
      `  ${before}${after}${this.#rest.length > EXCERPT_RADIUS ? "…" : ""}`,
      `  ${" ".repeat(before.length)}^`,
      ...(hint === undefined ? [] : [hint]),
    ];
    throw new InvalidArgumentError(lines.join("\n"));
  }
}

/** As in CSS, a backslash starts a hexadecimal code point or protects the next character. */
function unescapeValue(value: string): string {
  return value.replace(/\\(?:([\da-f]{1,6})\s?|(.))/gis, (_, digits: string | undefined, plain: string) => {
    if (digits === undefined) {
      return plain;
    }
    const codePoint = Number.parseInt(digits, 16);
    return codePoint > 0x10ffff ? "\ufffd" : String.fromCodePoint(codePoint);
  });
}
