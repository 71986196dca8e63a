import type * as z from "zod";

import { InvalidArgumentError } from "./errors.js";
import { escapeUnprintable } from "./text.js";

/** Checks a public argument. The error names the field and never repeats the value, which may be typed text. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, name: string): Value {
  const result = schema.safeParse(value);
  if (result.success) {
    return result.data;
  }
  const problems = problemsOf(result.error, [name]).map(
    ({ path, message }) => `${path.map(String).join(".")}: ${message}`,
  );
  throw new InvalidArgumentError(escapeUnprintable(problems.join("; ")));
}

/** The same for an options object, which may be left out. */
export function checkedOptions<Options>(schema: z.ZodType<Options>, options: unknown): Options {
  return checked(schema, options ?? {}, "options");
}

interface Problem {
  path: PropertyKey[];
  message: string;
}

export function problemsOf(error: z.ZodError, above: readonly PropertyKey[]): Problem[] {
  return error.issues.flatMap((issue) => describeIssue(issue, above));
}

function describeIssue(issue: z.core.$ZodIssue, above: readonly PropertyKey[]): Problem[] {
  const path = [...above, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ path: [...path, key], message: "there is no such option" }));
  }
  if (issue.code === "invalid_union") {
    // The alternative of the right type knows best what is wrong.
    const nearest = issue.errors.find((issues) => issues.every((inner) => !isWrongKind(inner)));
    if (nearest) {
      return nearest.flatMap((inner) => describeIssue(inner, path));
    }
  }
  return [{ path, message: issue.message }];
}

function isWrongKind(issue: z.core.$ZodIssue): boolean {
  return issue.path.length === 0 && ["invalid_type", "invalid_union", "custom"].includes(issue.code);
}
