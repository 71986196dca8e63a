import { inspect } from "node:util";

import type { AxwrightError } from "./errors.js";
import { normalizeText, stringLiteral } from "./text.js";

/** An echo is recognised from any this many characters in a row, since apps shorten what they echo. */
export const PIECE_LENGTH = 8;

/** Stands for text that is withheld. */
export const MASK = "•••";

/** Anything shorter occurs everywhere by chance. */
const MIN_LENGTH = 3;

/** An ellipsis this far into a text marks a cut. An earlier one more likely ends a command, such as "Open…". */
const MIN_CUT_LENGTH = 32;

const FILTER_BITS = 2 ** 24;
const HASH_SEEDS = [0x811c9dc5, 0x9747b28c, 0x2545f491];
const WHOLE = { depth: null, maxArrayLength: null, maxStringLength: null };

/** Screen text and the caller's own patterns appear in messages only as string and RegExp literals. */
const LITERAL = /"(?:[^"\\\n]|\\.)*"|(?<=[( ])\/(?:[^/\\\n]|\\.)+\//g;

/**
 * Keeps typed text out of errors and the ledger, also where an app has echoed it into a title or label.
 * A Bloom filter lets it recognise all that was ever typed in 2 MiB, without keeping the text. It errs towards masking.
 */
export class Redaction {
  #filter: Uint8Array | undefined;
  readonly #lengths = new Set<number>();

  remember(text: string): void {
    // A tab or a line break may take the rest of the text to another field.
    for (const part of new Set([text, ...text.split(/[\t\r\n]+/)])) {
      this.#rememberForms(part);
    }
  }

  #rememberForms(text: string): void {
    const shown = normalizeText(text);
    // The forms that it takes on the screen and in a message.
    for (const form of new Set([text, shown, escaped(text), escaped(shown)])) {
      const folded = fold(form);
      const length = Math.min(folded.length, PIECE_LENGTH);
      if (length < MIN_LENGTH) {
        continue;
      }
      this.#lengths.add(length);
      for (let start = 0; start + length <= folded.length; start += 1) {
        this.#add(folded, start, length);
      }
      // A cut may leave less than a piece.
      for (let kept = MIN_LENGTH; kept < length; kept += 1) {
        this.#add(`${folded.slice(0, kept)}…`, 0, kept + 1);
      }
    }
  }

  /** Masks whatever was typed, wherever it stands. */
  text(text: string): string {
    if (!this.#filter) {
      return text;
    }
    const folded = fold(text);
    let result = "";
    let maskedUntil = -1;
    let cut = folded.indexOf("…", MIN_CUT_LENGTH);
    for (let at = 0; at < text.length; at += 1) {
      if (at === cut) {
        cut = folded.indexOf("…", at + 1);
      }
      const isNearCut = cut - at >= MIN_LENGTH && cut - at < PIECE_LENGTH;
      const lengths = isNearCut ? [...this.#lengths, cut + 1 - at] : [...this.#lengths];
      const length = Math.max(0, ...lengths.filter((each) => this.#has(folded, at, each)));
      if (length > 0) {
        result += at > maskedUntil ? MASK : "";
        maskedUntil = Math.max(maskedUntil, at + length);
      } else if (at >= maskedUntil) {
        result += text.charAt(at);
      }
    }
    return result;
  }

  /** Masks the literals of a message, and leaves its own wording readable. */
  message(message: string): string {
    return message.replace(LITERAL, (literal) => this.text(literal));
  }

  /** Whether a value, printed whole, would show anything that was typed. */
  findsIn(value: unknown): boolean {
    const printed = inspect(value, WHOLE);
    return this.text(printed) !== printed;
  }

  error(error: AxwrightError): void {
    error.message = this.message(error.message);
    if (error.cause !== undefined && error.code !== "cancelled" && this.findsIn(error.cause)) {
      delete error.cause;
    }
  }

  #add(folded: string, start: number, length: number): void {
    const filter = (this.#filter ??= new Uint8Array(FILTER_BITS / 8));
    for (const seed of HASH_SEEDS) {
      const bit = bitOf(folded, start, length, seed);
      filter[bit >>> 3] = (filter[bit >>> 3] ?? 0) | (1 << (bit & 7));
    }
  }

  #has(folded: string, start: number, length: number): boolean {
    return (
      start + length <= folded.length &&
      HASH_SEEDS.every((seed) => {
        const bit = bitOf(folded, start, length, seed);
        return ((this.#filter?.[bit >>> 3] ?? 0) & (1 << (bit & 7))) !== 0;
      })
    );
  }
}

function escaped(text: string): string {
  return stringLiteral(text).slice(1, -1);
}

/** Lower case of the same length, so that positions carry over. */
function fold(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
}

/** FNV-1a, with the high bits folded in. */
function bitOf(text: string, start: number, length: number, seed: number): number {
  let hash = seed;
  for (let at = start; at < start + length; at += 1) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  }
  return (hash ^ (hash >>> 15)) & (FILTER_BITS - 1);
}
