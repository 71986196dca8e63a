import { describe, expect, test } from "vitest";
import { mapRecording as mapMacos } from "../../../src/backends/macos/mapping/recording.js";
import { mapRecording as mapWindows } from "../../../src/backends/windows/mapping/recording.js";
import { InvalidArgumentError } from "../../../src/core/base/errors.js";
import { MAX_DEPTH, MAX_NODES } from "../../../src/core/base/tree-node.js";
import { ax, frame, uia } from "./native-trees.js";

describe("splitting a recording", () => {
  test("an application gives its windows, then its menu bar", () => {
    const application = ax(
      "AXApplication",
      {},
      ax("AXMenuBar"),
      ax("AXWindow", { AXTitle: "Notes" }),
      ax("AXWindow", { AXTitle: "Fonts", AXSubrole: "AXDialog" }),
    );
    expect(mapMacos(application).map(({ title, kind, root }) => [title, kind, root.role])).toEqual([
      ["Notes", "window", "window"],
      ["Fonts", "dialog", "dialog"],
      ["", "menuBar", "menubar"],
    ]);
  });

  test("the Windows desktop gives its windows, a top-level pane among them", () => {
    const desktop = uia(
      "Pane",
      { ClassName: "#32769" },
      uia("Window", { Name: "Notes" }),
      uia("Pane", { Name: "Taskbar" }),
    );
    expect(mapWindows(desktop).map(({ title, root }) => [title, root.role])).toEqual([
      ["Notes", "window"],
      ["Taskbar", "window"],
    ]);
  });

  test.each([
    ["a button", mapWindows(uia("Button")), ["button"]],
    ["a menu", mapMacos(ax("AXMenu")), ["menu"]],
    ["an application without windows", mapMacos(ax("AXApplication")), []],
  ])("%s is put into a window", (_description, windows, roles) => {
    expect(windows).toMatchObject([
      { kind: "window", root: { role: "window", children: roles.map((role) => ({ role })) } },
    ]);
  });

  test.each([
    ["screen", frame(510, 320, 40, 20)],
    ["window", frame(10, 20, 40, 20)],
  ])("bounds recorded in %s coordinates become window-local", (_space, buttonFrame) => {
    const [window] = mapMacos(ax("AXWindow", frame(500, 300, 200, 100), ax("AXButton", buttonFrame)));
    expect(window?.bounds).toEqual({ x: 500, y: 300, width: 200, height: 100 });
    expect(window?.root.children?.[0]?.bounds).toEqual({ x: 10, y: 20, width: 40, height: 20 });
  });

  test("the buttons that a window points to are found in it, or added", () => {
    const related = {
      AXDefaultButton: ax("AXButton", { AXTitle: "OK" }),
      AXCancelButton: ax("AXButton", { AXTitle: "Cancel" }),
    };
    const [window] = mapMacos(ax("AXWindow", { related }, ax("AXButton", { AXTitle: "OK" })));
    expect(window?.root.children?.map(({ name, isDefault }) => [name, isDefault])).toEqual([
      ["OK", true],
      ["Cancel", undefined],
    ]);
  });

  test("0 and 1 are booleans, null is absent, and unknown attributes are ignored", () => {
    const attributes = { AXRole: "AXCheckBox", AXEnabled: 0, AXTitle: null, AXNovel: [{}], toString: 1 };
    const [window] = mapMacos({ attributes, valueKind: "bool:true" });
    expect(window?.root.children).toEqual([
      {
        handle: expect.any(String),
        role: "checkbox",
        checked: true,
        disabled: true,
        attributes: { AXRole: "AXCheckBox" },
      },
    ]);
  });
});

describe("refusing a recording", () => {
  const button = { properties: { ControlType: 50000 } };

  test.each([
    [mapWindows, null, "root must be an object, but it is null"],
    [mapWindows, ax("AXButton"), "root.properties must be an object, but it is missing"],
    [mapWindows, { properties: {} }, "root.properties.ControlType must be a control type id"],
    [mapWindows, { ...button, children: {} }, "root.children must be an array"],
    [
      mapWindows,
      { ...button, children: [button, { properties: { Name: 3 } }] },
      "root.children[1].properties.Name must be a string",
    ],
    [
      mapWindows,
      { properties: { BoundingRectangle: { x: 0, y: NaN } } },
      "BoundingRectangle.y must be a finite number",
    ],
    [
      mapWindows,
      { ...button, patterns: { Toggle: { ToggleState: "On" } } },
      "root.patterns.Toggle.ToggleState must be",
    ],
    [mapMacos, { attributes: {} }, "root.attributes.AXRole must be a role"],
    [mapMacos, { attributes: { AXEnabled: "yes" } }, "root.attributes.AXEnabled must be true, false, 0 or 1"],
    [mapMacos, { ...ax("AXButton"), actions: [1] }, "root.actions[0] must be a string"],
    [
      mapMacos,
      { ...ax("AXButton"), related: { AXTitleUIElement: "Name" } },
      "root.related.AXTitleUIElement must be",
    ],
  ])("the error names the bad field (%#)", (map, root, message) => {
    expect(() => map(root)).toThrow(InvalidArgumentError);
    expect(() => map(root)).toThrow(message);
  });

  test("the depth limit is exact", () => {
    const nested = (levels: number): unknown =>
      levels === 0 ? button : { ...button, children: [nested(levels - 1)] };
    expect(mapWindows(nested(MAX_DEPTH))).toHaveLength(1);
    expect(() => mapWindows(nested(MAX_DEPTH + 1))).toThrow("more than 200 levels");
  });

  test("a tree that holds itself is refused", () => {
    const cycle = ax("AXGroup");
    cycle.children = [cycle, cycle];
    expect(() => mapMacos(cycle)).toThrow("holds itself");
  });

  test("too many nodes are refused before any of them is read", () => {
    expect(() => mapWindows({ ...button, children: new Array(MAX_NODES) })).toThrow("more than 50000 nodes");
  });
});
