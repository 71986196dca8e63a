import { existsSync, readdirSync } from "node:fs";

import { oversightOf } from "../../core/features/oversight.js";
import { RECORD_FORMAT } from "../../core/features/tasks/stored-task.js";
import type { StateFolder } from "../../core/state/folder.js";
import { readVersioned } from "../../core/state/versioned-file.js";
import type { Computer } from "../../index.js";
import { check, type Check } from "./check.js";

/** The state folder, its files and the emergency stop. It repairs nothing. */
export async function checkState(computer: Computer): Promise<Check[]> {
  const folder = oversightOf(computer).stateFolder;
  const usable = await check("stateFolder", async () => {
    await folder.attempt(() => folder.prepare());
    // Reading the ledger opens a file for writing and locks it, as every action does.
    await computer.ledger({ limit: 1 });
    return folder.path;
  });
  if (!usable.ok) {
    return [usable];
  }
  const files = await check("stateFiles", async () => {
    await computer.grants.list();
    await folder.attempt(() => readTasks(folder));
    return "The grants and tasks can be read.";
  });
  return [usable, files, checkStop(computer)];
}

/** `tasks.list()` leaves a damaged task out, and says nothing. */
function readTasks(folder: StateFolder): void {
  const names = existsSync(folder.pathOf("tasks")) ? readdirSync(folder.pathOf("tasks")) : [];
  for (const name of names.filter((each) => each.endsWith(".json"))) {
    readVersioned(folder.pathOf("tasks", name), RECORD_FORMAT);
  }
}

function checkStop(computer: Computer): Check {
  const stop = oversightOf(computer).storedStop();
  if (stop === undefined) {
    return { name: "emergencyStop", ok: true, detail: "Off." };
  }
  // A damaged file can't be cleared, and its own error says what to do.
  const detail =
    stop.cause === undefined
      ? "The emergency stop is on. Once it is safe to go on, run: axwright stop --clear"
      : stop.message;
  return { name: "emergencyStop", ok: false, detail };
}
