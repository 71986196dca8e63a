import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { nativeType } from "../../../src/backends/windows/ffi/memory.js";
import { STRUCTS } from "../../../src/backends/windows/ffi/structs.js";
import { CONSTANTS, FUNCTIONS, NOT_IN_EXTRACT, NOT_IN_HEADERS } from "./declared.js";

const COMPILER = "x86_64-w64-mingw32-gcc-posix";
const HEADERS = [
  "windows.h",
  "commctrl.h",
  "dlgs.h",
  "dwmapi.h",
  "oleacc.h",
  "shellapi.h",
  "shellscalingapi.h",
  "shlobj.h",
  "tlhelp32.h",
  "userenv.h",
  "stddef.h",
];

const isInHeaders = (name) => !NOT_IN_HEADERS.test(name);

/** What the compiler has to say against the conditions. */
function complaintsAbout(conditions: string[]): string {
  const source = [
    ...HEADERS.map((header) => `#include <${header}>`),
    ...conditions.map((condition) => `_Static_assert(${condition}, "${condition}");`),
  ];
  const options = ["-fsyntax-only", "-D_WIN32_WINNT=0x0A00", "-x", "c", "-"];
  const { error, stderr } = spawnSync(COMPILER, options, { input: source.join("\n"), encoding: "utf8" });
  if (error !== undefined) {
    throw error;
  }
  return stderr;
}

function layoutConditions(name: string): string[] {
  const type = nativeType(name);
  const members = Object.values(type.members ?? {}).flatMap((member) => {
    // The union in INPUT has no name in C.
    const field = member.name === "event" ? "mi" : member.name;
    return [
      `offsetof(${name}, ${field}) == ${member.offset}`,
      `sizeof(((${name} *)0)->${field}) == ${member.type.size}`,
    ];
  });
  return [`sizeof(${name}) == ${type.size}`, ...members];
}

const C_TYPES = { i32: "int", ptr: "void *" };

/** The compiler objects to the wrong number of arguments, and to a pointer in the place of a number or the reverse. */
function callCondition([name, , [returns, args]]): string {
  const values = args.map((type) => `(${C_TYPES[type]})1`).join(", ");
  return `__builtin_types_compatible_p(__typeof__(${name}(${values})), ${C_TYPES[returns]})`;
}

const mayBeSkipped = !process.env.CI && spawnSync(COMPILER, ["--version"]).status !== 0;

describe.skipIf(mayBeSkipped)(`against MinGW's headers (outside CI, skipped without ${COMPILER})`, () => {
  test("every constant has the headers' value", () => {
    const entries = CONSTANTS.filter(([name, value]) => isInHeaders(name) && typeof value === "number");
    // We hold failure codes unsigned, and C holds them signed.
    const conditions = entries.map(
      ([name, value]) => `(${value > 0 ? "DWORD" : "INT_PTR"})(INT_PTR)(${name}) == ${value}LL`,
    );
    expect(complaintsAbout(conditions)).toBe("");
  });

  test("every struct has the headers' layout", () => {
    expect(complaintsAbout(Object.keys(STRUCTS).filter(isInHeaders).flatMap(layoutConditions))).toBe("");
  });

  test("every function that the extract lacks has the headers' signature", () => {
    const lacking = FUNCTIONS.filter(([, dll]) => NOT_IN_EXTRACT.includes(dll));
    expect(complaintsAbout(lacking.map(callCondition))).toBe("");
    expect(
      complaintsAbout([callCondition(["DestroyEnvironmentBlock", "userenv", ["i32", ["i32"]]])]),
    ).not.toBe("");
  });

  test("a wrong value would be noticed", () => {
    expect(complaintsAbout(["(INT_PTR)(WM_CLOSE) == 0LL"])).toContain("static assertion failed");
  });
});
