import { win32 as path } from "node:path";
import type { AppIdentity } from "../../core/base/backend-data.js";
import * as win from "./ffi/constants.js";
import { advapi32, kernel32, version } from "./ffi/libraries.js";
import { asPointer, decodeString, offsetIn, receivePointer, receiveString } from "./ffi/memory.js";
import { familyOfPath } from "./packages/names.js";
import { PATH_CAPACITY } from "./processes.js";

/** Where installers register the names that the Run dialog accepts. */
const APP_PATHS_KEY = "Software\\Microsoft\\Windows\\CurrentVersion\\App Paths";

const MAX_DESCRIPTIONS = 256;

/** By path, oldest first. Reading one opens the file, and every listing of the apps needs them all. */
const descriptions = new Map<string, string>();

/** The part of a version resource from the named value onwards. */
function versionValue(resource: Buffer, name: string): Buffer | undefined {
  const length = Buffer.alloc(4);
  const address = receivePointer((result) => version.VerQueryValueW(resource, name, result, length));
  const isEmpty = address === undefined || length.readUInt32LE() === 0;
  return isEmpty ? undefined : resource.subarray(offsetIn(resource, address));
}

/** The name that Task Manager shows, or an empty string. */
function readFileDescription(executable: string): string {
  const resource = Buffer.alloc(version.GetFileVersionInfoSizeW(executable, null));
  if (resource.length === 0 || version.GetFileVersionInfoW(executable, 0, resource.length, resource) === 0) {
    return "";
  }
  const translations = versionValue(resource, "\\VarFileInfo\\Translation");
  if (translations === undefined) {
    return "";
  }
  const languageAndCodePage = [translations.readUInt16LE(0), translations.readUInt16LE(2)];
  const table = languageAndCodePage.map((word) => word.toString(16).padStart(4, "0")).join("");
  const description = versionValue(resource, `\\StringFileInfo\\${table}\\FileDescription`);
  return description === undefined ? "" : decodeString(description).trim();
}

function fileDescription(executable: string): string {
  const description = descriptions.get(executable) ?? readFileDescription(executable);
  descriptions.set(executable, description);
  const [oldest] = descriptions.keys();
  if (oldest !== undefined && descriptions.size > MAX_DESCRIPTIONS) {
    descriptions.delete(oldest);
  }
  return description;
}

export function isSamePath(first: string, second: string): boolean {
  return path.relative(first, second) === "";
}

export function isWithin(file: string, folder: string): boolean {
  return file.toLowerCase().startsWith(path.join(folder, path.sep).toLowerCase());
}

export function windowsFolder(): string {
  return process.env.SystemRoot ?? "C:\\Windows";
}

export function isFrameHost(executable: string): boolean {
  return path.basename(executable).toLowerCase() === "applicationframehost.exe";
}

/** The frame host gets no id: it shows other apps, so an approval of it would cover any of them. */
export function identityOf(executable: string): AppIdentity {
  const id = familyOfPath(executable) ?? path.basename(executable).toLowerCase();
  return {
    name: fileDescription(executable) || path.parse(executable).name,
    id: isFrameHost(executable) ? undefined : id,
    path: executable,
  };
}

/** The file's full path, or an empty string. Naming the folders keeps the current one out of the search. */
export function searchPath(file: string): string {
  return receiveString(PATH_CAPACITY, (buffer, capacity) =>
    kernel32.SearchPathW(process.env.PATH ?? "", file, null, capacity, buffer, null),
  );
}

/** The path that is registered for the file name, or an empty string. */
function registeredPath(hive: number, file: string): string {
  const registered = receiveString(PATH_CAPACITY, (buffer) => {
    const size = Buffer.alloc(4);
    size.writeUInt32LE(buffer.length);
    advapi32.RegGetValueW(
      asPointer(hive),
      `${APP_PATHS_KEY}\\${file}`,
      null,
      win.RRF_RT_REG_SZ,
      null,
      buffer,
      size,
    );
  });
  return registered.replaceAll('"', "");
}

/** The executable that a path, or a name such as `notepad`, stands for. */
export function findExecutable(query: string): string | undefined {
  const file = /\.exe$/i.test(query) ? query : `${query}.exe`;
  const candidates = /[\\/]/.test(file)
    ? [path.resolve(file)]
    : [file, registeredPath(win.HKEY_CURRENT_USER, file), registeredPath(win.HKEY_LOCAL_MACHINE, file)];
  return candidates
    .filter((candidate) => candidate !== "")
    .map(searchPath)
    .find((found) => found !== "");
}
