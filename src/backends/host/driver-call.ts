import { pathToFileURL } from "node:url";
import type { BackendMethod, Deadline } from "../../core/base/backend.js";
import { toAxwrightError } from "../../core/base/error-codes.js";
import { type ErrorCode, TimeoutError } from "../../core/base/errors.js";
import { now } from "./clock.js";
import type { AppDriver, DriverModule, SystemDriver } from "./driver.js";
import { deliveryWithoutVerdict, encode, encodeError, pack } from "./protocol.js";
import type { Destination } from "./routing.js";

export interface DriverCall {
  id: number;
  method: BackendMethod;
  operation: Destination["operation"];
  request: unknown;
  expiresAt: number;
}

/** A finished message for the client. The host's main thread passes `text` on without reading it. */
export interface DriverResult {
  text: string;
  failure?: ErrorCode;
}

/** The id of a call that the host makes on its own account, and whose reply goes nowhere. */
export const INTERNAL_ID = 0;

type Operations = Record<Destination["operation"], (request: unknown, deadline: Deadline) => unknown>;

export function loadDriver(path: string): Promise<DriverModule> {
  return import(pathToFileURL(path).href) as Promise<DriverModule>;
}

/** Runs the call unless its time is up. Never rejects. */
export async function callDriver(driver: SystemDriver | AppDriver, call: DriverCall): Promise<DriverResult> {
  const timeout = Math.floor(call.expiresAt - now());
  if (timeout <= 0) {
    return failedReply(call, new TimeoutError(`The time for ${call.method} ran out before it could start.`));
  }
  try {
    const result = await (driver as unknown as Operations)[call.operation](call.request, { timeout });
    return { text: encode({ type: "result", id: call.id, result: pack(result) }) };
  } catch (failure) {
    return failedReply(call, failure);
  }
}

export function failedReply(call: DriverCall, failure: unknown): DriverResult {
  const error = toAxwrightError(failure, deliveryWithoutVerdict(call.method));
  return { text: encodeError(call.id, error), failure: error.code };
}
