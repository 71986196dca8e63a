import type { Delivery } from "../../core/base/backend-data.js";

export interface KernelFailure {
  /** An `ErrorCode`, `scriptError` or `kernelReset`. */
  code: string;
  message: string;
  delivery?: Delivery;
  rule?: string;
}

/** How the code itself ended. */
export interface Completion {
  /** The last expression or the flow's return value, in a form that JSON can hold. */
  result?: unknown;
  /** The same for a person. */
  printed?: string;
  error?: KernelFailure;
}

export interface KernelOutcome extends Completion {
  console: string[];
  /** The paths of the screenshots that the code took. */
  screenshots: string[];
  /** Whether the code began without any bindings of earlier calls. */
  fresh: boolean;
}
