import { describe, expect, test } from "vitest";
import { mapTree } from "../../../src/backends/windows/mapping/map-tree.js";
import type { AutomationNode } from "../../../src/backends/windows/mapping/native-node.js";
import type { TreeNode } from "../../../src/core/base/tree-node.js";
import { linesIn, uia, withRole } from "./native-trees.js";

const origin = { x: 100, y: 50 };
const EMPTY = { x: 0, y: 0, width: 0, height: 0 };
const PLACED = { x: 110, y: 70, width: 80, height: 20 };

function inWindow(...children: AutomationNode[]): TreeNode {
  return mapTree(uia("Window", { Name: "Form" }, ...children), { origin });
}

function mapped(control: AutomationNode): TreeNode | undefined {
  return inWindow(control).children?.[0];
}

function item(Name: string, IsSelected = false): AutomationNode {
  return uia("ListItem", { Name, patterns: { SelectionItem: { IsSelected } } }, uia("Text", { Name }));
}

describe("a control", () => {
  test("has the fields that apply to it and no others", () => {
    const button = uia("Button", {
      Name: "Save",
      AutomationId: "save",
      ClassName: "Button",
      HelpText: "Writes the file",
      AcceleratorKey: "Ctrl+S",
      BoundingRectangle: PLACED,
      IsEnabled: true,
      IsOffscreen: false,
      HasKeyboardFocus: true,
      patterns: { Invoke: {}, LegacyIAccessible: { State: 0x100 } },
    });
    expect(mapped(button)).toStrictEqual({
      handle: button.handle,
      role: "button",
      name: "Save",
      testId: "save",
      description: "Writes the file",
      shortcut: "Control+s",
      bounds: { x: 10, y: 20, width: 80, height: 20 },
      focused: true,
      isDefault: true,
      actions: ["Invoke"],
      attributes: { ControlType: "Button", AutomationId: "save", ClassName: "Button" },
    });
  });

  test.each<[string, AutomationNode, Partial<TreeNode>]>([
    [
      "a three-state box",
      uia("CheckBox", { patterns: { Toggle: { ToggleState: 2 } } }),
      { checked: "mixed" },
    ],
    [
      "a toggle button",
      uia("Button", { patterns: { Toggle: { ToggleState: 0 } } }),
      { role: "button", pressed: false },
    ],
    [
      "a toggle switch",
      uia("Button", { ClassName: "ToggleSwitch", patterns: { Toggle: { ToggleState: 1 } } }),
      { role: "switch", checked: true },
    ],
    [
      "a radio button",
      uia("RadioButton", { patterns: { SelectionItem: { IsSelected: true } } }),
      { checked: true },
    ],
    [
      "a checked Win32 menu item",
      uia("MenuItem", { FrameworkId: "Win32", patterns: { Toggle: { ToggleState: 1 } } }),
      { role: "menuitem", checked: true },
    ],
    ["a slider", uia("Slider", { patterns: { RangeValue: { Value: Math.fround(0.3) } } }), { value: "0.3" }],
    ["a heading", uia("Text", { Name: "Sound", HeadingLevel: 80052 }), { role: "heading", level: 2 }],
    [
      "a link",
      uia("Hyperlink", { patterns: { Value: { Value: "https://example.com/" } } }),
      { url: "https://example.com/" },
    ],
    ["a labelled field", uia("Edit", { Name: "", LabeledBy: "名前(N):" }), { name: "名前:" }],
    [
      "a read-only field",
      uia("Edit", { patterns: { Value: { Value: "A-100", IsReadOnly: true } } }),
      { value: "A-100", readonly: true },
    ],
    [
      "a field with a cue",
      uia("Edit", { FrameworkId: "Win32", HelpText: "Search" }),
      { placeholder: "Search" },
    ],
    [
      "an MSAA-only control",
      uia("RadioButton", { patterns: { LegacyIAccessible: { State: 0x811 } } }),
      { checked: true, disabled: true, busy: true },
    ],
    [
      "an editor's document",
      uia("Document", { patterns: { Value: { Value: "a\r\nb\rc", IsReadOnly: false } } }),
      { role: "textbox", value: "a\nb\nc" },
    ],
    [
      "a rich text document",
      uia("Document", { patterns: { Text: {}, TextRange: { GetText: "Dear" } } }),
      { role: "textbox", value: "Dear" },
    ],
    ["a web page", uia("Document", { FrameworkId: "Chrome", patterns: { Text: {} } }), { role: "document" }],
    [
      "a modal child window",
      uia("Window", { Name: "Sure?", patterns: { Window: { IsModal: true } } }),
      { role: "dialog", modal: true },
    ],
    ["a docked panel", uia("Window", { Name: "Layers" }), { role: "group" }],
    ["a clickable div", uia("Group", { patterns: { Invoke: {} } }), { role: "group", actions: ["Invoke"] }],
    ["a file called like a mnemonic", uia("TreeItem", { Name: "资料(A)" }), { name: "资料(A)" }],
  ])("%s is described as such", (_description, native, expected) => {
    expect(mapped(native)).toMatchObject(expected);
  });

  test("that holds a password gives it away nowhere", () => {
    const secret = { Value: { Value: "opensesame" }, LegacyIAccessible: { Value: "opensesame" } };
    const root = inWindow(
      uia("Edit", { LabeledBy: "Password", IsPassword: true }),
      uia("Edit", { Name: "opensesame", IsPassword: true, patterns: secret }),
      uia("Edit", { Name: "PIN", patterns: secret }, uia("Edit", { Name: "PIN", IsPassword: true })),
      uia(
        "Edit",
        { IsPassword: true },
        uia("Pane", {}, uia("Text", { Name: "opensesame" }), uia("Button", { Name: "Reveal" })),
      ),
    );
    expect(JSON.stringify(root)).not.toContain("opensesame");
    expect(root.children?.map(({ name, secure }) => [name, secure])).toEqual([
      ["Password", true],
      [undefined, true],
      ["PIN", true],
      [undefined, true],
    ]);
    expect(withRole(root, "button")).toHaveLength(1);
  });
});

describe("what is out of sight", () => {
  test("a closed combo box shows its choice and hides its options", () => {
    const list = uia("List", { Name: "Colour" }, item("Red"), item("Green", true));
    const colour = (ExpandCollapseState: number): TreeNode =>
      inWindow(
        uia("ComboBox", { Name: "Colour", patterns: { ExpandCollapse: { ExpandCollapseState } } }, list),
      );
    expect(linesIn(colour(0))).toEqual(['- combobox "Colour": Green']);
    expect(linesIn(colour(1))).toEqual([
      '- combobox "Colour" [expanded]:',
      "  - text: Green",
      "  - listbox:",
      '    - option "Red"',
      '    - option "Green" [selected]',
    ]);
  });

  test("a closed menu keeps its items, hidden", () => {
    const closed = { ExpandCollapse: { ExpandCollapseState: 0 } };
    const file = mapped(
      uia("MenuItem", { Name: "File", patterns: closed }, uia("MenuItem", { Name: "Open\tCtrl+O" })),
    );
    expect(file?.children).toMatchObject([{ name: "Open", shortcut: "Control+o", hidden: true }]);
  });

  test.each<[string, AutomationNode["properties"], number, "hidden" | "offscreen"]>([
    [
      "a scrolled-out XAML control",
      { FrameworkId: "XAML", IsOffscreen: true, BoundingRectangle: EMPTY },
      0x18000,
      "offscreen",
    ],
    [
      "a scrolled-out WPF control",
      { FrameworkId: "WPF", IsOffscreen: true, BoundingRectangle: PLACED },
      0,
      "offscreen",
    ],
    [
      "a collapsed WPF control",
      { FrameworkId: "WPF", IsOffscreen: true, BoundingRectangle: EMPTY },
      0,
      "hidden",
    ],
    ["an invisible Win32 control", { IsOffscreen: true }, 0x8000, "hidden"],
  ])("%s has one of the two states", (_description, properties, State, expected) => {
    const button = mapped(uia("Button", { ...properties, patterns: { LegacyIAccessible: { State } } }));
    expect((["hidden", "offscreen"] as const).filter((state) => button?.[state])).toEqual([expected]);
  });
});

describe("lists", () => {
  const cell = (Name: string, Value: string): AutomationNode =>
    uia("Edit", { Name, patterns: { GridItem: { Row: 41 }, Value: { Value } } });
  const row = uia("ListItem", {}, cell("Name", "a.txt"), cell("Size", "2 KB"));
  const details = uia(
    "List",
    {
      Name: "Files",
      patterns: {
        Table: {},
        Grid: { RowCount: 500 },
        Scroll: { VerticalScrollPercent: 25 },
        Selection: { CanSelectMultiple: true },
      },
    },
    uia(
      "Header",
      {},
      uia("HeaderItem", { Name: "Name" }, uia("Thumb")),
      uia("SplitButton", { Name: "Size" }),
    ),
    row,
  );

  test("a details view is a grid whose cells are named by what they show", () => {
    expect(linesIn(inWindow(details))).toEqual([
      '- grid "Files":',
      '  - row "Name Size":',
      '    - columnheader "Name"',
      '    - columnheader "Size"',
      '  - row "a.txt 2 KB":',
      '    - cell "a.txt"',
      '    - cell "2 KB"',
    ]);
  });

  test("a grid tells how many rows it has and which ones are in the tree", () => {
    const grid = mapped(details);
    expect(grid).toMatchObject({ rowCount: 500, scrollPosition: 0.25, multiselectable: true });
    expect(grid?.children?.map((child) => child.rowIndex)).toEqual([undefined, 41]);
  });

  test("a list box is counted by its items' places, not by its grid of icons", () => {
    const patterns = { Selection: {}, Grid: { RowCount: 3 } };
    const list = mapped(uia("List", { patterns }, uia("ListItem", { PositionInSet: 7, SizeOfSet: 12 })));
    expect(list).toMatchObject({
      role: "listbox",
      rowCount: 12,
      children: [{ role: "option", rowIndex: 6 }],
    });
  });

  test("a WPF row that is named after its class takes its name from its cells", () => {
    const order = uia(
      "DataItem",
      { Name: "Shop.Order", FrameworkId: "WPF" },
      uia("Text", { Name: "Order 1" }),
    );
    expect(linesIn(inWindow(uia("DataGrid", {}, order)))).toContain('  - row "Order 1":');
  });

  test("a subtree maps as it does within its window, and inherits its states", () => {
    const ancestors = [uia("Window", { IsEnabled: false }), { ...details, children: undefined }];
    expect(mapTree(row, { origin, ancestors })).toEqual({
      ...mapped(details)?.children?.[1],
      disabled: true,
    });
  });

  test("a folder inside a folder of the same name stays", () => {
    const tree = uia("Tree", {}, uia("TreeItem", { Name: "src" }, uia("TreeItem", { Name: "src" })));
    expect(withRole(inWindow(tree), "treeitem").map((folder) => folder.level)).toEqual([1, 2]);
  });
});

describe("what a toolkit adds", () => {
  test("a field inside its twin becomes one field, with the handle of the one that holds the text", () => {
    const inner = uia("Edit", {
      Name: "Find",
      HasKeyboardFocus: true,
      patterns: { Value: { Value: "oat" } },
    });
    const root = inWindow(
      uia("Group", { Name: "Find" }, uia("Edit", { Name: "Find", AutomationId: "find" }, inner)),
    );
    expect(linesIn(root)).toEqual(['- textbox "Find": oat']);
    expect(withRole(root, "textbox")).toMatchObject([
      { handle: inner.handle, testId: "find", focused: true },
    ]);
  });

  test("a button loses its icon and the copy of its name, and an unnamed one keeps its content", () => {
    const content = (): AutomationNode[] => [
      uia("Image"),
      uia("Text", { Name: "\ue74e" }),
      uia("Text", { Name: "_Save" }),
    ];
    expect(mapped(uia("Button", { Name: "Save" }, ...content()))?.children).toBeUndefined();
    expect(mapped(uia("Button", {}, ...content()))?.children).toHaveLength(3);
  });

  test("a window has one menu bar, and panes that repeat its title are left out", () => {
    const titleBar = uia(
      "TitleBar",
      {},
      uia("MenuBar", { Name: "System" }, uia("MenuItem", { Name: "System" })),
    );
    const content = uia("Pane", { Name: "Form" }, uia("MenuBar", {}, uia("MenuItem", { Name: "文件(F)" })));
    expect(linesIn(inWindow(titleBar, content))).toEqual([
      '- menuitem "System"',
      "- menubar:",
      '  - menuitem "文件"',
    ]);
  });

  test("a text box keeps its value on its own line, with its scroll bar after it", () => {
    const editor = uia(
      "Edit",
      { patterns: { Value: { Value: "oat milk" } } },
      uia("ScrollBar", { Name: "Vertical" }),
    );
    expect(linesIn(inWindow(editor))).toEqual(["- textbox: oat milk", '- scrollbar "Vertical"']);
  });
});

test("a tree far deeper than the call stack is mapped whole", () => {
  let native = uia("Button", { Name: "Deepest" });
  for (let level = 0; level < 20_000; level += 1) {
    native = uia("Pane", {}, native);
  }
  expect(withRole(inWindow(native), "button")).toMatchObject([{ name: "Deepest" }]);
});
