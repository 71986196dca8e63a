import { BackendFailedError } from "../../core/base/errors.js";
import * as win from "./ffi/constants.js";
import { kernel32, user32 } from "./ffi/libraries.js";
import { asPointer, decodeStruct, encodeStruct, sizeOf } from "./ffi/memory.js";
import { processOf } from "./hwnd.js";
import { openProcess, own, startTimeOf } from "./processes.js";

const INVALID_HANDLE = asPointer(-1);

/** By pid, the start times of this process and its ancestors. The host is a child of the script. */
let lineage: Map<number, bigint | undefined> | undefined;

/** The parent of each running process. Windows keeps a parent's pid after it has ended and been reused. */
function parentPids(): Map<number, number> {
  const handle = kernel32.CreateToolhelp32Snapshot(win.TH32CS_SNAPPROCESS, 0);
  if (handle === null || handle === INVALID_HANDLE) {
    throw new BackendFailedError(`Windows could not list its processes (error ${kernel32.GetLastError()}).`);
  }
  using snapshot = own(handle);
  const parents = new Map<number, number>();
  const entry = encodeStruct("PROCESSENTRY32W", { dwSize: sizeOf("PROCESSENTRY32W") });
  let found = kernel32.Process32FirstW(snapshot.handle, entry);
  while (found !== 0) {
    const { th32ProcessID, th32ParentProcessID } = decodeStruct("PROCESSENTRY32W", entry);
    parents.set(th32ProcessID, th32ParentProcessID);
    found = kernel32.Process32NextW(snapshot.handle, entry);
  }
  return parents;
}

function startTimeOfPid(pid: number): bigint | undefined {
  using opened = openProcess(pid);
  return opened && startTimeOf(opened);
}

function readLineage(descendant: number): Map<number, bigint | undefined> {
  const parents = parentPids();
  const found = new Map<number, bigint | undefined>();
  let descendantStart: bigint | undefined;
  for (let pid = descendant; pid !== 0 && parents.has(pid) && !found.has(pid); pid = parents.get(pid) ?? 0) {
    const start = startTimeOfPid(pid);
    // A parent that is younger than its child has only inherited the pid.
    if (start !== undefined && descendantStart !== undefined && start > descendantStart) {
      break;
    }
    found.set(pid, start);
    descendantStart = start ?? descendantStart;
  }
  return found;
}

/** The process and its ancestors. Empty if it has ended. */
export function lineageOf(pid: number): number[] {
  return [...readLineage(pid).keys()];
}

/** Explorer may show its folders from a second process, which doesn't own the shell's window. */
export function isShell(pid: number, id: string | undefined): boolean {
  const shellWindow = user32.GetShellWindow();
  return id === "explorer.exe" || (shellWindow !== null && processOf(shellWindow) === pid);
}

/** Whether the app is the script's process or started it. The shell starts nearly everything, so it doesn't count. */
export function embedsCaller(pid: number, id: string | undefined): boolean {
  lineage ??= readLineage(process.pid);
  return lineage.has(pid) && lineage.get(pid) === startTimeOfPid(pid) && !isShell(pid, id);
}
