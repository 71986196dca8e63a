import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mapRecording as mapMacos } from "../../../src/backends/macos/mapping/recording.js";
import { mapRecording as mapWindows } from "../../../src/backends/windows/mapping/recording.js";
import type { TreeNode } from "../../../src/core/base/tree-node.js";
import { VirtualDesktop } from "../../../src/testing.js";
import { DEADLINE, flatten } from "./seam.js";

const FOLDER = join(import.meta.dirname, "../../../../shared/recordings");

async function treesOf(recording: unknown): Promise<TreeNode[]> {
  const desktop = new VirtualDesktop();
  const backend = desktop.backend();
  const { pid } = desktop.addRecording(recording);
  const windows = await backend.windows({ pid }, DEADLINE);
  return Promise.all(
    windows.map(async ({ id }) => (await backend.readTree({ pid, window: id }, DEADLINE)).root!),
  );
}

function meaningOf(tree: TreeNode): unknown[] {
  return flatten(tree).map(({ role, name, value, checked, hidden, offscreen, actions }) => {
    return { role, name, value, checked, hidden, offscreen, actions };
  });
}

test("a recording becomes an app, through its own platform's mapping", async () => {
  const button = { properties: { ControlType: 50000, Name: "Save" } };
  const root = { properties: { ControlType: 50032, Name: "Draft" }, children: [button] };
  expect(await treesOf({ platform: "windows", app: "Editor", root })).toMatchObject([
    { role: "window", name: "Draft", children: [{ role: "button", name: "Save" }] },
  ]);
});

test.for([
  ["macos", mapMacos],
  ["windows", mapWindows],
] as const)("every recording from %s reads back as it was mapped", async ([platform, map], { skip }) => {
  skip(!existsSync(FOLDER), "the recordings of real apps are not on this machine");
  const files = readdirSync(join(FOLDER, platform));
  expect(files).not.toEqual([]);
  for (const file of files) {
    const recording = JSON.parse(readFileSync(join(FOLDER, platform, file), "utf8")) as { root: unknown };
    const mapped = map(recording.root).map(({ root }) => meaningOf(root));
    expect.soft((await treesOf(recording)).map(meaningOf), file).toEqual(mapped);
  }
});
