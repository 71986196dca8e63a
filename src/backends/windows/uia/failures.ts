import { AppUnresponsiveError, BackendFailedError } from "../../../core/base/errors.js";
import { outranksUs } from "../elevation.js";
import * as uia from "../ffi/areas/automation-ids.js";
import * as com from "../ffi/areas/com.js";
import { ComError } from "../ffi/com.js";
import { WindowLostError } from "../messenger.js";
import { appOutranksUs } from "../processes.js";

/** An HRESULT made from a Win32 error code. */
const fromWin32 = (code: number): number => 0x80070000 + code;

const GONE = new Set([
  uia.UIA_E_ELEMENTNOTAVAILABLE,
  com.RPC_E_DISCONNECTED,
  fromWin32(com.RPC_S_SERVER_UNAVAILABLE),
  fromWin32(com.RPC_S_CALL_FAILED),
]);

/** The element, its window or its provider no longer exists. */
export function isGone(error: unknown): boolean {
  return error instanceof WindowLostError || (error instanceof ComError && GONE.has(error.hresult));
}

export function isTimeout(error: unknown): boolean {
  return error instanceof ComError && error.hresult === uia.UIA_E_TIMEOUT;
}

export function isUnsupported(hresult: number): boolean {
  return hresult === uia.UIA_E_NOTSUPPORTED || hresult === com.E_NOTIMPL;
}

/** Runs calls that change nothing. Gives `ifGone` if the element has gone, and types any other failure. */
export function querying<Result>(pid: number, ifGone: Result, query: () => Result): Result {
  try {
    return query();
  } catch (error) {
    if (isGone(error)) {
      return ifGone;
    }
    throw typed(error, pid);
  }
}

/** For a failure that came before anything was sent. */
export function typed(error: unknown, pid: number): unknown {
  if (!(error instanceof ComError)) {
    return error;
  }
  if (isTimeout(error)) {
    return new AppUnresponsiveError("The app isn't answering UI Automation. It is busy or has hung.");
  }
  if (error.hresult === com.E_ACCESSDENIED && outranksUs(pid)) {
    return appOutranksUs(pid);
  }
  return new BackendFailedError(`The app's UI Automation provider failed: ${error.message}`);
}
