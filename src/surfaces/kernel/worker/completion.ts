import { inspect, types } from "node:util";

import { AxwrightError } from "../../../core/base/errors.js";
import { cut, MAX_MESSAGE_LENGTH, MAX_RESULT_LENGTH } from "../limits.js";
import type { Completion, KernelFailure } from "../outcome.js";
import { link } from "./link.js";

const INSPECTION = { depth: 6, maxArrayLength: 1_000, maxStringLength: MAX_RESULT_LENGTH };

/** How the work ended. `file` is the script's name in a stack, by which an error gets its line. */
export async function completionOf(work: () => unknown, file: string): Promise<Completion> {
  try {
    return resultOf(await work());
  } catch (error) {
    return { error: failureOf(error, file) };
  }
}

export function describeThrown(thrown: unknown): string {
  return thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : inspect(thrown);
}

function resultOf(value: unknown): Completion {
  if (value === undefined) {
    return {};
  }
  if (typeof value === "string") {
    const text = cut(value, MAX_RESULT_LENGTH);
    return { result: text, printed: text };
  }
  const json = toJson(value);
  return {
    result: json.length > MAX_RESULT_LENGTH ? cut(json, MAX_RESULT_LENGTH) : JSON.parse(json),
    printed: cut(inspect(value, INSPECTION), MAX_RESULT_LENGTH),
  };
}

function toJson(root: unknown): string {
  const path: { original: unknown; holder: unknown }[] = [];
  const json = JSON.stringify(root, function (this: Record<string, unknown>, key, value: unknown): unknown {
    // `value` has been through toJSON already, which makes a list of numbers of a Buffer.
    const original = this[key];
    path.length = path.findLastIndex(({ holder }) => holder === this) + 1;
    if (path.some((step) => step.original === original)) {
      return "[Circular]";
    }
    const holder = original instanceof Uint8Array ? `[${original.length} bytes]` : jsonFormOf(value);
    path.push({ original, holder });
    return holder;
  }) as string | undefined;
  return json ?? "null";
}

function jsonFormOf(value: unknown): unknown {
  if (typeof value === "bigint") {
    return String(value);
  }
  if (value instanceof Map || value instanceof Set) {
    return [...value];
  }
  if (value instanceof Error) {
    return { ...Object.fromEntries(Object.entries(value)), name: value.name, message: value.message };
  }
  const isOpaque = ["function", "symbol"].includes(typeof value) || link.stubs.idOf(value) !== undefined;
  return isOpaque || types.isRegExp(value) ? inspect(value) : value;
}

function failureOf(error: unknown, file: string): KernelFailure {
  if (error instanceof AxwrightError) {
    const { code, delivery, rule } = error as AxwrightError & { rule?: string };
    return { code, message: cut(error.message, MAX_MESSAGE_LENGTH), delivery, ...(rule && { rule }) };
  }
  const stack = error instanceof Error ? String(error.stack) : "";
  const line = /^\d+/.exec(stack.split(`${file}:`)[1] ?? "")?.[0];
  const message = cut(describeThrown(error), MAX_MESSAGE_LENGTH);
  return { code: "scriptError", message: line ? `${message} (line ${line})` : message };
}
