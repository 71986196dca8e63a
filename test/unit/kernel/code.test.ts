import { describe, expect, test } from "vitest";

import { openKernel } from "./setup.js";

const openBare = () => openKernel([], { attach: false });

describe("bindings", () => {
  test("persist, and any kind of declaration may replace any other", async () => {
    const { js, resultOf } = await openBare();
    const declarations = ["const x = 1", "let x = 2", "var x = 3", "function x() {}", "class x {}", "let x"];
    const seen = [];
    for (const declaration of [...declarations, ...declarations.toReversed()]) {
      await resultOf(declaration);
      seen.push((await js("x")).printed);
    }
    const printed = ["1", "2", "3", "[Function: x]", "[class x]", undefined];
    expect(seen).toEqual([...printed, ...printed.toReversed()]);
    expect(await resultOf(`"x" in globalThis`)).toBe(false);
  });

  test("come from patterns and nested vars, but not from blocks and functions", async () => {
    const { resultOf } = await openBare();
    await resultOf(`
      const { a, b: [c = 3, , ...d], ...e } = await { a: 1, b: [undefined, 0, 4], f: 5 }
      for (var i = 0; i < 2; i++) { let inner = 1 }
      (() => { var local = 1 })()
    `);
    expect(await resultOf("[a, c, d, e, i, typeof inner, typeof local]")).toEqual([
      1,
      3,
      [4],
      { f: 5 },
      2,
      "undefined",
      "undefined",
    ]);
  });

  test("of functions are hoisted, and their callers see a later version", async () => {
    const { resultOf } = await openBare();
    expect(
      await resultOf(
        "const first = outer(); function outer() { return inner() } function inner() { return 1 } first",
      ),
    ).toBe(1);
    expect(await resultOf("function inner() { return 2 };(outer()); // done")).toBe(2);
  });

  test("are untouched by a syntax error, which gives its place", async () => {
    const { js, resultOf } = await openBare();
    await resultOf("let x = 1");
    expect((await js("x = 2;\nlet y = ;")).error).toEqual({
      code: "scriptError",
      message: "SyntaxError: Unexpected token (line 2, column 9)",
    });
    expect(await resultOf("x")).toBe(1);
  });

  test("are gone after a reset, which the next call says", async () => {
    const { js, kernel } = await openBare();
    expect((await js("let x = 1")).fresh).toBe(true);
    expect((await js("x")).fresh).toBe(false);
    await kernel.reset();
    expect(await js("typeof x")).toMatchObject({ fresh: true, result: "undefined" });
  });
});

describe("output", () => {
  test("survives a failure, which gives its line", async () => {
    const { js } = await openBare();
    expect(
      await js(`console.log("a", { b: 1 }); console.error("c");\nprocess.stdout.write("d\\n");\nnull.x`),
    ).toMatchObject({
      console: ["a { b: 1 }", "c", "d"],
      error: { code: "scriptError", message: expect.stringMatching(/^TypeError: .* \(line 3\)$/) },
    });
  });

  test("tells of failures that nobody catches", async () => {
    const { js } = await openKernel();
    const outcome = await js(`
      setTimeout(() => { throw new Error("timer") });
      await sleep(20);
      computer.on("notify", () => { throw new Error("listener") });
      await computer.notify("now");
      Promise.reject(new Error("promise"));
      "alive"
    `);
    expect(outcome.result).toBe("alive");
    expect(outcome.console).toEqual(
      ["timer", "listener", "promise"].map((name) => `Uncaught Error: ${name}`),
    );
  });

  test("has a form of any result that JSON can hold", async () => {
    const { resultOf } = await openKernel();
    const result = await resultOf(`
      const twice = { n: 1n };
      const all = { twice: [twice, twice], map: new Map([[1, /a/]]), bytes: Buffer.alloc(3), at: new Date(0), window, body };
      all.self = all;
    `);
    expect(result).toEqual({
      twice: [{ n: "1" }, { n: "1" }],
      map: [[1, "/a/"]],
      bytes: "[3 bytes]",
      at: "1970-01-01T00:00:00.000Z",
      window: "[Window]",
      body: expect.stringMatching(/^\[Locator .*getByTestId/),
      self: "[Circular]",
    });
  });

  test("is cut at its limits, and says so", async () => {
    const { js } = await openBare();
    const many = await js(`for (let i = 0; i < 5000; i++) console.log(i); "x".repeat(200_007)`);
    expect(many.console).toHaveLength(1001);
    expect(many.console.at(-1)).toContain("[cut");
    expect(many.result).toBe(`${"x".repeat(200_000)}\n[cut: 7 more characters]`);
    const long = await js(`console.log("y".repeat(1e6)); Array(1e6).fill(1)`);
    expect(long.console.join("").length).toBeLessThan(101_000);
    expect(long.result).toMatch(/\[cut: \d+ more characters]$/);
  });
});

test("code that is too long, or wants too long, is refused", async () => {
  const { js } = await openBare();
  const outcomes = [
    await js(" ".repeat(200_001)),
    await js("1", { timeout: 300_001 }),
    await js("1", { timeout: 0 }),
  ];
  expect(outcomes.map(({ error }) => error.code)).toEqual(Array(3).fill("invalidArgument"));
});

test("import() starts from the caller's folder, and an import statement is explained", async () => {
  const { js, resultOf, write } = await openBare();
  write("list.mjs", `export const item = "oat milk";`);
  expect(await resultOf(`import("./list.mjs").then(({ item }) => item)`)).toBe("oat milk");
  expect(await resultOf(`const { sep } = await import("node:path/posix"); sep`)).toBe("/");
  expect(await resultOf(`(await import("axwright")).expect === expect`)).toBe(true);
  expect((await js(`import fs from "node:fs"`)).error.message).toContain("await import(");
});

describe("a flow", () => {
  test("drives the session's computer from a folder without node_modules", async () => {
    const { flow, write, notes } = await openKernel();
    const path = write(
      "fill.mjs",
      `import { connect, errors, expect, secret, untrusted } from "axwright";
       const connected = await connect();
       await connected.apps();
       export default async ({ item }, tools) => {
         const body = (await tools.computer.app("Notes")).getByRole("textbox");
         await body.fill(item);
         await expect(body).toHaveValue(item);
         return [connected === computer, tools.expect === expect, errors === computer.errors, typeof secret, typeof untrusted];
       };`,
    );
    expect(await flow(path, { item: "oat milk" })).toMatchObject({
      result: [true, true, true, "function", "function"],
    });
    expect(notes.node("body").value).toBe("oat milk");
  });

  test("is read again each time, and leaves the bindings alone", async () => {
    const { flow, write, js } = await openKernel();
    expect((await flow(write("a.mjs", "export default () => typeof save"))).result).toBe("undefined");
    expect((await flow(write("a.mjs", "export default () => process.exit(3)"))).error.code).toBe(
      "kernelReset",
    );
    expect(await js("typeof save")).toMatchObject({ result: "object", fresh: false });
  });

  test("says what is wrong with its file", async () => {
    const { flow, write, cwd } = await openBare();
    const messageOf = async (path) => (await flow(path)).error.message;
    expect(await messageOf(`${cwd}/missing.mjs`)).toContain("There is no flow file");
    expect(await messageOf(write("none.mjs", "export const a = 1"))).toContain("default export");
    expect(await messageOf(write("broken.mjs", "\nexport default (;"))).toContain("(line 2, column 17)");
    expect(await messageOf(write("throws.mjs", "export default () => {\n throw new Error('no') }"))).toBe(
      "Error: no (line 2)",
    );
  });

  test("ends at its timeout, also in a loop", async () => {
    const { flow, write } = await openBare();
    const path = write("loop.mjs", "export default () => { for (;;); }");
    expect((await flow(path, {}, { timeout: 300 })).error.code).toBe("timeout");
  });
});
