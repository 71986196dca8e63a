import type { Outcome } from "../../core/base/backend-data.js";
import { TargetClosedError, TargetElevatedError } from "../../core/base/errors.js";
import * as win from "./ffi/constants.js";
import type { Pointer } from "./ffi/declarations.js";
import { kernel32 } from "./ffi/libraries.js";
import { receiveString, receiveUint32 } from "./ffi/memory.js";

/** The longest path that Windows allows, and its terminator. */
export const PATH_CAPACITY = 32_768;

/** The exit code of a process that was ended by force. */
const KILLED_EXIT_CODE = 1;

/** A handle that is closed at the end of its `using` block. */
export interface OwnedHandle extends Disposable {
  readonly handle: Pointer;
}

export function own(handle: Pointer): OwnedHandle {
  return { handle, [Symbol.dispose]: () => void kernel32.CloseHandle(handle) };
}

/** Nothing if there is no such process, or if it denies the access. While it is open, the pid isn't reused. */
export function openProcess(pid: number, access = 0): OwnedHandle | undefined {
  const handle = kernel32.OpenProcess(
    access | win.PROCESS_QUERY_LIMITED_INFORMATION | win.SYNCHRONIZE,
    0,
    pid,
  );
  return handle === null ? undefined : own(handle);
}

export function hasEnded(process: OwnedHandle): boolean {
  return kernel32.WaitForSingleObject(process.handle, 0) === win.WAIT_OBJECT_0;
}

/** A process that refuses to be opened exists all the same. */
export function isRunning(pid: number): boolean {
  using process = openProcess(pid);
  return process === undefined ? kernel32.GetLastError() === win.ERROR_ACCESS_DENIED : !hasEnded(process);
}

export function exitCodeOf(process: OwnedHandle): number | undefined {
  return receiveUint32((code) => kernel32.GetExitCodeProcess(process.handle, code));
}

export function executableOf(process: OwnedHandle): string | undefined {
  const path = receiveString(PATH_CAPACITY, (buffer, capacity) => {
    const length = Buffer.alloc(4);
    length.writeUInt32LE(capacity);
    kernel32.QueryFullProcessImageNameW(process.handle, 0, buffer, length);
  });
  return path === "" ? undefined : path;
}

/** In units of 100 ns since 1601. */
export function startTimeOf(process: OwnedHandle): bigint {
  const created = Buffer.alloc(8);
  kernel32.GetProcessTimes(process.handle, created, Buffer.alloc(8), Buffer.alloc(8), Buffer.alloc(8));
  return created.readBigUInt64LE();
}

export function appEnded(pid: number): TargetClosedError {
  return new TargetClosedError(`The app with pid ${pid} has ended.`);
}

export function appOutranksUs(pid: number): TargetElevatedError {
  return new TargetElevatedError(
    `Windows denies access to the app with pid ${pid}, which runs with more rights than this process. ` +
      "Start the app without administrator rights.",
  );
}

export function killProcess(pid: number): Outcome {
  using process = openProcess(pid, win.PROCESS_TERMINATE);
  const alive = process !== undefined && !hasEnded(process);
  if (alive && kernel32.TerminateProcess(process.handle, KILLED_EXIT_CODE) !== 0) {
    return { delivery: "sent" };
  }
  throw isRunning(pid) ? appOutranksUs(pid) : appEnded(pid);
}
