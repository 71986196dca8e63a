import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";

import { connectTo, failure } from "../../api/desktop.js";
import { newFolder, plant } from "../../state/rig.js";
import { attachTo, NOTES, openScene } from "./scene.js";

/** Each turns the text of a sound file into that of a damaged one. */
const DAMAGE = Object.entries({
  "cut short": (text) => text.slice(0, text.length / 2),
  empty: () => "",
  "not text": () => Buffer.from([0xff, 0xfe, 0x00, 0x80]),
  "of the wrong shape": () => '{"version":1}',
  "of a later version": (text) => JSON.stringify({ ...JSON.parse(text), version: 99 }),
});

function damage(folder, name, change) {
  const path = plant(folder, name, change(readFileSync(folder.pathOf(name), "utf8")));
  return { path, bytes: readFileSync(path) };
}

async function expectAllToFail(scene, calls, code, path) {
  for (const [name, call] of Object.entries(calls)) {
    const { error, ...gotThrough } = await scene.observe(call);
    expect.soft({ code: error?.code, message: error?.message, ...gotThrough }, name).toEqual({
      code,
      message: expect.stringContaining(path),
      effects: [],
      reads: [],
      received: [],
    });
  }
}

const USES = {
  action: ({ control }) => control("save").click(),
  read: ({ window }) => window.ariaSnapshot(),
  screenshot: ({ computer }) => computer.screenshot(),
  attach: ({ computer }) => computer.app("Notes"),
  launch: ({ computer }) => computer.open("Mail"),
};

describe.for(DAMAGE)("a file that is %s", ([name, change]) => {
  test("grants nothing, and isn't replaced by a new grant", async () => {
    const folder = newFolder();
    const options = { stateDir: folder.path, policy: { access: "ask" }, approve: () => "always" };
    const scene = await openScene({ attach: false, ...options });
    await attachTo(scene);
    await scene.control("save").click();
    const { path, bytes } = damage(folder, "grants.json", change);

    const later = await connectTo(scene.desktop, options);
    const calls = {
      ...USES,
      "a later Computer": () => later.app("Notes"),
      add: ({ computer }) => computer.grants.add(NOTES, { expiresIn: 60_000 }),
      "add for the session": ({ computer }) => computer.grants.add(NOTES),
      list: ({ computer }) => computer.grants.list(),
      revoke: ({ computer }) => computer.grants.revoke(NOTES),
    };
    await expectAllToFail(scene, calls, "refused", path);
    await Promise.all([scene.computer.close(), later.close()]);
    expect(readFileSync(path)).toEqual(bytes);
  });

  // An empty one is what a stop on a full disk leaves, so it is not damaged.
  test.runIf(name !== "empty")(
    "counts as an emergency stop, which can't be cleared or set over it",
    async () => {
      const folder = newFolder();
      const scene = await openScene({ stateDir: folder.path });
      await scene.computer.emergencyStop();
      const { path, bytes } = damage(folder, "stop.json", change);

      const later = await connectTo(scene.desktop, { stateDir: folder.path });
      await later.emergencyStop();
      const calls = {
        clear: ({ computer }) => computer.clearEmergencyStop(),
        ...USES,
        "a later Computer": () => later.app("Notes"),
      };
      await expectAllToFail(scene, calls, "stopped", path);
      await Promise.all([scene.computer.close(), later.close()]);
      expect(readFileSync(path)).toEqual(bytes);
    },
  );
});

test("a damaged stop file that appears ends a call under way", async () => {
  const folder = newFolder();
  const { control } = await openScene({ stateDir: folder.path });
  const waiting = failure(control("missing").click());
  const path = plant(folder, "stop.json", "{");
  expect(await waiting).toMatchObject({ code: "stopped", message: expect.stringContaining(path) });
  expect(readFileSync(path, "utf8")).toBe("{");
});
