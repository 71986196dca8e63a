import type { Platform } from "../../core/base/backend-data.js";
import { BackendFailedError } from "../../core/base/errors.js";
import { escapeUnprintable } from "../../core/base/text.js";
import { errorOf, greeting, PROTOCOL_VERSION, versions } from "./protocol.js";

/** Reads what follows the mark in the far side's first line. It throws unless the two sides can work together. */
export function platformOfGreeting(json: string, ownVersion: () => string): Platform {
  const far = versions.parse(JSON.parse(json));
  if (far.protocol !== PROTOCOL_VERSION) {
    throw new BackendFailedError(
      `This is axwright ${ownVersion()} with remote protocol ${PROTOCOL_VERSION}, and the driven machine has ` +
        `axwright ${escapeUnprintable(far.version)} with remote protocol ${far.protocol}. ` +
        "Install the same release on both, and start `axwright host --serve` again.",
    );
  }
  const answer = greeting.parse(far);
  if ("failure" in answer) {
    throw errorOf({ ...answer.failure, message: `On the driven machine: ${answer.failure.message}` });
  }
  return answer.platform;
}
