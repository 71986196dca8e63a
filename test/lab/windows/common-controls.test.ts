import { existsSync, readFileSync } from "node:fs";
import { expect as expectOnScreen, type App, type Computer, type Window } from "axwright";
import { afterEach, beforeEach, expect, test } from "vitest";
import { scratchFile } from "./contract-form.js";
import { allNodes, DEADLINE, drivers } from "./drivers.js";
import { fixture, PATIENCE } from "./scenes.js";
import { useSharedHost } from "./shared-host.js";

const connect = useSharedHost();

let computer: Computer;
let app: App;
let window: Window;
let reportFile: string;

/** What the app was told since it showed its window. */
function reports() {
  const read = () => (existsSync(reportFile) ? readFileSync(reportFile, "utf8") : "").split("ready 0\n")[1];
  return expect.poll(() => read()?.split("\n").slice(0, -1), PATIENCE);
}

async function readNodes() {
  const driver = drivers.createAppDriver(app.pid(), () => undefined);
  const address = { pid: app.pid(), window: window.id() };
  return { driver, address, nodes: allNodes((await driver.readTree(address, DEADLINE)).root) };
}

beforeEach(async () => {
  computer = await connect();
  reportFile = scratchFile("reports.txt");
  app = await computer.launch(fixture("common-controls.exe"), { args: [reportFile] });
  window = await app.firstWindow();
  await reports().toEqual([]);
});

afterEach(async () => {
  await app.forceQuit();
  await computer.close();
});

test("reads the roles, names and states", async () => {
  const { nodes } = await readNodes();
  const withRole = (role: string) => nodes.filter((node) => node.role === role);
  expect(withRole("toolbar")[0]?.children).toMatchObject([
    { role: "button", name: "Cut", pressed: undefined },
    { name: "Bold", pressed: false },
    { name: "Paste", disabled: true },
  ]);
  expect(withRole("tablist")[0]?.children).toMatchObject([
    { role: "tab", name: "General", selected: true },
    { name: "Advanced", selected: false },
  ]);
  expect(withRole("treeitem").slice(0, 2)).toMatchObject([
    { name: "Fruit", level: 1, expanded: false, checked: false },
    { name: "Leek", expanded: undefined, checked: true },
  ]);
  expect(withRole("slider")).toMatchObject([{ name: "Volume", value: "0" }]);
  expect(withRole("progressbar")).toMatchObject([{ name: "Upload", value: "25" }]);
  expect(withRole("spinbutton")).toMatchObject([{ name: "Copies", value: "2" }]);
  expect(withRole("link")).toMatchObject([{ name: "terms", url: "help:terms" }, { name: "guide" }]);
  expect(withRole("status")[0]?.children).toMatchObject([{ name: "Ready" }, { name: "Line 1" }]);
  expect(nodes.filter(({ multiline }) => multiline).map(({ name }) => name)).toEqual(["Notes"]);
});

test("the app hears of a tab, whether a message or a click selects it", async () => {
  await window.getByRole("tab", { name: "Advanced" }).click();
  await window.getByRole("tab", { name: "Week" }).click();
  await reports().toEqual(["tab 1", "tab 1"]);
});

test("the app hears of every expansion and collapse of a tree item", async () => {
  const fruit = window.getByRole("treeitem", { name: "Fruit" });
  for (const action of ["Expand", "Collapse", "Expand"]) {
    await fruit.performAction(action);
  }
  await window.getByRole("treeitem", { name: "Pear", level: 2 }).click();
  await reports().toEqual(["selected 1", "expanded 1", "collapsed 1", "expanded 1", "selected 2"]);
});

test("Space ticks a tree item's box", async () => {
  const fruit = window.getByRole("treeitem", { name: "Fruit" });
  await fruit.click();
  await window.getByRole("tree").press("Space");
  await expectOnScreen(window.getByRole("treeitem", { checked: true })).toHaveCount(2);
});

test("the pointer reaches a tree item that was scrolled out of view", async () => {
  await window.getByRole("treeitem", { name: "Herb 39" }).click({ position: { x: 5, y: 5 } });
  await reports().toContain("selected 39");
});

test("a deleted tree item is gone, and a status bar shows its simple text", async () => {
  const { driver, address, nodes } = await readNodes();
  const handle = nodes.find(({ name }) => name === "Leek")?.handle ?? "";
  await window.getByRole("button", { name: "Prune" }).click();
  await expectOnScreen(window.getByRole("status")).toHaveText("Pruned");
  expect(await driver.perform({ ...address, handle, action: { type: "press" } }, DEADLINE)).toEqual({
    delivery: "notSent",
    reason: "gone",
  });
});

test("toolbar buttons and links take clicks", async () => {
  await window.getByRole("button", { name: "Cut" }).click();
  await window.getByRole("button", { name: "Bold" }).click();
  await window.getByRole("link", { name: "guide" }).click();
  await window.getByRole("link", { name: "terms" }).click();
  await reports().toEqual(["command 1001", "command 1002", "link 1", "link 0"]);
  await expectOnScreen(window.getByRole("button", { pressed: true })).toHaveAccessibleName("Bold");
});

test("a slider takes a number within its range, and nothing else", async () => {
  for (const value of ["11", "1.5", "", "loud"]) {
    await expect(window.getByRole("slider").fill(value)).rejects.toMatchObject({ code: "invalidArgument" });
  }
  await window.getByRole("slider").fill("-4");
  await reports().toEqual(["volume -4"]);
});

test("an up-down control takes a number, and steps on from it", async () => {
  await window.getByRole("spinbutton").fill("41");
  await window.getByRole("button", { name: "Up", exact: true }).click();
  await reports().toEqual(["copies 41", "copies 42"]);
});
