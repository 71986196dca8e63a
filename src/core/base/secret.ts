import type * as z from "zod";

import { checkedString } from "./plain-checks.js";
import { Redaction } from "./redaction.js";
import { checked } from "./validation.js";

const PLACEHOLDER = "[secret]";

const values = new WeakMap<object, string>();

/** Knows every secret of this process, for messages that belong to no Computer. */
const redaction = new Redaction();

/**
 * Text that can be typed but not printed, as {@link secret} gives it.
 *
 * @example
 * ```ts
 * console.log(String(secret("opensesame"))); // [secret]
 * ```
 */
export class Secret {
  /** @internal */
  constructor(value: string) {
    values.set(this, value);
    redaction.remember(value);
  }

  /** Always `[secret]`. */
  toString(): string {
    return PLACEHOLDER;
  }

  /** Always `[secret]`. */
  toJSON(): string {
    return PLACEHOLDER;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return PLACEHOLDER;
  }
}

/**
 * Wraps a password so that it prints as `[secret]` everywhere. A password field accepts nothing else.
 *
 * @example
 * ```ts
 * await window.getByLabel("Password").fill(secret(process.env.APP_PASSWORD!));
 * ```
 */
export function secret(value: string): Secret {
  return new Secret(checkedString(value, "value"));
}

/** What a caller asked to have typed. */
export interface TypedText {
  text: string;
  isSecret: boolean;
}

/** Checks an argument that may be a string or a secret. */
export function checkedText(schema: z.ZodType<string>, value: unknown, name: string): TypedText {
  const hidden = values.get(value as object);
  return { text: checked(schema, hidden ?? value, name), isSecret: hidden !== undefined };
}

export function withoutSecrets(text: string): string {
  return redaction.text(text);
}

export function holdsSecret(value: unknown): boolean {
  return redaction.findsIn(value);
}
