import { expect, test } from "vitest";
import type { Control, Effect } from "../double/control.js";
import { checkEachTest, PATIENCE, startScene } from "./helpers.js";

checkEachTest();

const CONTROLS: Control[] = [
  { type: "Text", id: "status", name: "Ready" },
  { type: "Edit", name: "Title", patterns: ["Value"], properties: { IsKeyboardFocusable: true } },
  { type: "Edit", name: "PIN", properties: { IsPassword: true } },
  { type: "Button", name: "Late", hidden: true },
];

/** Presses a button that has this effect, and gives the name and text of each event of that kind. */
async function hear(name: string, ...onInvoke: Effect[]) {
  const go: Control = { type: "Button", name: "Go", patterns: ["Invoke"], onInvoke };
  const { app, window } = await startScene({ controls: [...CONTROLS, go] });
  const heard: { target: { getAttribute(key: string): Promise<string | null> } | null; text?: string }[] = [];
  app.accessibility.on(name as "value", (target, text) => heard.push({ target, text }));
  await window.getByRole("button", { name: "Go" }).click();
  await expect.poll(() => heard.length, PATIENCE).toBeGreaterThan(0);
  return { name: await heard[0]?.target?.getAttribute("name"), text: heard[0]?.text };
}

test.each<[string, Effect, string]>([
  ["value", { set: "Title", properties: { ValueValue: "new" } }, "Title"],
  ["text", { set: "status", properties: { Name: "Done" } }, "Done"],
  ["busy", { set: "status", properties: { ItemStatus: "Loading" } }, "Ready"],
  ["selection", { raise: "TextSelectionChanged", from: "Title" }, "Title"],
  ["menu", { raise: "MenuOpened", from: "status" }, "Ready"],
])("a %s event names its control", async (event, effect, name) => {
  expect(await hear(event, effect)).toMatchObject({ name });
});

test("a change that names no property reaches no listener", async () => {
  const change: Effect = { set: "Title", properties: { ValueValue: "new" } };
  expect(await hear("value", { raise: "PropertyChanged" }, change)).toMatchObject({ name: "Title" });
});

test("a control that appears is a change of structure", async () => {
  expect(await hear("structure", { show: "Late" })).toMatchObject({ text: undefined });
});

test("a notification and a live region are announcements with their text", async () => {
  expect(await hear("announcement", { notify: "Saved 保存" })).toEqual({ name: "Go", text: "Saved 保存" });
  expect(await hear("announcement", { raise: "LiveRegionChanged", from: "status" })).toEqual({
    name: "Ready",
    text: "Ready",
  });
});

test("a password field's announcement has no text", async () => {
  expect(await hear("announcement", { notify: "opensesame", from: "PIN" })).toEqual({
    name: "PIN",
    text: "",
  });
});

test("a move of the focus reaches only the listeners of its own app", async () => {
  const [first, second] = [
    await startScene({ controls: CONTROLS }),
    await startScene({ controls: CONTROLS }),
  ];
  await first.window.ariaSnapshot();
  await second.window.bringToFrontForUser();
  const heard: string[] = [];
  first.app.accessibility.on("focus", () => heard.push("first"));
  second.app.accessibility.on("focus", () => heard.push("second"));
  await second.window.getByRole("textbox", { name: "Title" }).focus();
  await expect.poll(() => heard, PATIENCE).toContain("second");
  expect(heard).not.toContain("first");
});
