import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import type { BackendEvent, Delivery } from "../../core/base/backend-data.js";
import { type BackendMethod, HAS_EFFECT, type InputRequest } from "../../core/base/backend.js";
import type { AxwrightError, ErrorCode } from "../../core/base/errors.js";

/** The most that is kept back from a deadline, so that the verdict on an overrun reaches the client in time. */
export const MAX_REPLY_MARGIN = 250;

/** The fastest setting. It shrinks a typical screenshot many times over, and soon gives up on what won't shrink. */
const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: constants.BROTLI_MIN_QUALITY } };

/** A request or result. Its `Uint8Array` fields, which the seam only has at the top level, travel as Brotli in base64. */
export interface Payload {
  value?: unknown;
  bytes?: Record<string, string>;
}

export type ClientMessage =
  | { type: "start"; driver: string }
  | { type: "ping" }
  | { type: "call"; id: number; method: BackendMethod; request: Payload; expiresAt: number }
  /** What the host must send before it ends. Each message replaces the one before it. */
  | { type: "held"; releases: InputRequest[] }
  | { type: "close" };

export type HostMessage =
  | { type: "ready" }
  | { type: "pong" }
  | { type: "result"; id: number; result: Payload }
  | {
      type: "error";
      id: number;
      error: { code: ErrorCode; message: string; delivery: Delivery; rule?: string };
    }
  | { type: "event"; event: BackendEvent }
  /** The host can't go on, and waits to be killed. `reason` continues the sentence "The host process …". */
  | { type: "failed"; reason: string };

/** Every message is one line of JSON, so that any transport can carry it. */
export function encode(message: ClientMessage | HostMessage): string {
  return JSON.stringify(message);
}

export function encodeError(id: number, error: AxwrightError & { rule?: string }): string {
  const { code, message, delivery, rule } = error;
  return encode({ type: "error", id, error: { code, message, delivery, rule } });
}

/** Looks at the top level only: a replacer function would be called for every field of a large tree. */
export function pack(value: unknown): Payload {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return { value };
  }
  const plain: Record<string, unknown> = {};
  const bytes: Record<string, string> = {};
  for (const [name, field] of Object.entries(value)) {
    if (ArrayBuffer.isView(field)) {
      bytes[name] = brotliCompressSync(field as Uint8Array, COMPRESSION).toString("base64");
    } else {
      plain[name] = field;
    }
  }
  return { value: plain, bytes };
}

export function unpack({ value, bytes = {} }: Payload): unknown {
  for (const [name, base64] of Object.entries(bytes)) {
    (value as Record<string, unknown>)[name] = new Uint8Array(
      brotliDecompressSync(Buffer.from(base64, "base64")),
    );
  }
  return value;
}

/** The delivery of a call that may have started and gave no verdict. */
export function deliveryWithoutVerdict(method: BackendMethod): Delivery {
  return HAS_EFFECT[method] ? "unknown" : "notSent";
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}
