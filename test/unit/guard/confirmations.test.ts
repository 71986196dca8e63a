import { describe, expect, test } from "vitest";

import { PLATFORMS } from "../api/desktop.js";
import { button, expectFailure, menuItem, openGuarded, pressesIn } from "./setup.js";

const text = (name) => ({ role: "text", name });
const dialog = (name, children) => ({ role: "dialog", name, children });
const named = (window, name) => window.getByRole("button", { name, exact: true });
const refOf = async (window, name) =>
  new RegExp(`"${name}" \\[ref=(\\S+)\\]`).exec(await window.ariaSnapshot())[1];

describe("a dialog's Yes or OK", () => {
  test.for([
    ["sensitive.delete", "Delete this key and all below it?", "Yes", "No"],
    ["sensitive.delete", "3 files will be permanently deleted.", "OK", "Cancel"],
    ["sensitive.delete", "Möchten Sie diese Datei wirklich löschen?", "&Ja", "&Nein"],
    ["sensitive.delete", "确实要删除此文件吗？", "是(Y)", "否(N)"],
    ["sensitive.delete", "Are you sure you want to remove these accounts", "Yes to All", "Skip"],
    ["sensitive.send", "Send this message without a subject?", "Yes", "No"],
    ["sensitive.pay", "Your card will be charged $40.", "Continue", "Cancel"],
  ])("falls under %s after %j", async ([rule, question, yes, no]) => {
    const { window, notes } = await openGuarded([
      dialog("Notice", [text(question), button(yes), button(no)]),
    ]);
    await expectFailure(window.getByTestId(yes).click(), "confirmRefused", { rule });
    await window.getByTestId(no).click();
    expect(pressesIn(notes)).toEqual([no]);
  });

  test.for([
    ["a question about something else", [text("Save the changes?"), button("Cancel")]],
    ["a file's name", [text("Save the changes to transfer.xlsx?"), button("Cancel")]],
    ["a report", [text("Could not delete the file.")]],
    ["a form", [text("Delete files older than"), { role: "textbox", name: "Days" }, button("Cancel")]],
    ["another button's label", [text("Accounts"), button("Remove"), button("Cancel")]],
  ])("is harmless beside %s", async ([, children]) => {
    const { window, notes } = await openGuarded([dialog("Notice", [...children, button("OK")])]);
    await named(window, "OK").click();
    expect(pressesIn(notes)).toEqual(["OK"]);
  });

  test("asks in a dialog that lists what will go", async () => {
    const list = { role: "list", children: [{ role: "listitem", name: "Invoice" }] };
    const { window } = await openGuarded([
      dialog("Notice", [text("These will be deleted:"), list, button("OK"), button("Cancel")]),
    ]);
    await expectFailure(named(window, "OK").click(), "confirmRefused", { rule: "sensitive.delete" });
  });

  test("asks by ref and by Enter too", async () => {
    const children = [text("Delete it?"), button("Yes", { isDefault: true }), button("No")];
    const { window, notes } = await openGuarded([dialog("Notice", children)]);
    await expectFailure(window.locator(`ref=${await refOf(window, "Yes")}`).click(), "confirmRefused");
    await expectFailure(window.keyboard.press("Enter"), "confirmRefused");
    expect(pressesIn(notes)).toEqual([]);
  });
});

describe("an approved control's confirmation", () => {
  async function openWith(question, label = "Delete", options = {}) {
    const confirmation = dialog("Notice", [text(question), button("Yes"), button("No")]);
    const onPress = ({ window }) => window.app.node("layer").append(confirmation);
    const children = [
      button(label, { onPress }),
      button("Next"),
      { role: "group", name: "Layer", testId: "layer" },
    ];
    const opened = await openGuarded(children, { answer: "once", ...options });
    await named(opened.window, label).click();
    opened.person.answer = "deny";
    return opened;
  }

  test("is covered by the same yes, once", async () => {
    const { window, notes, requests } = await openWith("Delete this note?");
    await named(window, "Yes").click();
    expect(requests).toHaveLength(1);
    await expectFailure(named(window, "Yes").click(), "confirmRefused");
    expect(pressesIn(notes)).toEqual(["Delete", "Yes"]);
  });

  test("is covered by allowControls too", async () => {
    const policy = { apps: { "com.example.notes": { allowControls: ["Delete"] } } };
    const { window, notes, requests } = await openWith("Delete this note?", "Delete", { policy });
    await named(window, "Yes").click();
    expect([pressesIn(notes), requests]).toEqual([["Delete", "Yes"], []]);
  });

  test("asks if it names a price that wasn't shown", async () => {
    const { window, notes } = await openWith("Pay $499?", "Buy");
    await expectFailure(named(window, "Yes").click(), "confirmRefused", { rule: "sensitive.pay" });
    expect(pressesIn(notes)).toEqual(["Buy"]);
  });

  test("asks if it is about something else", async () => {
    const { window, notes } = await openWith("Send a report about this?");
    await expectFailure(named(window, "Yes").click(), "confirmRefused", { rule: "sensitive.send" });
    expect(pressesIn(notes)).toEqual(["Delete"]);
  });

  test("asks if another action came in between", async () => {
    const { window, notes } = await openWith("Delete this note?");
    await named(window, "Next").click();
    await expectFailure(named(window, "Yes").click(), "confirmRefused");
    expect(pressesIn(notes)).toEqual(["Delete", "Next"]);
  });
});

describe.for(PLATFORMS)("on %s, the Delete key", (platform) => {
  const keysIn = (notes) => notes.received.filter(({ type }) => type === "keyDown").map(({ key }) => key);

  test.for([
    ["listbox", "option"],
    ["tree", "treeitem"],
    ["grid", "row"],
  ])("asks in a %s, and goes through once after a yes", async ([role, itemRole]) => {
    const item = { role: itemRole, name: "Invoice", selected: true, focused: true };
    const { window, notes, person } = await openGuarded([{ role, name: "Files", children: [item] }], {
      platform,
    });
    await expectFailure(window.keyboard.press("Delete"), "confirmRefused", { rule: "sensitive.delete" });
    expect(keysIn(notes)).toEqual([]);
    person.answer = "once";
    await window.keyboard.press("Delete");
    expect(keysIn(notes)).toEqual(["Delete"]);
  });

  test("only edits in a field of a list", async () => {
    const field = { role: "textbox", name: "Name", value: "a", focused: true };
    const list = { role: "list", children: [{ role: "listitem", children: [field] }] };
    const { window, notes } = await openGuarded([list], { platform });
    await window.keyboard.press("Delete");
    expect(keysIn(notes)).toEqual(["Delete"]);
  });
});

test("a menu item without letters is judged by its description", async () => {
  const { window, notes } = await openGuarded([
    { role: "menu", children: [menuItem("🗑", { description: "Delete" })] },
  ]);
  await expectFailure(window.getByRole("menuitem").click(), "confirmRefused");
  expect(pressesIn(notes)).toEqual([]);
});

test("Cut may be chosen although its shortcut is Shift+Delete", async () => {
  const menuBar = [menuItem("Edit", { children: [menuItem("Cut", { shortcut: "Shift+Delete" })] })];
  const { window, notes } = await openGuarded([], { platform: "windows", spec: { menuBar } });
  await window.menu("Edit > Cut");
  expect(pressesIn(notes)).toContain("Cut");
});

describe("a yes no longer holds", () => {
  const amount = (more) => ({ role: "textbox", name: "Amount", value: "10", testId: "changed", ...more });
  const invoice = (more) => ({ role: "listitem", name: "Invoice", ...more });

  test.for([
    [
      "a dialog's amount",
      [dialog("Payment", [amount({ readonly: true }), button("Pay")])],
      { value: "9000" },
    ],
    ["a form's amount", [amount(), button("Pay")], { value: "9000" }],
    [
      "a check box",
      [
        dialog("Payment", [
          { role: "checkbox", name: "Monthly", checked: false, testId: "changed" },
          button("Pay"),
        ]),
      ],
      { checked: true },
    ],
  ])("once %s has changed", async ([, children, change]) => {
    const { window, notes, person } = await openGuarded(children);
    person.answer = () => (notes.node("changed").update(change), "once");
    await expectFailure(named(window, "Pay").click(), "targetChanged");
    expect(pressesIn(notes)).toEqual([]);
  });

  test("once the selection has moved to a row of the same name", async () => {
    const rows = [invoice({ testId: "first", selected: true }), invoice({ testId: "second" })];
    const { window, notes, person } = await openGuarded([{ role: "list", children: rows }, button("Pay")]);
    person.answer = () => {
      notes.node("first").update({ selected: false });
      notes.node("second").update({ selected: true });
      return "once";
    };
    await expectFailure(named(window, "Pay").click(), "targetChanged");
    expect(pressesIn(notes)).toEqual([]);
  });
});
