import { AssertionError } from "node:assert";
import { inspect } from "node:util";

import { InvalidArgumentError } from "../base/errors.js";
import { holdsSecret, withoutSecrets } from "../base/secret.js";
import { type Settings, titleOf } from "./assertion-settings.js";
import type { WaitOptions } from "./options.js";
import { VALUE_MATCHERS, type ValueAssertions, type ValueMatcherName } from "./value-matchers.js";

/** Options of `expect.poll` and `toPass`. */
export interface PollOptions extends WaitOptions {
  /** The milliseconds between tries. The last one repeats. */
  intervals?: number[];
  /** Goes before the error's own message. */
  message?: string;
}

/** The assertion on a function. */
export interface FunctionAssertions {
  /** Asserts the opposite. */
  readonly not: FunctionAssertions;
  /**
   * Calls the function until it doesn't throw, for 15 s by default. It gives up at once on an error that says
   * that an action may have reached the app, but it does repeat the actions that succeeded before one failed.
   */
  toPass(options?: PollOptions): Promise<void>;
}

export function valueAssertions(actual: unknown, settings: Settings): ValueAssertions & FunctionAssertions {
  return withMatchers(settings, (current) => ({
    ...matchersOf((matcher, expected) => {
      const failure = judge(actual, current, matcher, expected);
      if (failure !== undefined) {
        const message = `${titleOf(current, "value", matcher)} failed.\n${failure}`;
        // Test runners print these two whole, to show their difference.
        const values = { actual, expected: expected[0] };

        throw new AssertionError({
          message,
          operator: matcher,
          ...(!holdsSecret(values) && values),
        });
      }
    }),
    toPass: async (options?: PollOptions) => {
      const { toPass } = await import("./retrying-assertions.js");
      await toPass(actual, current, options);
    },
  }));
}

export function pollAssertions(
  read: unknown,
  settings: Settings,
  options: unknown,
): ValueAssertions<Promise<void>> {
  return withMatchers(settings, (current) =>
    matchersOf(async (matcher, expected) => {
      const { poll } = await import("./retrying-assertions.js");
      await poll(read, current, options, {
        matcher,
        judge: (value) => judge(value, current, matcher, expected),
      });
    }),
  );
}

function judge(
  actual: unknown,
  { negated }: Settings,
  matcher: ValueMatcherName,
  expected: unknown[],
): string | undefined {
  if (actual instanceof Promise) {
    throw new InvalidArgumentError("expect() was given a promise. Await it first.");
  }
  if (VALUE_MATCHERS[matcher](actual, ...(expected as never[])) === !negated) {
    return undefined;
  }
  const wanted = expected.length > 0 ? `Expected: ${negated ? "not " : ""}${show(expected[0])}\n` : "";
  return `${wanted}Received: ${show(actual)}`;
}

function show(value: unknown): string {
  return withoutSecrets(inspect(value));
}

function matchersOf<Result>(
  run: (matcher: ValueMatcherName, expected: unknown[]) => Result,
): Omit<ValueAssertions<Result>, "not"> {
  const names = Object.keys(VALUE_MATCHERS) as ValueMatcherName[];
  const entries = names.map((name) => [name, (...expected: unknown[]): Result => run(name, expected)]);
  return Object.fromEntries(entries) as Omit<ValueAssertions<Result>, "not">;
}

type Negatable<Matchers> = Matchers & { readonly not: Negatable<Matchers> };

function withMatchers<Matchers extends object>(
  settings: Settings,
  create: (settings: Settings) => Matchers,
): Negatable<Matchers> {
  return {
    ...create(settings),
    get not() {
      return withMatchers({ ...settings, negated: !settings.negated }, create);
    },
  };
}
