import { PermissionDeniedError } from "../../core/base/errors.js";
import { permissionHolder } from "./ancestors.js";
import * as declared from "./ffi/areas/session.js";
import { createScalar, own } from "./ffi/core-foundation.js";
import { addressOf, bindLibraries, constantAt } from "./ffi/libraries.js";
import { encodePointers } from "./ffi/memory.js";
import { mayListen } from "./person/tap.js";

const { ApplicationServices, CoreFoundation, CoreGraphics } = bindLibraries(declared.FUNCTIONS);

/** The check can be a round trip to another process, and the status is read before nearly every call. */
const GRANT_LIFETIME = 1000;

let screenGrantedAt = -Infinity;

export function mayUseAccessibility(): boolean {
  return ApplicationServices.AXIsProcessTrusted();
}

export function mayRecordScreen(): boolean {
  if (performance.now() - screenGrantedAt < GRANT_LIFETIME) {
    return true;
  }
  const isGranted = CoreGraphics.CGPreflightScreenCaptureAccess();
  screenGrantedAt = isGranted ? performance.now() : -Infinity;
  return isGranted;
}

export function screenRecordingError(): PermissionDeniedError {
  const holder = permissionHolder() ?? "the app that runs this script";
  return new PermissionDeniedError(
    `Turn on ${holder} in System Settings > Privacy & Security > Screen Recording.`,
  );
}

/** Without the permission, ScreenCaptureKit would prompt and the older call would give just the wallpaper. */
export function checkScreenRecording(): void {
  if (!CoreGraphics.CGPreflightScreenCaptureAccess()) {
    throw screenRecordingError();
  }
}

function promptForAccessibility(): void {
  using yes = createScalar(true);
  using options = own(
    CoreFoundation.CFDictionaryCreate(
      null,
      encodePointers([constantAt("ApplicationServices", "kAXTrustedCheckOptionPrompt")]),
      encodePointers([yes.pointer]),
      1,
      addressOf("CoreFoundation", "kCFTypeDictionaryKeyCallBacks"),
      addressOf("CoreFoundation", "kCFTypeDictionaryValueCallBacks"),
    ),
  );
  ApplicationServices.AXIsProcessTrustedWithOptions(options?.pointer ?? null);
}

/** Has macOS prompt for what is missing. It doesn't wait for the person's answer. */
export function requestPermissions(): void {
  if (!mayUseAccessibility()) {
    promptForAccessibility();
  }
  if (!mayRecordScreen()) {
    CoreGraphics.CGRequestScreenCaptureAccess();
  }
  if (!mayListen()) {
    CoreGraphics.CGRequestListenEventAccess();
  }
}
