// The background process of a CLI session. It tells its starter when it listens, or why it can't.

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

import type { Lock } from "../../core/state/file-lock.js";
import { failedReply } from "../commands/failure.js";
import type { StartReport, StartRequest } from "./client.js";
import { Listener } from "./listener.js";
import { Slot } from "./registry.js";
import { Session } from "./session.js";

const POLL_INTERVAL = 100;

/** A caller that only looks whether the session runs holds the lock for a moment. */
const LOCK_ATTEMPTS = 5;

/** How long an ended session waits for its callers to read their replies. */
const LINGER = 5_000;

async function lockOf(slot: Slot): Promise<Lock | undefined> {
  for (let attempt = 0; attempt < LOCK_ATTEMPTS; attempt += 1) {
    const lock = await slot.tryLock();
    if (lock) {
      return lock;
    }
    await sleep(POLL_INTERVAL);
  }
  return undefined;
}

function report(message: StartReport): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

async function serve(session: Session, listener: Listener, idleLimit: number): Promise<void> {
  let endsAt = Infinity;
  session.once("end", () => {
    listener.withdraw();
    endsAt = performance.now() + LINGER;
  });
  process.once("SIGTERM", () => (endsAt = 0));
  while (performance.now() < endsAt) {
    await sleep(POLL_INTERVAL);
    const isIdle = session.idleTime > idleLimit;
    if (isIdle && session.isHalted) {
      // Ending would lift the pause, so it only gives up its apps.
      await session.computer.release();
    } else if (!listener.hasCallers && (isIdle || endsAt !== Infinity)) {
      break;
    }
  }
  listener.withdraw();
  await session.close();
}

const [{ settings, idleLimit }] = (await once(process, "message")) as [StartRequest];
try {
  const slot = Slot.ofCli(settings);
  const session = await Session.start("CLI", settings);
  const lock = await lockOf(slot);
  const listener = lock && new Listener(session, slot, lock);
  await listener?.open();
  // Without the lock, another process has started this session at the same time, which is as good.
  await report({});
  await (listener && serve(session, listener, idleLimit));
} catch (error) {
  await report({ reply: failedReply(error) });
}
process.exit();
