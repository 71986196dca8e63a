// What a self-test tells. Every value is a number or one of a few fixed words, so that nothing private can be in it.
import { release } from "node:os";

import { errors, type Platform } from "../../index.js";
import { packageVersion } from "../../version.js";

/** Why a step can't be run. `dependency` means that a step which it builds on didn't pass. */
type SkipReason = "dependency" | "cancelled" | "sharedInstance" | "clipboardInUse" | "otherLanguage";

export type StepName =
  | "launch"
  | "windows"
  | "snapshot"
  | "fill"
  | "menus"
  | "keys"
  | "pointer"
  | "events"
  | "windowState"
  | "screenshot"
  | "clipboard"
  | "saving"
  | "filePanel"
  | "quit";

export interface SelfTestStep {
  name: StepName;
  outcome: "passed" | "failed" | "skipped";
  milliseconds: number;
  /** Why it failed or was skipped. `wrongResult` is a call that succeeded without its effect. */
  code?: errors.ErrorCode | SkipReason | "wrongResult" | "unexpected";
}

export interface SelfTestReport {
  version: 1;
  /** No step failed, and the test wasn't cancelled. */
  ok: boolean;
  /** The desktop that was driven, which for a virtual one need not be that of `os`. */
  platform: Platform;
  versions: { axwright: string; node: string; os: string };
  steps: SelfTestStep[];
}

/** Ends a step with a verdict of the self-test's own. */
export class Verdict extends Error {
  constructor(readonly code: SkipReason | "wrongResult") {
    super(code);
  }
}

export function verify(holds: boolean): void {
  if (!holds) {
    throw new Verdict("wrongResult");
  }
}

/** An error's message may hold titles, paths and screen text, so only its code is kept. */
export function outcomeOf(error: unknown): Pick<SelfTestStep, "outcome" | "code"> {
  if (error instanceof Verdict) {
    return { outcome: error.code === "wrongResult" ? "failed" : "skipped", code: error.code };
  }
  return { outcome: "failed", code: error instanceof errors.AxwrightError ? error.code : "unexpected" };
}

export function reportOf(platform: Platform, steps: SelfTestStep[]): SelfTestReport {
  // What follows the numbers of a kernel's release is free text.
  const [kernel = ""] = /^[\d.]*/.exec(release()) ?? [];
  return {
    version: 1,
    ok: steps.every(({ outcome, code }) => outcome !== "failed" && code !== "cancelled"),
    platform,
    versions: {
      axwright: packageVersion(),
      node: process.versions.node,
      os: `${process.platform} ${kernel} ${process.arch}`,
    },
    steps,
  };
}
