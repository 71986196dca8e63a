// Apps as they lie on disk.

import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { AppIdentity } from "../../core/base/backend-data.js";
import { InvalidArgumentError } from "../../core/base/errors.js";
import * as declared from "./ffi/areas/apps.js";
import { createString, entryOf, own, stringOf } from "./ffi/core-foundation.js";
import type { Pointer } from "./ffi/declarations.js";
import { bindLibraries } from "./ffi/libraries.js";

const { CoreFoundation } = bindLibraries(declared.FUNCTIONS);

const EXECUTABLE_IN_BUNDLE = /^(.+\.(?:app|appex|bundle|xpc))\/Contents\/MacOS\/[^/]+$/i;

/** Without the slash that ends a folder's URL. */
export function pathOfUrl(url: Pointer | null): string | undefined {
  const text = stringOf(url);
  try {
    return text === undefined ? undefined : fileURLToPath(text).replace(/(?<=.)\/$/, "");
  } catch {
    // It has another scheme, a host, or an escape that no path can hold.
    return undefined;
  }
}

/** Read afresh each time, whereas a CFBundle would keep what it found before an update. */
function infoOf(bundle: string, key: string): string | undefined {
  using path = createString(bundle);
  using name = createString(key);
  using url = own(
    CoreFoundation.CFURLCreateWithFileSystemPath(null, path.pointer, declared.kCFURLPOSIXPathStyle, true),
  );
  using info = url && own(CoreFoundation.CFBundleCopyInfoDictionaryInDirectory(url.pointer));
  return stringOf(entryOf(info?.pointer ?? null, name.pointer));
}

export function identityOfBundle(path: string): AppIdentity {
  return { name: basename(path, extname(path)), id: infoOf(path, "CFBundleIdentifier"), path };
}

export function bundleAround(executable: string): string | undefined {
  return EXECUTABLE_IN_BUNDLE.exec(executable)?.[1];
}

/** One inside a bundle has the bundle's id, so that the guard knows it by either path. */
export function identityOfExecutable(path: string): AppIdentity {
  const bundle = bundleAround(path);
  const name = basename(path);
  return bundle === undefined
    ? { name, id: name.toLowerCase(), path }
    : { ...identityOfBundle(bundle), path };
}

export function executableOf(bundle: string): string {
  const name = infoOf(bundle, "CFBundleExecutable") ?? basename(bundle, extname(bundle));
  // The guard has judged this bundle, and not whatever a path would lead to.
  if (name.includes("/")) {
    throw new InvalidArgumentError(
      `The CFBundleExecutable of ${bundle} is a path, and must be a file's name.`,
    );
  }
  return join(bundle, "Contents", "MacOS", name);
}
