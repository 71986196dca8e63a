// The dialogs and the menu are the system's own. The fixture only opens them, and reports what they gave it.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect as expectOnScreen, type App, type Computer, type Window } from "axwright";
import { afterEach, beforeEach, expect, test } from "vitest";
import { scratchFile } from "./contract-form.js";
import { fixture, PATIENCE } from "./scenes.js";
import { user32 } from "./win32.js";
import { useSharedHost } from "./shared-host.js";

const CBEM_GETEDITCONTROL = 0x407;
const EM_SETLIMITTEXT = 0xc5;

/** The name box is one or the other. */
const NAME_COMBO_ID = 0x47c;
const NAME_EDIT_ID = 0x480;

const connect = useSharedHost();

let computer: Computer;
let app: App;
let window: Window;
let reportFile: string;

function reports() {
  return expect.poll(() => readFileSync(reportFile, "utf8").split("\n").slice(0, -1), PATIENCE);
}

function existingFile(path: string): string {
  writeFileSync(path, "");
  return path;
}

async function openChooser(button: string) {
  const [chooser] = await Promise.all([
    window.waitForEvent("filechooser", PATIENCE),
    window.getByRole("button", { name: button }).click(),
  ]);
  return chooser;
}

beforeEach(async () => {
  computer = await connect();
  reportFile = scratchFile("reports.txt");
  app = await computer.launch(fixture("dialogs.exe"), { args: [reportFile] });
  window = await app.firstWindow();
});

afterEach(async () => {
  await app.forceQuit();
  await computer.close();
});

test.each(["Classic open", "Modern open"])("%s gives the app the chosen file", async (button) => {
  const file = existingFile(scratchFile("größe 買.txt"));
  await (await openChooser(button)).setFiles(file, PATIENCE);
  await reports().toEqual([file]);
});

test.each(["Classic save", "Modern save"])("%s gives the app one new path", async (button) => {
  const file = scratchFile("new 買.txt");
  const chooser = await openChooser(button);
  expect(chooser.isMultiple()).toBe(false);
  await chooser.setFiles(file, PATIENCE);
  await reports().toEqual([file]);
});

test("a path may have forward slashes", async () => {
  const file = existingFile(scratchFile("slashes.txt"));
  await (await openChooser("Classic open")).setFiles(file.replaceAll("\\", "/"), PATIENCE);
  await reports().toEqual([file]);
});

test("says so if the paths don't fit the name box", async () => {
  const files = ["one.txt", "two.txt"].map((name) => existingFile(scratchFile(name)));
  const length = files.map((file) => `"${file}"`).join(" ").length;
  const chooser = await openChooser("Classic open");
  const panel = Number(chooser.panel().id());
  user32("SendDlgItemMessageW", panel, NAME_EDIT_ID, EM_SETLIMITTEXT, length - 1, 0);
  const comboEdit = user32("SendDlgItemMessageW", panel, NAME_COMBO_ID, CBEM_GETEDITCONTROL, 0, 0);
  user32("SendMessageW", comboEdit, EM_SETLIMITTEXT, length - 1, 0);
  await expect(chooser.setFiles(files, PATIENCE)).rejects.toMatchObject({
    code: "invalidArgument",
    message: expect.stringContaining(`holds ${length - 1} characters, and this choice takes ${length}`),
  });
});

// Wine hands the entries on as they are. Windows would split them into a folder and names.
test("an Open dialog that takes several files gives the app all of them", async () => {
  const first = existingFile(scratchFile("one file.txt"));
  const second = existingFile(join(dirname(first), "another.txt"));
  await (await openChooser("Classic open")).setFiles([first, second], PATIENCE);
  await reports().toEqual([first, second]);
});

test.each(["Classic save", "Modern save"])("%s leaves it to the caller to replace a file", async (button) => {
  const file = existingFile(scratchFile("old.txt"));
  const chooser = await openChooser(button);
  await expect(chooser.setFiles(file, PATIENCE)).rejects.toMatchObject({ code: "modalOpen" });
  await reports().toEqual([]);
  await chooser.panel().getByRole("button", { name: "Yes" }).click();
  await reports().toEqual([file]);
});

test("a message box is a popup of its owner, and blocks it", async () => {
  const ask = window.getByRole("button", { name: "Ask" });
  const [popup] = await Promise.all([window.waitForEvent("popup"), ask.click()]);
  await expectOnScreen(popup).toHaveTitle("Question");
  await expect(ask.click({ timeout: 2000 })).rejects.toMatchObject({ code: "modalOpen" });
  await popup.getByRole("button", { name: "No" }).click();
  await reports().toEqual(["no"]);
});

// Wine lets no process read another's menu items. open-menu.test.ts reads them in its own process.
test("a right click opens a context menu, which takes keys", async () => {
  await window.getByRole("button", { name: "Ask" }).click({ button: "right" });
  await expectOnScreen(window.getByRole("menu")).toBeVisible();
  await window.keyboard.press("ArrowUp");
  await window.keyboard.press("Enter");
  await reports().toEqual(["duplicate"]);
  await expectOnScreen(window.getByRole("menu")).toHaveCount(0);
});
