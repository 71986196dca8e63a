import type { Computer, Platform } from "../../index.js";
import { check, type Check, messageOf } from "./check.js";
import { checkDesktop } from "./desktop-checks.js";
import { checkState } from "./state-checks.js";

export type { Check } from "./check.js";

const OLDEST_NODE = { major: 20, minor: 19 };

export interface Diagnosis {
  status: "ready" | "attention" | "unsupported";
  checks: Check[];
}

/** Finds out whether this machine can run axwright. It touches no app, asks nobody, and reports rather than throws. */
export async function diagnose(computer: Computer): Promise<Diagnosis> {
  const platform = checkPlatform(computer.platform());
  const checks = [
    checkNode(process.versions.node),
    platform,
    ...(platform.ok ? await checkDesktop(computer) : []),
    ...(await checkState(computer)),
    await check("images", encodeImages),
  ];
  if (!platform.ok) {
    return { status: "unsupported", checks };
  }
  return { status: checks.every(({ ok }) => ok) ? "ready" : "attention", checks };
}

export function checkNode(version: string): Check {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  const ok = major > OLDEST_NODE.major || (major === OLDEST_NODE.major && minor >= OLDEST_NODE.minor);
  const advice = ` is too old. Install ${OLDEST_NODE.major}.${OLDEST_NODE.minor} or later.`;
  return { name: "node", ok, detail: `Node ${version}${ok ? "" : advice}` };
}

function checkPlatform(platform: Platform): Check {
  const details = {
    macos: "macOS",
    windows: "Windows",
    linux:
      "axwright drives real apps only on macOS and Windows. Add --virtual to try it on a sample desktop.",
  };
  return { name: "platform", ok: platform !== "linux", detail: details[platform] };
}

async function encodeImages(): Promise<string> {
  try {
    const { default: sharp } = await import("sharp");
    const pixel = sharp(Buffer.alloc(4), { raw: { width: 1, height: 1, channels: 4 } });
    await pixel.clone().png().toBuffer();
    await pixel.clone().jpeg().toBuffer();
    return "PNG and JPEG can be encoded.";
  } catch (cause) {
    const [reason = ""] = messageOf(cause).split("\n");
    throw new Error(
      `Screenshots can't be encoded (${reason}). Reinstall axwright on this machine, with optional dependencies.`,
      { cause },
    );
  }
}
