import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

import { connect, remoteBackend } from "../../src/index.js";
import { serveDesktop } from "../../src/surfaces/remote/server.js";
import { quoted } from "../../src/surfaces/session/words.js";
import { defineContractTests, VirtualDesktop } from "../../src/testing.js";
import { virtualHarness } from "../contract/virtual-form.js";
import { borrowed } from "../lab/borrowed-backend.js";
import { builtEntry } from "../unit/built-package.js";
import { startSshd } from "./sshd.js";

const cli = builtEntry("cli");
const folder = mkdtempSync(join(tmpdir(), "axwright-ssh-"));
let sshd;

beforeAll(async () => {
  sshd = await startSshd(folder);
});

afterAll(() => {
  sshd?.stop();
  rmSync(folder, { recursive: true, force: true });
});

/** The far side's shell reads these words. */
function commandFor(home) {
  return [...sshd.ssh, ...["env", `AXWRIGHT_HOME=${home}`, process.execPath, cli, "host"].map(quoted)];
}

// Input is addressed on one platform and real on the other, which the far side judges in different ways.
describe.each(["macos", "windows"])("over SSH, the virtual desktop as %s", (platform) => {
  const desktop = new VirtualDesktop({ platform });
  const stateDir = join(folder, platform);
  // A logon takes longer than most tests, so they share one.
  let link;

  beforeAll(async () => {
    const service = await serveDesktop({
      stateDir,
      newBackend: () => desktop.backend(),
      readPolicy: () => ({}),
    });
    link = await remoteBackend({ command: commandFor(stateDir) });
    return async () => {
      await link.close();
      await service.close();
    };
  });

  defineContractTests(test, {
    ...virtualHarness(platform, undefined, desktop),
    connect: () => connect({ backend: borrowed(link), stateDir: join(folder, "client") }),
    timeout: 30_000,
  });
});

test("over SSH, a machine that nothing serves says what to start", async () => {
  await expect(remoteBackend({ command: commandFor(join(folder, "idle")) })).rejects.toThrow(
    /"ssh" exited with code 1[^]*axwright host --serve/,
  );
});
