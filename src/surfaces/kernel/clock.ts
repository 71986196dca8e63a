const TICK = 25;

/** How long something that should be over at once may take on a busy machine. */
const GRACE = 2_000;

/** Calls `expire` once the time has run out, not counting while it stands still. Gives the function that stops it. */
export function startClock(timeout: number, standsStill: () => boolean, expire: () => void): () => void {
  let remaining = timeout;
  let lastTick = performance.now();
  const timer = setInterval(() => {
    const now = performance.now();
    remaining -= standsStill() ? 0 : now - lastTick;
    lastTick = now;
    if (remaining <= 0) {
      clearInterval(timer);
      expire();
    }
  }, TICK);
  return () => clearInterval(timer);
}

/** Whether the work ended within the grace period. */
export async function withinGrace(work: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const tooLate = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, GRACE, false)));
  try {
    return await Promise.race([work.then(() => true), tooLate]);
  } finally {
    clearTimeout(timer);
  }
}
