import { receiveMessageOnPort, workerData } from "node:worker_threads";

import type { Request, RequestResult, ToMain, WorkerSetup } from "../messages.js";

export const setup = workerData as WorkerSetup;

export function post(message: ToMain): void {
  setup.port.postMessage(message);
}

/** Blocks until the main thread has replied, so that a method that is synchronous there is so here. */
export function ask(request: Request): RequestResult {
  Atomics.store(setup.replied, 0, 0);
  post(request);
  // The notification of an earlier reply may come late, and wake this wait.
  while (Atomics.load(setup.replied, 0) === 0) {
    Atomics.wait(setup.replied, 0, 0);
  }
  return receiveMessageOnPort(setup.replies)?.message as RequestResult;
}
