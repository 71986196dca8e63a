import type { Backend } from "axwright";

const NO_WATCH = { pids: [], notifications: false };
const DEADLINE = { timeout: 30_000 };

/** The backend for one of several Computers that use it in turn. Closing that Computer only ends its watch. */
export function borrowed(backend: Backend): Backend {
  return { ...backend, close: () => backend.watch(NO_WATCH, DEADLINE) };
}
