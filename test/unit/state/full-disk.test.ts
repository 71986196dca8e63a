import { expect, test, vi } from "vitest";

import { StateFolder } from "../../../src/core/state/folder.js";
import { StopFlag } from "../../../src/core/state/stop-flag.js";
import { scratchFolder } from "../tasks/setup.js";

vi.mock("write-file-atomic", () => ({
  default: () => Promise.reject(Object.assign(new Error("no space left on device"), { code: "ENOSPC" })),
}));

test("a stop that has no room for its details still holds for others, and can be cleared", async () => {
  const folder = new StateFolder(scratchFolder());
  await new StopFlag(folder).set("the person");
  const elsewhere = new StopFlag(folder);
  expect(elsewhere.check()).toMatchObject({ code: "stopped" });
  await elsewhere.clear();
  expect(elsewhere.check()).toBeUndefined();
});
