// A driver that writes what it receives to log.jsonl beside itself, and misbehaves as a request's `does` asks.
import { appendFileSync, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import koffi from "koffi";
import type { AppDriver, Emit, SystemDriver } from "../../../src/backends/host/driver.js";
import { TargetClosedError } from "../../../src/core/base/errors.js";

export interface Misbehaviour {
  /** Blocks the thread until a file of this name exists. */
  blockUntil?: string;
  blockInNativeCode?: boolean;
  spin?: boolean;
  crashThread?: string;
  throw?: object;
  emit?: Parameters<Emit>[0];
  answer?: unknown;
}

export interface LogEntry {
  host: number;
  /** Left out for the system driver. */
  app?: number;
  operation: string;
  request: Record<string, unknown>;
}

type Request = Record<string, unknown> & { does?: Misbehaviour };

const folder = dirname(fileURLToPath(import.meta.url));
const hasFlag = (name: string): boolean => existsSync(join(folder, name));

function blockUntil(flag: string): void {
  while (!hasFlag(flag)) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
}

function record(entry: Omit<LogEntry, "host">): void {
  appendFileSync(join(folder, "log.jsonl"), `${JSON.stringify({ host: process.pid, ...entry })}\n`);
}

function blockInNativeCode(): void {
  const onWindows = process.platform === "win32";
  const sleep = onWindows
    ? koffi.load("kernel32.dll").func("void Sleep(uint32_t)")
    : koffi.load(null).func("uint32_t sleep(uint32_t)");
  record({ operation: "nativeSleep", request: {} });
  sleep(onWindows ? 120_000 : 120);
}

function misbehave(does: Misbehaviour, emit: Emit): unknown {
  if (does.emit) {
    emit(does.emit);
  }
  if (does.blockUntil) {
    blockUntil(does.blockUntil);
  }
  if (does.blockInNativeCode) {
    blockInNativeCode();
  }
  while (does.spin) {
    Math.random();
  }
  if (does.throw) {
    throw does.throw;
  }
  if (does.crashThread) {
    setImmediate(() => {
      throw new Error(does.crashThread);
    });
    return new Promise(() => undefined);
  }
  return does.answer;
}

function createDriver(app: number | undefined, emit: Emit): unknown {
  let clipboard: Request = {};
  const answers: Record<string, (request: Request) => unknown> = {
    apps: ({ pid }) =>
      hasFlag("no-apps") ? [] : [{ name: "Listed", pid, instance: "one", elevated: false }],
    notifierPid: () => [8, 7].find((pid) => hasFlag(`notifier-${pid}`)),
    writeClipboard: (request) => void (clipboard = request),
    readClipboard: () => clipboard,
    captureWindow: () => ({ width: 1920, height: 1080, pixels: Buffer.alloc(1920 * 1080 * 4, "pixels") }),
    watch: () => {
      if (hasFlag("fatal-watch")) {
        process.kill(process.pid, "SIGKILL");
      }
      if (hasFlag(`gone-${app}`)) {
        throw new TargetClosedError("The app has ended.");
      }
    },
  };
  const method =
    (operation: string) =>
    (request: Request = {}) => {
      record({ app, operation, request });
      const answer = misbehave(request.does ?? {}, emit);
      return answer ?? (answers[operation] ?? (() => ({ delivery: "sent" })))(request);
    };
  return new Proxy({}, { get: (_, operation: string) => method(operation) });
}

export function createSystemDriver(emit: Emit): SystemDriver {
  if (hasFlag("slow-start")) {
    blockUntil("go");
  }
  return createDriver(undefined, emit) as SystemDriver;
}

export function createAppDriver(pid: number, emit: Emit): AppDriver {
  return createDriver(pid, emit) as AppDriver;
}
