import type { MessagePort } from "node:worker_threads";

import type { Completion } from "./outcome.js";

/** An object of the main thread, as the worker learns of it. */
export interface Reference {
  kind: "reference";
  id: number;
  className: string;
  methods: string[];
  properties: string[];
}

/** A value on its way between the threads. */
export type Encoded =
  | Reference
  | { kind: "cloned"; value: unknown }
  | { kind: "bytes"; bytes: Uint8Array }
  | { kind: "array" | "set"; items: Encoded[] }
  | { kind: "object" | "map"; entries: [Encoded, Encoded][] }
  | { kind: "secret"; text: string }
  | { kind: "signal"; id: number; aborted: boolean }
  | { kind: "error"; name: string; message: string; fields: Record<string, unknown> }
  | { kind: "stub" | "function"; id: number };

export type Settlement = { value: Encoded } | { error: Encoded };

/** The answer that the worker blocks for. A promise is settled by a later message. */
export type RequestResult = Settlement | { promise: number } | { never: true };

export type Job = { code: string; cwd: string } | { flow: string; args: Record<string, string>; cwd: string };

/** Calls a method or, without `args`, reads a property. */
export interface Request {
  type: "request";
  /** The call whose code asks. */
  call: number | undefined;
  /** The run of a callback that the code is part of. */
  callback: number | undefined;
  target: number;
  member: string;
  args?: Encoded[];
}

export type ToMain =
  | Request
  | { type: "ready" | "pong" }
  | { type: "console"; call: number; text: string }
  | { type: "done"; call: number; completion: Completion }
  | { type: "returned"; callback: number; settlement: Settlement }
  | { type: "abort"; signal: number }
  | { type: "forget"; id: number; times: number };

export type ToWorker =
  | { type: "run"; call: number; job: Job }
  | { type: "ping" }
  | { type: "settled"; promise: number; settlement: Settlement }
  /** Without `callback` it is an event, whose listener nobody waits for. */
  | { type: "invoke"; call: number; callback?: number; function: number; args: Encoded[] }
  | { type: "abort"; signal: number };

export interface WorkerSetup {
  port: MessagePort;
  /** Replies have a port of their own, so that they can overtake the messages that wait for the event loop. */
  replies: MessagePort;
  /** Becomes 1 once a reply has been posted. */
  replied: Int32Array;
  /** The Computer and `expect`. */
  roots: Encoded;
}

/** A symbol can't be posted, so the members that have one go by these names. */
export const SYMBOL_MEMBERS: ReadonlyMap<string, symbol> = new Map<string, symbol>([
  ["@@asyncIterator", Symbol.asyncIterator],
  ["@@asyncDispose", Symbol.asyncDispose],
]);
