import { describe, expect, it } from "vitest";
import { attributeOf } from "../../../src/core/model/tree/attributes.js";
import { nested, node, windowOf } from "./sample-trees.js";

describe("Tree", () => {
  const button = node("button", "Save");
  const group = node("group", { hidden: true, disabled: true }, button);
  const link = node("link", "Help");
  const tree = windowOf(group, link);

  it("knows the order and nesting of its nodes", () => {
    expect(tree.nodes).toEqual([tree.root, group, button, link]);
    expect(tree.parent(button)).toBe(group);
    expect(tree.parent(tree.root)).toBeUndefined();
    expect(tree.descendants(group)).toEqual([button]);
    expect(tree.byHandle(link.handle)).toBe(link);
    expect([group, button, link, node("img")].map((inner) => tree.contains(group, inner))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  it("passes hidden and disabled on to descendants", () => {
    expect([tree.isHidden(button), tree.isDisabled(button)]).toEqual([true, true]);
    expect([tree.isHidden(link), tree.isDisabled(link)]).toEqual([false, false]);
  });

  it("refuses a node that is its own child", () => {
    const loop = node("group");
    loop.children = [loop];
    expect(() => windowOf(loop)).toThrow("the same node twice");
  });

  it("reads names and text 1,000 levels down", () => {
    const row = node("row", {}, nested(1000, node("text", "Deep")));
    const deep = windowOf(row);
    expect([deep.name(row), deep.text(deep.root)]).toEqual(["Deep", "Deep"]);
  });
});

describe("names", () => {
  const nameOf = (...[role, fields, ...children]: Parameters<typeof node>): string => {
    const target = node(role, fields, ...children);
    return windowOf(target).name(target);
  };

  it("prefers a label to the content", () => {
    expect(nameOf("button", "Close", node("text", "X"))).toBe("Close");
  });

  it("names a row, but not a group, from what is inside", () => {
    const cells = [node("cell", {}, node("text", "\ue700"), node("text", "Ada")), node("img", "Online")];
    expect(nameOf("row", {}, ...cells)).toBe("Ada Online");
    expect(nameOf("group", {}, ...cells)).toBe("");
  });

  it("leaves out hidden content unless the control is hidden too", () => {
    const content = [node("text", "Open"), node("text", { name: "now", hidden: true })];
    expect(nameOf("menuitem", {}, ...content)).toBe("Open");
    expect(nameOf("menuitem", { hidden: true }, ...content)).toBe("Open now");
  });

  it("leaves out submenus and the items below a tree item", () => {
    expect(nameOf("menuitem", {}, node("text", "File"), node("menu", "More"))).toBe("File");
    expect(nameOf("treeitem", {}, node("text", "src"), node("group", {}, node("treeitem", "a")))).toBe("src");
  });

  it("uses the value of a field inside, but never a password", () => {
    expect(nameOf("cell", {}, node("textbox", { name: "File", value: "a.txt" }))).toBe("a.txt");
    expect(nameOf("cell", {}, node("textbox", { secure: true, value: "hunter2" }))).toBe("");
  });
});

describe("text", () => {
  it("joins static text and childless controls named by content, and nothing else", () => {
    const tree = windowOf(
      node("text", "One"),
      node("img", "Picture"),
      node("textbox", { name: "Field", value: "typed" }),
      node("button", { name: "Two", children: [] }),
      node("row", "Label", node("cell", { name: "Three", hidden: true })),
    );
    expect(tree.text(tree.root)).toBe("One Two Three");
  });
});

describe("attributeOf", () => {
  const box = node(
    "checkbox",
    { checked: false, actions: ["a", "b"], attributes: { ClassName: "Button" } },
    node("text", "Wrap"),
  );
  const password = node("textbox", { secure: true, value: "hunter2", attributes: { AXValue: "hunter2" } });
  const tree = windowOf(node("group", { disabled: true }, box), password);

  it.each([
    ["role", "checkbox"],
    ["name", "Wrap"],
    ["checked", "false"],
    ["disabled", "true"],
    ["actions", "a b"],
    ["ClassName", "Button"],
    ["testId", undefined],
    ["handle", undefined],
    ["children", undefined],
    ["constructor", undefined],
  ])("reads %s as %s", (key, expected) => {
    expect(attributeOf(tree, box, key)).toBe(expected);
  });

  it.each(["value", "AXValue"])("withholds the %s of a password field", (key) => {
    expect(attributeOf(tree, password, key)).toBeUndefined();
  });
});
