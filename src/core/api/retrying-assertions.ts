import { inspect } from "node:util";

import * as z from "zod";

import { AxwrightError } from "../base/errors.js";
import { Progress } from "../base/progress.js";
import { withoutSecrets } from "../base/secret.js";
import { Timeouts } from "../base/timeouts.js";
import { checked, checkedOptions } from "../base/validation.js";
import { DEFAULT_ASSERTION_TIMEOUT, type Settings, titleOf } from "./assertion-settings.js";
import * as schemas from "./schemas.js";
import type { PollOptions } from "./value-assertions.js";

const DEFAULT_INTERVALS = [100, 250, 500, 1_000];

const pollOptions = schemas.wait.extend({
  intervals: z.array(schemas.duration).min(1).optional(),
  message: z.string().optional(),
});

/** `judge` gives what is wrong with a value, or `undefined` if nothing is. */
export async function poll(
  source: unknown,
  settings: Settings,
  options: unknown,
  { matcher, judge }: { matcher: string; judge: (value: unknown) => string | undefined },
): Promise<void> {
  const read = checked(schemas.callback, source, "read");
  const valid = checkedOptions(pollOptions, typeof options === "string" ? { message: options } : options);
  const timeout = valid.timeout ?? settings.timeout ?? DEFAULT_ASSERTION_TIMEOUT;
  const title = titleOf({ ...settings, message: valid.message ?? settings.message }, "poll", matcher);
  await retry(title, { ...valid, timeout }, async () =>
    judge(await new Promise((resolve) => resolve(read())).catch(rethrowMasked)),
  );
}

function rethrowMasked(error: unknown): never {
  if (error instanceof Error) {
    for (const field of ["message", "stack"] as const) {
      Object.defineProperty(error, field, { value: withoutSecrets(error[field] ?? ""), writable: true });
    }
  }
  throw error;
}

export async function toPass(block: unknown, settings: Settings, options: unknown): Promise<void> {
  const run = checked(schemas.callback, block, "toPass");
  const valid = checkedOptions(pollOptions, options);
  // It must outlast the assertions inside it, or it would never try twice.
  const timeout = valid.timeout ?? settings.timeout ?? new Timeouts().current;
  const title = titleOf({ ...settings, message: valid.message ?? settings.message }, "function", "toPass");
  await retry(title, { ...valid, timeout }, async () => {
    try {
      await run();
      return settings.negated ? "It passed every time." : undefined;
    } catch (error) {
      if (error instanceof AxwrightError && error.delivery !== "notSent") {
        throw error;
      }
      return settings.negated
        ? undefined
        : `It last failed with: ${withoutSecrets(error instanceof Error ? error.message : inspect(error))}`;
    }
  });
}

/** `attempt` gives what is still wrong, or `undefined` once nothing is. */
async function retry(
  title: string,
  { timeout, signal, intervals = DEFAULT_INTERVALS }: PollOptions & { timeout: number },
  attempt: () => Promise<string | undefined>,
): Promise<void> {
  const progress = new Progress(timeout, signal);
  let failure: string | undefined = "The first try had not finished.";
  try {
    for (let count = 0; ; count += 1) {
      progress.throwIfAborted();
      failure = await progress.race(progress.enclose(attempt));
      if (failure === undefined) {
        return;
      }
      await progress.sleep(intervals[count] ?? intervals.at(-1) ?? 0);
    }
  } catch (error) {
    if (progress.endedWith(error)) {
      error.message = `${title}: ${error.message}\n${failure ?? ""}`;
      error.delivery = progress.delivery;
      Error.captureStackTrace(error);
    }
    throw error;
  } finally {
    progress.finish();
  }
}
