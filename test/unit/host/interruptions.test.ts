import { expect, test } from "vitest";
import { failureOf, startHost } from "./rig.js";

const keyInput = (type) => ({
  route: "real",
  target: { pid: 1, window: "main" },
  events: [{ type, key: "Shift", modifiers: [] }],
});

test.for([
  ["stopped", { type: "emergencyStop" }],
  ["paused", { type: "userInput", pid: 1, input: "key" }],
])(
  "actions behind a slow call end as %s, and releases go through",
  { timeout: 60_000 },
  async ([code, emit]) => {
    const rig = await startHost();
    const slow = rig.call("readTree", { pid: 1, does: { blockUntil: "go" } });
    await rig.received("readTree");
    const press = failureOf(rig.call("input", keyInput("keyDown")));
    const action = failureOf(rig.call("perform", { pid: 1 }));
    const release = rig.call("input", keyInput("keyUp"));
    await rig.call("status");
    await rig.call("status", { does: { emit } });
    rig.flag("go");
    await Promise.all([slow, release]);
    expect(await press).toMatchObject({ code, delivery: "notSent" });
    expect(await action).toMatchObject({ code, delivery: "notSent" });
    expect(rig.log("input").map(({ request }) => request)).toEqual([keyInput("keyUp")]);
    expect(rig.log("perform")).toEqual([]);
  },
);
