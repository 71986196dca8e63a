// What build-package.ts has built. Test files share it, so they must not change it.
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, inject } from "vitest";

export const BUILT_PACKAGE = inject("builtPackage");

export function builtEntry(name) {
  return join(BUILT_PACKAGE, "dist", `${name}.js`);
}

/** Gives the folder of a copy that the tests of one file may change. */
export function useCopyOfPackage() {
  const root = mkdtempSync(join(tmpdir(), "axwright-copy-"));
  beforeAll(() => {
    for (const name of ["dist", "package.json"]) {
      cpSync(join(BUILT_PACKAGE, name), join(root, name), { recursive: true });
    }
    symlinkSync(join(BUILT_PACKAGE, "node_modules"), join(root, "node_modules"), "junction");
  });
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return root;
}
