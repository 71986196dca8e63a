import { describe, expect, test } from "vitest";
import { mapTree } from "../../../src/backends/windows/mapping/map-tree.js";
import { mapRecording } from "../../../src/backends/windows/mapping/recording.js";
import { linesIn, uia, withRole } from "./native-trees.js";
import { hasReference, readReference } from "./reference-data.js";

const rectangle = (x, y, width, height) => ({ BoundingRectangle: { x, y, width, height } });
const from =
  (FrameworkId) =>
  (type, properties = {}, ...children) =>
    uia(type, { FrameworkId, ...properties }, ...children);
const wpf = from("WPF");
const forms = from("WinForm");

function inWindow(make, ...children) {
  return mapTree(make("Window", rectangle(0, 0, 400, 300), ...children), { origin: { x: 0, y: 0 } });
}

test.each([
  [
    "is hidden if it is out of the control view",
    { IsControlElement: false, ...rectangle(10, 900, 50, 20) },
    true,
  ],
  ["is hidden if it lies in plain view, as in older versions", rectangle(10, 10, 50, 20), true],
  ["is only scrolled out if it lies beyond the window", rectangle(10, 900, 50, 20), undefined],
])("a WPF button that is off the screen %s", (_, properties, hidden) => {
  const window = inWindow(wpf, wpf("Button", { Name: "Go", IsOffscreen: true, ...properties }));
  expect(window.children[0].hidden).toBe(hidden);
});

test.each([
  ["M 0 4 L 7 4 L 3.5 0 Z", undefined],
  ["F1 M0,0L10,10 10,0z", undefined],
  ["M 10", "M 10"],
  ["Move 4 lines", "Move 4 lines"],
])("a WPF button named %j has the name %j", (Name, name) => {
  expect(inWindow(wpf, wpf("Button", { Name })).children[0].name).toBe(name);
});

test("the bounds of a WPF tree item and check box end with their label", () => {
  const label = (x, y) => wpf("Text", { Name: "Label", ...rectangle(x, y, 40, 12) });
  const leaf = wpf("TreeItem", { Name: "Leaf", ...rectangle(20, 20, 300, 12) });
  const window = inWindow(
    wpf,
    wpf("TreeItem", { Name: "Label", ...rectangle(0, 0, 320, 40) }, label(20, 0), leaf),
    wpf("CheckBox", { Name: "Label", ...rectangle(0, 50, 320, 12) }, label(15, 50)),
  );
  expect(window.children.map(({ bounds }) => bounds)).toEqual([
    { x: 20, y: 0, width: 40, height: 12 },
    { x: 0, y: 50, width: 55, height: 12 },
  ]);
});

test("a Windows Forms panel cuts off what lies beyond it", () => {
  const buttons = [10, 90, 200].map((y) => forms("Button", { Name: "Go", ...rectangle(0, y, 50, 20) }));
  const window = inWindow(forms, forms("Pane", rectangle(0, 0, 100, 100), ...buttons));
  expect(withRole(window, "button").map(({ bounds, offscreen }) => [bounds.height, offscreen])).toEqual([
    [20, undefined],
    [10, undefined],
    [20, true],
  ]);
});

test("a spin box takes the value and the focus of its field", () => {
  const field = forms("Edit", { Name: "Count", HasKeyboardFocus: true, patterns: { Value: { Value: "3" } } });
  const window = inWindow(forms, forms("Spinner", { Name: "Count" }, field));
  expect(linesIn(window)).toEqual(['- spinbutton "Count": "3"']);
  expect(window.children[0].focused).toBe(true);
});

test("a recorded row needs no control type", () => {
  const cell = { properties: { ControlType: 50029, Name: "Tea" }, patterns: { GridItem: { Row: 0 } } };
  const grid = { properties: { ControlType: 50028 }, children: [{ properties: {}, children: [cell] }] };
  expect(linesIn(mapRecording(grid)[0].root)).toEqual(["- grid:", '  - row "Tea":', '    - cell "Tea"']);
});

describe.skipIf(!hasReference("toolkits"))("trees of .NET 10 (skipped without the reference data)", () => {
  const mapped = (name) =>
    mapRecording(readReference(`toolkits/recordings/windows/${name}.json`).root)[0].root;
  const namesOf = (root, role) => withRole(root, role).map(({ name }) => name);

  test("a Windows Forms form has three column headers, one spin box and no inner parts", () => {
    const root = mapped("winforms10-form");
    expect(namesOf(root, "columnheader")).toEqual(["Id", "Customer", "Total"]);
    expect(withRole(root, "rowheader")).toHaveLength(300);
    expect(withRole(root, "spinbutton")).toMatchObject([{ name: "Quantity", value: "2" }]);
    expect(linesIn(root).join("\n")).not.toMatch(/Large decrease|button "Open"/);
  });

  test("a property grid has its values", () => {
    expect(withRole(mapped("winforms10-property-grid"), "treeitem")).toContainEqual(
      expect.objectContaining({ name: "Interval", value: "100" }),
    );
  });

  test("a WPF form shows no hidden button and no inner parts", () => {
    expect(linesIn(mapped("wpf10-form")).join("\n")).not.toMatch(/Unseen|"M ?\d|^ *- button$/m);
  });
});
