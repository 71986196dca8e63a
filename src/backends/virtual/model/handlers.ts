import { BackendFailedError } from "../../../core/base/errors.js";

/** Runs code from a spec. If it throws, the call that triggered it fails and names the handler. */
export function runHandler<Result>(name: string, owner: { label: string }, handler: () => Result): Result {
  try {
    return handler();
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new BackendFailedError(`The ${name} handler of the virtual ${owner.label} threw: ${reason}`, {
      delivery: "sent",
      cause,
    });
  }
}
