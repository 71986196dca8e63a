import { join } from "node:path";

import { Slot } from "../session/registry.js";

/** It lies in a folder of its own, so that whatever walks the sessions doesn't take it for one. */
export function hostSlot(stateDir: string): Slot {
  return new Slot(join(stateDir, "host"), "serve");
}
