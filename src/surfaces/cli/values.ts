// Turns the words of a command line into values.

import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";

import { InvalidArgumentError } from "../../core/base/errors.js";
import { reasonOf } from "../../core/state/file-errors.js";
import { printLine } from "./printing.js";

const MAX_TEXT_BYTES = 1_000_000;

const MILLISECONDS_OF_UNIT: Readonly<Record<string, number>> = {
  s: 1_000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
};

/** An editor's last line break is dropped, since typing it would press Enter. */
async function readText(stream: Readable, source: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_TEXT_BYTES) {
        throw new Error("it is larger than 1 MB");
      }
    }
    const text = new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
    return text.replaceAll("\r\n", "\n").replace(/\n$/, "");
  } catch (error) {
    const reason = error instanceof TypeError ? "it isn't UTF-8. Save it as that" : reasonOf(error);
    throw new InvalidArgumentError(`${source} can't be read: ${reason}.`);
  }
}

export function readStandardInput(): Promise<string> {
  if (process.stdin.isTTY) {
    printLine(process.stderr, "Reading standard input until it ends.");
  }
  return readText(process.stdin, "Standard input");
}

/** Each word is `name=value` or `name=@file`. No error repeats a value. */
export async function readPairs(words: readonly string[], flag: string): Promise<Record<string, string>> {
  const pairs = new Map<string, string>();
  for (const word of words) {
    const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
    if (name === undefined || pairs.has(name)) {
      throw new InvalidArgumentError(`${flag}: expected name=value or name=@file, and each name once`);
    }
    const isFile = value.startsWith("@") && !value.startsWith("@@");
    const source = `${flag} ${name}: its file (write @@ for a text that starts with @)`;
    pairs.set(
      name,
      isFile ? await readText(createReadStream(value.slice(1)), source) : value.replace(/^@/, ""),
    );
  }
  return Object.fromEntries(pairs);
}

export function millisecondsOf(duration: string, flag: string): number {
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?)([smhd])$/.exec(duration) ?? [];
  const milliseconds = Math.round(Number(count) * (MILLISECONDS_OF_UNIT[unit] ?? NaN));
  if (!(milliseconds > 0)) {
    throw new InvalidArgumentError(`${flag}: expected a time such as 90s, 30m, 2h or 7d`);
  }
  return milliseconds;
}
