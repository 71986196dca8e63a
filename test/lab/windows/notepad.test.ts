import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect as expectOnScreen, type App, type Computer, type Window } from "axwright";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { scratchFile } from "./contract-form.js";
import { user32 } from "./win32.js";
import { useSharedHost } from "./shared-host.js";

test("the demo runs to its end", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ["examples/demo.mjs"]);
  expect(stdout).toContain("- textbox");
});

const connect = useSharedHost();

describe("Notepad", () => {
  let computer: Computer;
  let app: App;
  let window: Window;

  beforeEach(async () => {
    computer = await connect();
    app = await computer.open("Notepad");
    window = await app.firstWindow();
  });

  afterEach(async () => {
    await app.forceQuit();
    await computer.close();
  });

  async function chooseFileAfter(chord: string, file: string): Promise<void> {
    const chooser = app.waitForEvent("filechooser");
    await window.getByRole("textbox").press(chord);
    await (await chooser).setFiles(file);
  }

  test("saves the text through its Save dialog, and shows it again after a restart", async () => {
    const file = scratchFile("shopping list.txt");
    await window.getByRole("textbox").fill("oat milk\nrye bread");
    await chooseFileAfter("Control+s", file);
    await expectOnScreen(window).toHaveTitle(/shopping list/);
    expect(readFileSync(file, "utf8")).toBe("oat milk\r\nrye bread");
    await app.quit();
    app = await computer.open("Notepad");
    window = await app.firstWindow();
    await chooseFileAfter("Control+o", file);
    await expectOnScreen(window.getByRole("textbox")).toHaveValue("oat milk\nrye bread");
  });

  test("shows the file that was chosen in its Open dialog", async () => {
    const file = scratchFile("größe 買.txt");
    writeFileSync(file, "eggs\r\nflour");
    await chooseFileAfter("Control+o", file);
    await expectOnScreen(window.getByRole("textbox")).toHaveValue("eggs\nflour");
  });

  test("is maximized, minimized, restored and moved", async () => {
    const state = () => ["IsZoomed", "IsIconic"].filter((name) => user32(name, Number(window.id())) !== 0);
    await window.maximize();
    expect(state()).toEqual(["IsZoomed"]);
    await window.minimize();
    expect(state()).toEqual(["IsIconic"]);
    await window.restore();
    expect(state()).toEqual(["IsZoomed"]);
    await window.unmaximize();
    expect(state()).toEqual([]);
    await window.maximize();
    await window.setBounds({ x: 40, y: 60, width: 500, height: 300 });
    const rect = Buffer.alloc(16);
    user32("GetWindowRect", Number(window.id()), rect);
    expect([0, 4, 8, 12].map((offset) => rect.readInt32LE(offset))).toEqual([40, 60, 540, 360]);
    expect(state()).toEqual([]);
  });

  test("knows that filled text is unsaved, and asks before it closes", async () => {
    await window.getByRole("textbox").fill("unsaved");
    await expect(window.close()).rejects.toMatchObject({ code: "modalOpen" });
    await expectOnScreen(app.getByRole("dialog").getByRole("button", { name: "Cancel" })).toBeVisible();
  });
});
