import type { Outcome } from "../core/base/backend-data.js";

export const SENT: Outcome = { delivery: "sent" };
export const UNKNOWN: Outcome = { delivery: "unknown" };
export const GONE: Outcome = { delivery: "notSent", reason: "gone" };
export const NOT_READY: Outcome = { delivery: "notSent", reason: "notReady" };
export const UNSUPPORTED: Outcome = { delivery: "notSent", reason: "unsupported" };
