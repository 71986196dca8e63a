// `axwright host --serve`, which runs in the desktop logon and takes the links that `axwright host` relays.

import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import { InvalidArgumentError } from "../../core/base/errors.js";
import type { Lock } from "../../core/state/file-lock.js";
import type { Slot } from "../session/registry.js";
import { type Desktop, ServedLink } from "./served-link.js";
import { hostSlot } from "./slot.js";

/** A relay that only looks whether anything serves holds the lock for a moment. */
const LOCK_ATTEMPTS = 5;
const LOCK_INTERVAL = 100;

export interface HostService {
  /** Ends every link, with its keys and leases. */
  close(): Promise<void>;
}

async function lockOf(slot: Slot): Promise<Lock> {
  for (let attempt = 0; attempt < LOCK_ATTEMPTS; attempt += 1) {
    const lock = await slot.tryLock();
    if (lock) {
      return lock;
    }
    await sleep(LOCK_INTERVAL);
  }
  throw new InvalidArgumentError("--serve: another `axwright host --serve` serves this desktop already.");
}

export async function serveDesktop(desktop: Desktop): Promise<HostService> {
  const slot = hostSlot(desktop.stateDir);
  const lock = await lockOf(slot);
  const links = new Set<ServedLink>();
  const server = createServer();
  const close = async (): Promise<void> => {
    server.close();
    slot.clear();
    lock.release();
    await Promise.all([...links].map((link) => link.close()));
  };
  try {
    await slot.register(async ({ address, token }) => {
      server.on("connection", (socket) => {
        const link = new ServedLink(socket, token, desktop);
        links.add(link);
        socket.once("close", () => void link.close().then(() => links.delete(link)));
      });
      await once(server.listen(address), "listening");
    });
  } catch (error) {
    await close();
    throw error;
  }
  return { close };
}
