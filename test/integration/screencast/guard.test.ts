import { expect, test, vi } from "vitest";

import { connectionOf } from "../../../src/core/api/targets.js";
import { connectTo } from "../../unit/api/desktop.js";
import { BOUNDS, counting, crop, isBlack, NOTES, openStudio } from "./studio.js";

const HOLDS = {
  "a takeover": {
    async begin({ window, notes }) {
      await window.getByTestId("body").fill("milk");
      notes.userInput();
    },
    end: ({ computer }) => computer.resume(),
  },
  "a handoff": {
    begin: ({ computer }) =>
      new Promise((resolve) => {
        computer.once("paused", resolve);
        computer.handoff("Sign in").catch(() => undefined);
      }),
    end: ({ computer }) => computer.resume(),
  },
  "another caller's emergency stop": {
    begin: async ({ desktop }) => (await connectTo(desktop)).emergencyStop(),
    end: ({ computer }) => computer.clearEmergencyStop(),
  },
  "a locked session": {
    begin: ({ desktop }) => desktop.setSession("locked"),
    end: ({ desktop }) => desktop.setSession("active"),
  },
  "an approval prompt in the app": {
    begin: ({ notes }) => notes.window().update({ title: "Shopping [axwright approval]" }),
    end: ({ notes }) => notes.window().update({ title: "Shopping" }),
  },
};

test.for(Object.keys(HOLDS))("frames are black and nothing is captured during %s", async (name) => {
  const captures = counting("capture");
  const studio = await openStudio({ overrides: captures.overrides });
  await studio.window.screencast.start(studio.both);
  await HOLDS[name].begin(studio);
  expect(isBlack(await studio.nextPicture())).toBe(true);
  const before = { captures: captures.calls, ledger: await studio.computer.ledger() };
  await studio.nextPicture();
  expect({ captures: captures.calls, ledger: await studio.computer.ledger() }).toEqual(before);
  await HOLDS[name].end(studio);
  expect(isBlack(await studio.nextPicture())).toBe(false);
  await studio.window.screencast.stop();
});

test("a stopped Computer records black, and can still finish the file", async () => {
  const { computer, app, both, nextPicture } = await openStudio();
  await app.screencast.start(both);
  await computer.stop();
  expect(isBlack(await nextPicture())).toBe(true);
  await app.screencast.stop();
});

test.for(["once", "session"])(
  "a yes for %s lasts until the app is revoked, and nobody is asked again",
  async (answer) => {
    const approve = vi.fn(() => answer);
    const { desktop, computer, window, both, nextPicture } = await openStudio({
      policy: { access: "ask" },
      approve,
    });
    await window.screencast.start(both);
    approve.mockClear();
    expect(isBlack(await nextPicture())).toBe(false);
    await (await connectTo(desktop)).grants.revoke(NOTES);
    expect(isBlack(await nextPicture())).toBe(true);
    await computer.grants.add(NOTES);
    expect(isBlack(await nextPicture())).toBe(false);
    expect(approve).not.toHaveBeenCalled();
  },
);

test("frames don't keep a grant from idling out", async () => {
  const { computer, window, both, nextPicture } = await openStudio({
    policy: { access: "ask" },
    approve: () => "session",
  });
  await window.screencast.start(both);
  const use = vi.spyOn(connectionOf(computer).guard.controls.grants, "use");
  expect(isBlack(await nextPicture())).toBe(false);
  expect(use).not.toHaveBeenCalled();
});

test("frames neither take a lease nor renew one", async () => {
  const { computer, notes, window, both, nextPicture } = await openStudio();
  const { leases } = connectionOf(computer).guard.controls;
  await window.screencast.start(both);
  const renew = vi.spyOn(leases, "renew");
  await nextPicture();
  expect(renew).not.toHaveBeenCalled();
  expect(leases.holds(notes.pid)).toBe(false);
});

test("a protected app that opens during a display's recording is blanked", async () => {
  const { desktop, computer, both, nextPicture } = await openStudio();
  const [display] = await computer.displays();
  const middle = { x: 700, y: 160, width: 100, height: 100 };
  await display.screencast.start({ ...both, fps: 2 });
  expect(isBlack(crop(await nextPicture(), middle))).toBe(false);
  const windows = [{ title: "Vault", bounds: { ...BOUNDS, x: 600 } }];
  desktop.addApp({ name: "1Password", id: "com.1password.1password", windows });
  const picture = await nextPicture();
  expect(isBlack(crop(picture, middle))).toBe(true);
  expect(isBlack(crop(picture, { ...middle, x: 100 }))).toBe(false);
});
