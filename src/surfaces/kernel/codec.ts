import { types } from "node:util";

import * as z from "zod";

import * as errors from "../../core/base/errors.js";
import { checkedText, Secret } from "../../core/base/secret.js";
import type { Encoded, Settlement } from "./messages.js";

type ErrorClass = new (message: string) => Error;

const ERROR_CLASSES = new Map(
  Object.entries({ ...errors, TypeError, RangeError, SyntaxError, ReferenceError }) as [string, ErrorClass][],
);

/** The part of a codec that differs between the threads. */
export interface Side {
  /** Encodes what must stay in this thread, and gives `undefined` for what is to be copied. */
  refer(value: object): Encoded | undefined;
  /** The entries of an object that is copied. */
  entriesOf(value: object): [string, unknown][];
  /** Tells the other thread that a signal that it was given has been aborted. */
  sendAbort(signal: number): void;
}

/** Gives the local stand-in for what stayed in one of the threads. */
export type Resolve = (encoded: Extract<Encoded, { kind: "reference" | "stub" | "function" }>) => unknown;

/** Turns values into messages and back, keeping what structured cloning would lose. */
export class Codec {
  readonly #side: Side;
  readonly #sentSignals = new WeakMap<AbortSignal, number>();
  readonly #receivedSignals = new Map<number, AbortController>();
  #lastSignal = 0;

  constructor(side: Side) {
    this.#side = side;
  }

  encode(value: unknown, ancestors: readonly unknown[] = []): Encoded {
    // A callback may return anything by accident, such as a timer, so a cycle is cut and not refused.
    if (typeof value === "symbol" || ancestors.includes(value)) {
      return { kind: "cloned", value: undefined };
    }
    if (!isObject(value) || types.isDate(value) || types.isRegExp(value)) {
      return { kind: "cloned", value };
    }
    if (value instanceof Uint8Array) {
      // A small Buffer is a view of a pool, and cloning would post all of that.
      return { kind: "bytes", bytes: new Uint8Array(value) };
    }
    if (value instanceof Secret) {
      return { kind: "secret", text: checkedText(z.string(), value, "secret").text };
    }
    if (value instanceof AbortSignal) {
      return { kind: "signal", id: this.#idOf(value), aborted: value.aborted };
    }
    if (value instanceof Error) {
      const fields = Object.fromEntries(Object.entries(value).filter(([, field]) => isPlainField(field)));
      return { kind: "error", name: value.name, message: value.message, fields };
    }
    const inner = (item: unknown): Encoded => this.encode(item, [...ancestors, value]);
    const pair = ([key, item]: [unknown, unknown]): [Encoded, Encoded] => [inner(key), inner(item)];
    if (Array.isArray(value) || value instanceof Set) {
      return { kind: value instanceof Set ? "set" : "array", items: Array.from(value, inner) };
    }
    if (value instanceof Map) {
      return { kind: "map", entries: Array.from(value, pair) };
    }
    return this.#side.refer(value) ?? { kind: "object", entries: this.#side.entriesOf(value).map(pair) };
  }

  decode(encoded: Encoded, resolve: Resolve): unknown {
    const inner = (item: Encoded): unknown => this.decode(item, resolve);
    const pair = ([key, item]: [Encoded, Encoded]): [string, unknown] => [inner(key) as string, inner(item)];
    switch (encoded.kind) {
      case "cloned":
        return encoded.value;
      case "bytes":
        return Buffer.from(encoded.bytes.buffer);
      case "array":
        return encoded.items.map(inner);
      case "set":
        return new Set(encoded.items.map(inner));
      case "object":
        return Object.fromEntries(encoded.entries.map(pair));
      case "map":
        return new Map(encoded.entries.map(pair));
      case "secret":
        return new Secret(encoded.text);
      case "signal":
        return encoded.aborted ? AbortSignal.abort() : this.#signalOf(encoded.id);
      case "error": {
        const Class = ERROR_CLASSES.get(encoded.name) ?? Error;
        return Object.assign(new Class(encoded.message), encoded.fields, { name: encoded.name });
      }
      default:
        return resolve(encoded);
    }
  }

  /** How the work ended. It never rejects. */
  async settle(work: () => unknown): Promise<Settlement> {
    try {
      return { value: this.encode(await work()) };
    } catch (error) {
      return { error: this.encode(error) };
    }
  }

  /** Gives the value, or throws the error. */
  unwrap(settlement: Settlement, resolve: Resolve): unknown {
    if ("error" in settlement) {
      throw this.decode(settlement.error, resolve);
    }
    return this.decode(settlement.value, resolve);
  }

  abort(signal: number): void {
    this.#receivedSignals.get(signal)?.abort();
    this.#receivedSignals.delete(signal);
  }

  #idOf(signal: AbortSignal): number {
    const known = this.#sentSignals.get(signal);
    if (known !== undefined) {
      return known;
    }
    this.#lastSignal += 1;
    const id = this.#lastSignal;
    this.#sentSignals.set(signal, id);
    signal.addEventListener("abort", () => this.#side.sendAbort(id), { once: true });
    return id;
  }

  #signalOf(id: number): AbortSignal {
    const controller = this.#receivedSignals.get(id) ?? new AbortController();
    this.#receivedSignals.set(id, controller);
    return controller.signal;
  }
}

function isObject(value: unknown): value is object {
  return Object(value) === value;
}

function isPlainField(value: unknown): boolean {
  return !isObject(value) && typeof value !== "symbol";
}
