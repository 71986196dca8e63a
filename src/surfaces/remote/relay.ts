// `axwright host`, which an SSH logon runs. That logon sees no windows, so it only passes bytes on.

import { connect } from "node:net";
import type { Readable, Writable } from "node:stream";

import { BackendFailedError } from "../../core/base/errors.js";
import type { Registration } from "../session/registry.js";
import { hostSlot } from "./slot.js";

/** The first of these state folders whose desktop is served. */
export async function findService(stateDirs: readonly string[]): Promise<Registration | undefined> {
  for (const stateDir of stateDirs) {
    const registration = await hostSlot(stateDir).read();
    if (registration) {
      return registration;
    }
  }
  return undefined;
}

/** Lasts until either side hangs up. The token stays on this machine. */
export function relay({ address, token }: Registration, input: Readable, output: Writable): Promise<void> {
  const socket = connect(address);
  const hangUp = (): void => void socket.destroy();
  socket.write(`${token}\n`);
  input.on("error", hangUp).pipe(socket);
  // Windows can't close just one direction of a pipe.
  socket.on("finish", hangUp).pipe(output, { end: false });
  output.on("error", hangUp);
  return new Promise<void>((resolve, reject) => {
    socket.on("close", () => resolve());
    socket.on("error", (cause) => {
      reject(
        new BackendFailedError(`The link to \`axwright host --serve\` failed: ${cause.message}`, { cause }),
      );
    });
  }).finally(() => input.destroy());
}
