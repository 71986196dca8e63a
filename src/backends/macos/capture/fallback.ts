// ScreenCaptureKit may never answer while another process uses it. This is for the main thread.

import type { Bitmap } from "../../../core/base/backend-data.js";
import { canComposeWindows } from "./window-list.js";

/** How long one of its answers is waited for, where there is another way. */
export const PATIENCE = 2000;

export class StalledError extends Error {}

let isStalled = false;
let wasDeclined = false;

/** Also for an answer that comes late, since it shows that ScreenCaptureKit works again. */
export function noteAnswer(isRefusal: boolean): void {
  isStalled = false;
  wasDeclined ||= isRefusal;
}

/** The older call must not get round a person's refusal. */
export function mayFallBack(): boolean {
  return !wasDeclined && canComposeWindows();
}

/** Only silence leads to `compose`. An error ends the call. */
export async function withFallback<Result extends Bitmap | undefined>(
  capture: () => Promise<Result>,
  compose: () => Bitmap,
): Promise<Result | Bitmap> {
  if (!isStalled || !mayFallBack()) {
    try {
      return await capture();
    } catch (error) {
      if (!(error instanceof StalledError)) {
        throw error;
      }
      isStalled = true;
    }
  }
  return compose();
}
