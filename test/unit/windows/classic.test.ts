import { expect, test } from "vitest";
import { controlKind } from "../../../src/backends/windows/classic/kinds.js";
import { splitAtLinks } from "../../../src/backends/windows/classic/link-markup.js";
import { cutBelow, findSubtree } from "../../../src/backends/mapping/subtrees.js";
import * as win from "../../../src/backends/windows/ffi/constants.js";
import { cleanCommandLabel } from "../../../src/backends/windows/mapping/names.js";
import type { TreeNode } from "../../../src/core/base/tree-node.js";

test.each([
  ["Button", win.WS_VISIBLE | win.BS_DEFPUSHBUTTON, "button"],
  ["Button", win.WS_VISIBLE | win.BS_AUTO3STATE, "checkBox"],
  ["Button", win.BS_AUTORADIOBUTTON, "radioButton"],
  ["Button", win.BS_GROUPBOX, "groupBox"],
  ["Static", win.SS_NOPREFIX | win.SS_CENTER, "label"],
  ["Static", win.SS_ICON, "picture"],
  ["RICHEDIT50W", 0, "edit"],
  ["WindowsForms10.EDIT.app.0.141b42a_r6_ad1", 0, "edit"],
  ["WindowsForms10.SysListView32.app.0.141b42a", 0, "listView"],
  ["SecureEditBox", 0, "other"],
])("a %s with the style %i is of the kind %s", (className, style, kind) => {
  expect(controlKind(className, style)).toBe(kind);
});

const item: TreeNode = { handle: "item", role: "menuitem" };
const bar: TreeNode = {
  handle: "bar",
  role: "menubar",
  disabled: true,
  children: [{ handle: "menu", role: "menu", hidden: true, children: [item] }],
};

test("a subtree's root carries what it inherits", () => {
  expect(findSubtree(bar, "item")).toEqual({ ...item, hidden: true, disabled: true });
  expect(findSubtree(bar, "missing")).toBeUndefined();
});

test("a tree is cut below the given level", () => {
  expect(cutBelow(bar, 1).children).toEqual([{ handle: "menu", role: "menu", hidden: true }]);
});

test.each([
  ["&Delete", "Alt+d"],
  ["Save && &Close", "Alt+c"],
  ["削除(&D)", "Alt+d"],
  ["&Delete\tCtrl+K", "Control+k"],
  ["R&&D", undefined],
  ["Name\tA&B", undefined],
])("the command %j has the shortcut %s", (raw, shortcut) => {
  expect(cleanCommandLabel(raw).shortcut).toBe(shortcut);
});

test("splits a link control's text at its anchors, and keeps other markup as text", () => {
  expect(splitAtLinks('See <A ID="a" HREF="help:terms">terms</A> <a>more</a> <b>now')).toEqual([
    { text: "See ", isLink: false },
    { text: "terms", isLink: true, url: "help:terms" },
    { text: "more", isLink: true },
    { text: " <b>now", isLink: false },
  ]);
});
