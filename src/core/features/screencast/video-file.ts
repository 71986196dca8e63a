import { randomUUID } from "node:crypto";
import { type FileHandle, mkdir, open, realpath, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";

import { FILE_MODE } from "../../state/folder.js";

/**
 * Puts an owner-only file with this beginning at `path`, and leaves it open for the rest. What was there goes only once
 * the beginning is written, and whoever still has it open sees nothing of the new one.
 */
export async function createVideoFile(path: string, beginning: Buffer): Promise<FileHandle> {
  await mkdir(dirname(path), { recursive: true });
  // A link is kept, and what it points to is replaced.
  const destination = await realpath(path).catch(() => path);
  const temporary = join(dirname(destination), `.axwright-${randomUUID()}`);
  const file = await open(temporary, "wx", FILE_MODE);
  try {
    await file.appendFile(beginning);
    await rename(temporary, destination);
    return file;
  } catch (error) {
    await file.close();
    await rm(temporary, { force: true });
    throw error;
  }
}
