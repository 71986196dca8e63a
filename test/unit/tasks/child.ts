import fs from "node:fs";
import module from "node:module";

import { TaskStore } from "../../../src/core/features/tasks/store.js";
import { connect, secret } from "../../../src/index.js";
import { remoteBackend } from "../guard/acceptance/shared-desktop.js";

// A process that runs or resumes the tasks that its parent names, and can be told where to die.

const [port, stateDir] = process.argv.slice(2);
// A password field needs the person's approval.
const { tasks } = await connect({ backend: remoteBackend(port), stateDir, approve: () => "once" });

const die = () => process.kill(process.pid, "SIGKILL");

/** Dies just `before` or `after` the write that gives the step this status. */
function dieAtSave({ index, status, when }) {
  const { save } = TaskStore.prototype;
  TaskStore.prototype.save = async function (record, ...rest) {
    const isTheWrite = record.steps[index].status === status;
    if (isTheWrite && when === "before") {
      die();
    }
    await save.call(this, record, ...rest);
    if (isTheWrite) {
      die();
    }
  };
}

/** Dies with half of a record on the disk, in the `count`th write of one. */
function dieInWrite(count) {
  const { write } = fs;
  let seen = 0;
  fs.write = (descriptor, data, ...rest) => {
    if (String(data).includes('"plan"') && ++seen === count) {
      fs.writeSync(descriptor, String(data).slice(0, data.length / 2));
      die();
    }
    return write(descriptor, data, ...rest);
  };
}

/** A Secret can't be sent between processes, so `secrets` holds plain text. */
function run({ secrets = {}, ...request }) {
  const wrapped = Object.entries(secrets).map(([name, value]) => [name, secret(value)]);
  return tasks.run({ ...request, inputs: { ...request.inputs, ...Object.fromEntries(wrapped) } });
}

const commands = { dieAtSave, dieInWrite, run, resume: (id, options) => tasks.resume(id, options) };

process.on("disconnect", () => process.exit());
process.on("message", async ([command, ...values]) => {
  try {
    process.send({ task: await commands[command](...values) });
  } catch ({ code, message }) {
    process.send({ error: { code, message } });
  }
});
// Node would write it at exit, which a killed process never reaches.
module.flushCompileCache?.();
process.send("ready");
