// The global set-up of the tests that start the package's processes or threads. It builds once for all of them.
import { copyFileSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "tsup";

import config from "../../tsup.config.js";

const fromCheckout = (path) => resolve(import.meta.dirname, "../..", path);

/** Modules that tests import although the package doesn't export them. */
const INTERNAL_ENTRIES = { kernel: "src/surfaces/kernel/kernel.ts", targets: "src/core/api/targets.ts" };

const OPTIONS = { ...config, config: false, format: "esm", dts: false, silent: true, clean: false };

/** The host alone, with a driver that records its calls. */
async function buildHost(outDir) {
  const options = { ...OPTIONS, outDir, esbuildOptions: undefined, esbuildPlugins: [] };
  const backend = "src/backends/host/backend.ts";
  const entry = {
    backend,
    "app-worker": "src/backends/host/app-worker.ts",
    host: "src/backends/host/main.ts",
    "host-worker": "src/backends/host/worker.ts",
    "host-watchdog": "src/backends/host/watchdog.ts",
  };
  await build({ ...options, entry });
  await build({ ...options, entry: { backend }, format: "cjs" });
  await build({ ...options, entry: { driver: "test/unit/host/recording-driver.ts" }, splitting: false });
}

export default async function buildPackage(project) {
  const root = mkdtempSync(join(tmpdir(), "axwright-built-"));
  symlinkSync(fromCheckout("node_modules"), join(root, "node_modules"), "junction");
  copyFileSync(fromCheckout("package.json"), join(root, "package.json"));
  await build({
    ...OPTIONS,
    entry: { ...config.entry, ...INTERNAL_ENTRIES },
    outDir: join(root, "dist"),
    // Hundreds of processes start faster without zod's many files. test/package runs the published layout.
    noExternal: ["zod"],
  });
  await buildHost(join(root, "host"));
  project.provide("builtPackage", root);
  return () => rmSync(root, { recursive: true, force: true });
}
