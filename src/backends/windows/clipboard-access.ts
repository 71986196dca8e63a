// Opens the clipboard, and moves the bytes of its formats in and out.

import { setTimeout as delay } from "node:timers/promises";
import { AppUnresponsiveError, BackendFailedError, TimeoutError } from "../../core/base/errors.js";
import { MAX_CLIPBOARD_BYTES } from "../png.js";
import * as win from "./ffi/constants.js";
import type { Pointer } from "./ffi/declarations.js";
import { kernel32, user32 } from "./ffi/libraries.js";
import { asPointer } from "./ffi/memory.js";

/** A clipboard format and its data. */
export type Entry = readonly [format: number, bytes: Buffer];

const RETRY_MILLISECONDS = 20;
/** Kept back from the deadline, so that the caller still learns that nothing was changed. */
const VERDICT_MILLISECONDS = 100;

function failure(step: string, delivery: "notSent" | "unknown" = "notSent"): BackendFailedError {
  return new BackendFailedError(`Windows could not ${step} (error ${kernel32.GetLastError()}).`, {
    delivery,
  });
}

/**
 * Nothing while another app has the clipboard open. Writing needs an owner window, and this thread answers no
 * messages, so the window lasts only as long as the clipboard is open.
 */
function tryToOpen(): Disposable | undefined {
  const parent = asPointer(win.HWND_MESSAGE);
  const window = user32.CreateWindowExW(0, "Static", null, 0, 0, 0, 0, 0, parent, null, null, null);
  if (window === null) {
    throw failure("create a window for the clipboard");
  }
  if (user32.OpenClipboard(window) === 0) {
    user32.DestroyWindow(window);
    return undefined;
  }
  return {
    [Symbol.dispose]() {
      user32.CloseClipboard();
      user32.DestroyWindow(window);
    },
  };
}

/** Waits without blocking the thread, and never holds the clipboard across an `await`. */
export async function withClipboard<Result>(expiry: number, work: () => Result): Promise<Result> {
  while (performance.now() < expiry) {
    using clipboard = tryToOpen();
    if (clipboard !== undefined) {
      return work();
    }
    if (expiry - performance.now() < VERDICT_MILLISECONDS) {
      break;
    }
    await delay(RETRY_MILLISECONDS);
  }
  throw new TimeoutError("The time ran out before the clipboard was free. Another app may have it open.");
}

/** Copies through the system, which checks the addresses. Electron allows no Buffer over native memory. */
function copyMemory(memory: Pointer, bytes: Buffer, copy: typeof kernel32.ReadProcessMemory): boolean {
  const address = kernel32.GlobalLock(memory);
  if (address === null) {
    return false;
  }
  const copied = copy(kernel32.GetCurrentProcess(), address, bytes, bytes.length, null) !== 0;
  kernel32.GlobalUnlock(memory);
  return copied;
}

export function isOffered(format: number): boolean {
  return user32.IsClipboardFormatAvailable(format) !== 0;
}

/** Null if the format isn't there, or its app fails to produce it. The clipboard keeps the handle. */
export function handleOf(format: number): Pointer | null {
  if (!isOffered(format)) {
    return null;
  }
  // An app may produce its data only when asked, and Windows then waits 30 seconds for it.
  const owner = user32.GetClipboardOwner();
  if (owner !== null && user32.IsHungAppWindow(owner) !== 0) {
    throw new AppUnresponsiveError("The app that filled the clipboard has hung. Wait for it, or copy again.");
  }
  return user32.GetClipboardData(format);
}

/** Nothing if the format isn't there, can't be read or is too large. There may be padding at the end. */
export function readBytes(format: number): Buffer | undefined {
  const memory = handleOf(format);
  if (memory === null || kernel32.GlobalSize(memory) > MAX_CLIPBOARD_BYTES) {
    return undefined;
  }
  const bytes = Buffer.alloc(kernel32.GlobalSize(memory));
  return bytes.length === 0 || copyMemory(memory, bytes, kernel32.ReadProcessMemory) ? bytes : undefined;
}

/** Prepares every format first, so that a lack of memory leaves the clipboard as it was. */
export function replaceContent(entries: readonly Entry[]): void {
  const ours = new Map<number, Pointer>();
  try {
    for (const [format, bytes] of entries) {
      const memory = kernel32.GlobalAlloc(win.GMEM_MOVEABLE, bytes.length);
      if (memory === null) {
        throw failure("allocate memory for the clipboard");
      }
      ours.set(format, memory);
      if (!copyMemory(memory, bytes, kernel32.WriteProcessMemory)) {
        throw failure("fill the memory for the clipboard");
      }
    }
    if (user32.EmptyClipboard() === 0) {
      throw failure("replace the clipboard");
    }
    for (const [format, memory] of ours) {
      if (user32.SetClipboardData(format, memory) === null) {
        throw failure("fill the emptied clipboard", "unknown");
      }
      // The system owns the memory once it has accepted it.
      ours.delete(format);
    }
  } finally {
    ours.forEach((memory) => kernel32.GlobalFree(memory));
  }
}
