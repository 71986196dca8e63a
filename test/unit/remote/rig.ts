import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";

import { connect, remoteBackend } from "../../../src/index.js";
import { withoutQuestions } from "../../../src/surfaces/remote/policy.js";
import { serveDesktop } from "../../../src/surfaces/remote/server.js";
import { readPolicy } from "../../../src/surfaces/session/settings.js";
import { VirtualDesktop } from "../../../src/testing.js";
import { fileWith, scratchFolder } from "../tasks/setup.js";

export const SOON = { timeout: 15_000 };

export const NOTES = {
  name: "Notes",
  id: "com.example.notes",
  windows: [
    {
      title: "Shopping",
      bounds: { x: 0, y: 30, width: 400, height: 300 },
      children: [
        { role: "textbox", name: "Body", testId: "body", value: "" },
        { role: "button", name: "Save", testId: "save" },
      ],
    },
  ],
};

/** A command that runs `script` with Node. */
export function commandOf(script) {
  return [process.execPath, fileWith(script, "far side.mjs")];
}

/** The built `axwright host` with its own state folder, as a logon on another machine would run it. */
export function relayCommand(cli, home, prelude = "") {
  return commandOf(`
    import { writeFileSync } from "node:fs";
    process.env.AXWRIGHT_HOME = ${JSON.stringify(home)};
    writeFileSync(process.env.AXWRIGHT_HOME + "/relay.pid", String(process.pid));
    process.argv.splice(2, 0, "host");
    ${prelude}
    await import(${JSON.stringify(pathToFileURL(cli).href)});
  `);
}

export function closing(closable) {
  onTestFinished(() => closable.close());
  return closable;
}

/** A served virtual desktop that runs Notes. */
export async function farMachine(cli, { platform, policy, prelude, tamper = () => ({}) } = {}) {
  const home = scratchFolder();
  const desktop = new VirtualDesktop({ platform });
  const notes = desktop.addApp(NOTES);
  if (policy) {
    writeFileSync(join(home, "policy.json"), JSON.stringify({ version: 1, ...policy }));
  }
  closing(
    await serveDesktop({
      stateDir: home,
      newBackend() {
        const backend = desktop.backend();
        return { ...backend, ...tamper(backend) };
      },
      readPolicy: () => withoutQuestions(readPolicy({ stateDir: home })),
    }),
  );
  const command = relayCommand(cli, home, prelude);
  const relayPid = () => Number(readFileSync(join(home, "relay.pid"), "utf8"));
  return {
    home,
    desktop,
    notes,
    command,
    /** Of the newest link. */
    relayPid,
    /** Resolves once the backend has noticed. */
    async dropLink(backend) {
      process.kill(relayPid(), "SIGKILL");
      await backend.displays({}, SOON).catch(() => undefined);
    },
    remote: async (options) =>
      closing(await connect({ backend: remoteBackend({ command }), stateDir: scratchFolder(), ...options })),
    local: async (options) =>
      closing(await connect({ backend: desktop.backend(), stateDir: home, ...options })),
    /** The seam itself, with no guard on the client's side. */
    unguarded: async () => closing(await remoteBackend({ command })),
  };
}

export function keysOf(app) {
  return app.received.filter(({ key }) => key).map(({ type, key }) => `${type} ${key}`);
}
