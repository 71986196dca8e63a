// The entry of the thread that runs code and flows.
import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";

import type { Job, ToWorker } from "../messages.js";
import { completionOf } from "./completion.js";
import { CODE_FILE, evaluate } from "./evaluate.js";
import { runFlow } from "./flow.js";
import { computer, errors, expect, secret, untrusted } from "./globals.js";
import { link } from "./link.js";
import { origin } from "./origin.js";
import { beginOutput, captureOutput } from "./output.js";
import { post, setup } from "./port.js";

async function run(call: number, job: Job): Promise<void> {
  beginOutput(call);
  const completion = await ("code" in job
    ? completionOf(() => evaluate(job.code, job.cwd), CODE_FILE)
    : completionOf(() => runFlow(job.flow, job.args, job.cwd), encodeURI(basename(job.flow))));
  // Node reports a rejection that nobody handles only after this turn of the event loop.
  await setImmediate();
  post({ type: "done", call, completion });
}

function receive(message: ToWorker): void {
  switch (message.type) {
    case "run":
      return void origin.run({ call: message.call }, run, message.call, message.job);
    case "ping":
      // The answer waits for whatever the cancelled calls set off, which may be an endless loop.
      return void setImmediate().then(() => post({ type: "pong" }));
    case "settled": {
      link.settle(message.promise, message.settlement);
      return;
    }
    case "invoke": {
      link.invoke(message);
      return;
    }
    case "abort": {
      link.codec.abort(message.signal);
      return;
    }
  }
}

Object.assign(globalThis, { computer, errors, expect, secret, untrusted });
captureOutput();
setup.port.on("message", receive);
post({ type: "ready" });
