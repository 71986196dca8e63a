// The driven machine's side of `--remote`.

import * as z from "zod";

import { UnsupportedPlatformError } from "../../core/base/errors.js";
import { nativeBackend } from "../../native-backend.js";
import type { Reply } from "../commands/command.js";
import * as fields from "../commands/fields.js";
import { withoutQuestions } from "../remote/policy.js";
import { findService, relay } from "../remote/relay.js";
import { readPolicy, type Settings, stateDirFor } from "../session/settings.js";
import { localCommand } from "./local-command.js";
import { printLine } from "./printing.js";

async function serve(settings: Settings): Promise<Reply> {
  const sample = settings.isVirtual ? (await import("../sample/desktop.js")).sampleDesktop() : undefined;
  if (!sample && nativeBackend().platform === "linux") {
    throw new UnsupportedPlatformError("Only a macOS or Windows desktop can be served.");
  }
  const { serveDesktop } = await import("../remote/server.js");
  const service = await serveDesktop({
    stateDir: settings.stateDir,
    newBackend: () => sample?.backend() ?? nativeBackend(),
    readPolicy: () => withoutQuestions(readPolicy(settings)),
  });
  const ended = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  const desktop = sample ? "the sample desktop" : "this desktop";
  printLine(
    process.stderr,
    `Serving ${desktop} to whoever can run \`axwright host\` as this user. Ctrl+C ends it.`,
  );
  await ended;
  await service.close();
  return { summary: "" };
}

async function relayStdio({ isVirtual }: Settings): Promise<Reply> {
  // A caller that asks for the sample must never get the real desktop.
  const service = await findService((isVirtual ? [true] : [false, true]).map((each) => stateDirFor(each)));
  if (!service) {
    const command = `axwright host --serve${isVirtual ? " --virtual" : ""}`;
    const message = `Nothing serves this machine's desktop. Log on at its screen as this user, and run \`${command}\` there.`;
    // This code comes without advice, which the client would show beside its own.
    return { summary: "", failure: { code: "attention", message } };
  }
  await relay(service, process.stdin, process.stdout);
  return { summary: "" };
}

export const host = localCommand({
  name: "host",
  summary: "Let another machine drive this one, as the far end of its --remote",
  input: z.strictObject({
    serve: fields.flag(
      "Serve the desktop, from its own logon. Without it, relay standard input and output to that",
    ),
  }),
  cli: { examples: ["host --serve", "host"] },
  run: (args, settings) => (args.serve ? serve(settings) : relayStdio(settings)),
});
