import { existsSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { AppIdentity } from "../../core/base/backend-data.js";
import { identityOfBundle, identityOfExecutable, pathOfUrl } from "./bundles.js";
import { createString, stringOf } from "./ffi/core-foundation.js";
import type { Pointer } from "./ffi/declarations.js";
import { autoreleasePool } from "./ffi/objc.js";
import { NSWorkspace } from "./processes.js";

/** Links are followed, so that the guard judges the app and not the name that a link gives it. */
function identityAt(path: string): AppIdentity[] {
  if (!existsSync(path)) {
    return [];
  }
  const real = realpathSync.native(path);
  if (statSync(real).isFile()) {
    return [identityOfExecutable(real)];
  }
  const isBundle = /\.app$/i.test(real) || existsSync(join(real, "Contents", "Info.plist"));
  return isBundle ? [identityOfBundle(real)] : [];
}

/** Of several copies of an app, Launch Services gives the one that it would open. */
function registeredPath(query: string): string | undefined {
  using pool = autoreleasePool();
  using text = createString(query);
  const workspace = NSWorkspace["+sharedWorkspace"]() as Pointer;
  return (
    pathOfUrl(NSWorkspace["-URLForApplicationWithBundleIdentifier:"](workspace, text.pointer)) ??
    stringOf(NSWorkspace["-fullPathForApplication:"](workspace, text.pointer))
  );
}

/** By path, bundle id or name. */
export function identifyApp(query: string): AppIdentity[] {
  if (query === "" || query.includes("\0")) {
    return [];
  }
  const path = query.includes("/") ? query : registeredPath(query);
  return path === undefined ? [] : identityAt(path);
}
