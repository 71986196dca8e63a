import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";

import { SessionClient } from "../../../src/surfaces/session/client.js";
import { Listener } from "../../../src/surfaces/session/listener.js";
import { Slot } from "../../../src/surfaces/session/registry.js";
import { setUp } from "../commands/setup.js";

test("a session hangs up on much data without the token, and goes on serving", async () => {
  const { session, stateDir } = await setUp();
  const slot = new Slot(stateDir, "cli-default");
  const listener = new Listener(session, slot, await slot.tryLock());
  await listener.open();
  onTestFinished(() => listener.withdraw());
  const { address } = await slot.read();

  // Or the wait for the token would run out, and end the connection too.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const socket = connect(address).on("error", () => undefined);
  socket.resume().write("x".repeat(2_000));
  await new Promise((resolve) => socket.on("close", resolve));
  vi.useRealTimers();

  const client = await SessionClient.reach(slot);
  onTestFinished(() => client.close());
  expect((await client.oversee({ wish: "status" })).status).toMatchObject({ state: "idle" });
});
