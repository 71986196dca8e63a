import type { Outcome } from "../../../core/base/backend-data.js";

export const SENT: Outcome = Object.freeze({ delivery: "sent" });
export const UNSUPPORTED: Outcome = Object.freeze({ delivery: "notSent", reason: "unsupported" });
export const GONE: Outcome = Object.freeze({ delivery: "notSent", reason: "gone" });
export const NOT_READY: Outcome = Object.freeze({ delivery: "notSent", reason: "notReady" });
