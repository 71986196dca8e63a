import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { centerOf } from "../../../src/core/base/geometry.js";
import type { NodeSpec } from "../../../src/testing.js";
import { DEADLINE, flatten, Seam } from "./seam.js";

function chain(depth: number): NodeSpec {
  let spec: NodeSpec = { role: "button", testId: "deepest" };
  for (let level = 1; level < depth; level += 1) {
    spec = { role: "group", children: [spec] };
  }
  return spec;
}

function buttons(count: number): NodeSpec[] {
  return Array.from({ length: count }, (_, index) => ({ role: "button", testId: `b${index}` }));
}

describe("reading", () => {
  test("a depth limit is not truncation", async () => {
    const seam = new Seam([chain(5)]);
    const { root, truncated } = await seam.backend.readTree(
      { ...(await seam.address()), depth: 2 },
      DEADLINE,
    );
    expect([flatten(root!).length, truncated]).toEqual([3, false]);
  });

  test.each([
    ["200 levels", () => [chain(200)], 201, false],
    ["1,000 levels", () => [chain(1000)], 201, true],
    ["50,000 nodes", () => buttons(49_999), 50_000, false],
    ["50,001 nodes", () => buttons(50_000), 50_000, true],
  ])("a tree of %s is read up to the caps", async (_, children, count, expected) => {
    const seam = new Seam(children());
    const { root, truncated } = await seam.backend.readTree(await seam.address(), DEADLINE);
    expect([flatten(root!).length, truncated]).toEqual([count, expected]);
  });

  test("a subtree's root carries what it inherits", async () => {
    const seam = new Seam([{ role: "group", hidden: true, disabled: true, children: buttons(1) }]);
    const { root } = await seam.backend.readTree(await seam.find("b0"), DEADLINE);
    expect(root).toMatchObject({ testId: "b0", hidden: true, disabled: true });
  });

  test("changing a result doesn't change the desktop", async () => {
    const seam = new Seam([{ role: "button", testId: "b", actions: ["Zoom"], attributes: { Kind: "one" } }]);
    const first = await seam.read("b");
    const original = structuredClone(first);
    first.bounds!.x = -1;
    first.actions!.push("Other");
    first.attributes!.Kind = "two";
    expect(await seam.read("b")).toEqual(original);
  });

  test("a removed control is gone, and so is one whose handle was released", async () => {
    const seam = new Seam(buttons(3));
    const [removed, released, kept] = [await seam.find("b0"), await seam.find("b1"), await seam.find("b2")];
    seam.app.node("b0").remove();
    expect(await seam.backend.readTree(removed, DEADLINE)).toEqual({ truncated: false });
    await seam.backend.releaseRefs({ pid: kept.pid, keep: [kept.handle] }, DEADLINE);
    await seam.backend.releaseRefs({ pid: kept.pid, keep: [kept.handle] }, DEADLINE);
    const action = { type: "press" } as const;
    expect(await seam.backend.perform({ ...released, action }, DEADLINE)).toMatchObject({ reason: "gone" });
    await seam.backend.perform({ ...kept, action }, DEADLINE);
    expect(seam.presses()).toEqual(["b2"]);
  });

  test("a moving control has other bounds on each read, until it stops", async () => {
    const seam = new Seam(buttons(1));
    seam.app.node("b0").moveFor(60_000);
    expect((await seam.read("b0")).bounds).not.toEqual((await seam.read("b0")).bounds);
    seam.app.node("b0").moveFor(0);
    expect((await seam.read("b0")).bounds).toEqual((await seam.read("b0")).bounds);
  });
});

describe("layout", () => {
  const { spec } = fc.letrec<{ spec: NodeSpec }>((tie) => ({
    spec: fc.record({
      role: fc.constantFrom("group", "row", "toolbar", "treeitem", "list", "text"),
      children: fc.oneof({ maxDepth: 4 }, fc.constant([]), fc.array(tie("spec"), { maxLength: 4 })),
    }),
  }));

  test("every leaf, once scrolled into view, is what a hit test finds at its centre", async () => {
    const property = fc.asyncProperty(fc.array(spec, { minLength: 1, maxLength: 4 }), async (children) => {
      const seam = new Seam(children);
      const address = await seam.address();
      for (const { handle } of flatten(await seam.tree()).filter((node) => node.children === undefined)) {
        await seam.backend.perform({ ...address, handle, action: { type: "scrollIntoView" } }, DEADLINE);
        const { root } = await seam.backend.readTree({ ...address, handle }, DEADLINE);
        const hits = await seam.backend.hitTest({ ...address, point: centerOf(root!.bounds!) }, DEADLINE);
        expect(hits[0]).toBe(handle);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("a later sibling covers an earlier one", async () => {
    const cover = { role: "group", testId: "cover", bounds: { x: 0, y: 0, width: 800, height: 600 } };
    const seam = new Seam([...buttons(1), cover]);
    await seam.click("b0");
    expect(seam.app.received.map(({ testId }) => testId)).toEqual(["cover", "cover"]);
  });

  test("a window without bounds grows to the edge of the work area, then scrolls", async () => {
    const seam = new Seam(buttons(30));
    expect(seam.app.window().bounds.height).toBe(30 * 24);
    seam.app.window().update({ children: buttons(100) });
    const { y, height } = seam.app.window().bounds;
    expect(y + height).toBe(1020);
    expect((await seam.read("b99")).offscreen).toBe(true);
  });
});

describe("scrolling", () => {
  const bounds = { x: 0, y: 0, width: 200, height: 48 };
  const pane = { role: "group", testId: "pane", bounds, children: buttons(6) };

  async function inView(seam: Seam): Promise<unknown[]> {
    return (await seam.read("pane")).children!.filter((node) => !node.offscreen).map(({ testId }) => testId);
  }

  test("scrollIntoView, the wheel and paging move a container's content", async () => {
    const seam = new Seam([pane]);
    expect(await inView(seam)).toEqual(["b0", "b1"]);
    await seam.perform("b5", { type: "scrollIntoView" });
    expect(await inView(seam)).toEqual(["b4", "b5"]);
    expect((await seam.read("pane")).scrollPosition).toBe(1);
    await seam.input([{ type: "wheel", point: { x: 9, y: 9 }, deltaX: 0, deltaY: -72, modifiers: [] }]);
    expect(await inView(seam)).toEqual(["b1", "b2"]);
    await seam.perform("pane", { type: "scroll", to: "nextPage" });
    expect(await inView(seam)).toEqual(["b3", "b4"]);
  });

  function grid(indexed: boolean): Seam {
    const rows = { count: 7, inView: 3, indexed, cells: (index: number) => [`Row ${index}`] };
    return new Seam([{ role: "grid", testId: "grid", rows }]);
  }

  test("a virtualised grid shows new content in the same controls", async () => {
    const seam = grid(true);
    const before = await seam.read("grid");
    await seam.perform("grid", { type: "scroll", to: "nextPage" });
    const after = await seam.read("grid");
    expect(flatten(after).map(({ handle }) => handle)).toEqual(flatten(before).map(({ handle }) => handle));
    expect(after).toMatchObject({ rowCount: 7, scrollPosition: 0.75 });
    expect(after.children![0]).toMatchObject({ rowIndex: 3, children: [{ role: "cell", name: "Row 3" }] });
  });

  test("a grid without indexes overlaps its pages by one row", async () => {
    const seam = grid(false);
    await seam.perform("grid", { type: "scroll", to: "nextPage" });
    const after = await seam.read("grid");
    expect(after.children![0]!.children![0]!.name).toBe("Row 2");
    expect(JSON.stringify(after)).not.toMatch(/rowIndex|rowCount/);
  });

  test("selection stays with the data when rows are recycled", async () => {
    const seam = grid(true);
    const address = await seam.find("grid");
    const handle = address.node.children![1]!.handle;
    await seam.backend.perform({ ...address, handle, action: { type: "press" } }, DEADLINE);
    await seam.perform("grid", { type: "scroll", to: "nextPage" });
    expect(seam.app.node("grid").children.map(({ selected }) => selected)).toEqual([false, false, false]);
    await seam.perform("grid", { type: "scroll", to: "start" });
    expect(seam.app.node("grid").children.map(({ selected }) => selected)).toEqual([false, true, false]);
  });
});
