// What `import "axwright"` loads checks its few arguments here, since zod takes longer to load than Node to start.
import { InvalidArgumentError } from "./errors.js";

/** The longest delay that Node's timers take. */
export const MAX_TIMEOUT = 2 ** 31 - 1;

export function checkedString(value: unknown, name: string): string {
  if (typeof value !== "string") {
    throw new InvalidArgumentError(`${name}: expected a string`);
  }
  return value;
}

export function checkedDuration(value: unknown, name: string): number {
  if (typeof value !== "number" || !(value >= 0 && value <= MAX_TIMEOUT)) {
    throw new InvalidArgumentError(`${name}: expected milliseconds, from 0 to ${MAX_TIMEOUT}`);
  }
  return value;
}
