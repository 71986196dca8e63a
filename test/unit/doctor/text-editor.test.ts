import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

import { textEditor } from "../../../src/surfaces/sample/text-editor.js";
import { VirtualDesktop } from "../../../src/testing.js";
import { connectTo } from "../api/desktop.js";

async function runExample(platform, editor, ...names) {
  const folder = mkdtempSync(join(tmpdir(), "axwright-editor-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const desktop = new VirtualDesktop({ platform });
  desktop.install(textEditor(platform));
  const computer = await connectTo(desktop);
  const path = join(folder, ...names);
  const task = await computer.tasks.run({ file: "examples/tasks/save-note.yaml", inputs: { editor, path } });
  return { app: await computer.app(editor), task, path };
}

test.each([
  ["macos", "TextEdit"],
  ["windows", "Notepad"],
])("the example task saves a real file on %s, in %s", async (platform, editor) => {
  const { task, path } = await runExample(platform, editor, "note.txt");
  expect(task, task.message).toMatchObject({ status: "succeeded" });
  expect(readFileSync(path, "utf8")).toBe("Oat milk, 2 × 1 l");
});

test("says when it can't save", async () => {
  const { app } = await runExample("macos", "TextEdit", "missing", "note.txt");
  expect(await app.ariaSnapshot()).toContain("note.txt could not be saved.");
});
