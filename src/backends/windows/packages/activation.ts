import { setTimeout as sleep } from "node:timers/promises";
import { BackendFailedError, TimeoutError } from "../../../core/base/errors.js";
import * as packages from "../ffi/areas/packages.js";
import { ComError, type ComObject, createInstance, hasFailed } from "../ffi/com.js";
import { stayInApartment } from "./shell-objects.js";

const { IApplicationActivationManager } = packages.INTERFACES;

const { ACTIVATION_REFUSALS } = packages;

const REFUSAL_REASONS = new Map<number, string>([
  [
    ACTIVATION_REFUSALS.E_ELEVATED_ACTIVATION_NOT_SUPPORTED,
    "from an elevated process. Run the script without administrator rights",
  ],
  [ACTIVATION_REFUSALS.E_UAC_DISABLED, "while User Account Control is off. Turn it on"],
  [ACTIVATION_REFUSALS.E_FULL_ADMIN_NOT_SUPPORTED, "for the built-in Administrator. Use another account"],
]);

/** Kept for good, because it serves the arguments of a launch to the app after the call has returned. */
let manager: ComObject<typeof IApplicationActivationManager> | undefined;

/** A manager in a process of its own outlives the host. One in this process will do where there is no other. */
function createManager(): ComObject<typeof IApplicationActivationManager> {
  const classId = packages.CLSID_ApplicationActivationManager;
  try {
    return createInstance(classId, IApplicationActivationManager, packages.CLSCTX_LOCAL_SERVER);
  } catch (error) {
    if (error instanceof ComError) {
      return createInstance(classId, IApplicationActivationManager);
    }
    throw error;
  }
}

function activationManager(): ComObject<typeof IApplicationActivationManager> {
  stayInApartment();
  try {
    manager ??= createManager();
    return manager;
  } catch (error) {
    throw error instanceof ComError
      ? new BackendFailedError(`This system can't start packaged apps: ${error.message}`)
      : error;
  }
}

/** Starts a packaged app, or wakes it if it runs, and gives the pid that Windows names for it. */
export async function activatePackagedApp(modelId: string, milliseconds: number): Promise<number> {
  const pid = Buffer.alloc(4);
  const hresult = await Promise.race([
    activationManager().attemptElsewhere("ActivateApplication", modelId, null, packages.AO_NOERRORUI, pid),
    sleep(milliseconds, undefined, { ref: false }),
  ]);
  const reason = hresult === undefined ? undefined : REFUSAL_REASONS.get(hresult);
  if (reason !== undefined) {
    throw new BackendFailedError(`Windows doesn't start ${modelId} ${reason}.`, { delivery: "notSent" });
  }
  // Windows waits for the app to answer, so the app may have started in both cases.
  if (hresult === undefined) {
    throw new TimeoutError(`Windows is still starting ${modelId}.`, { delivery: "unknown" });
  }
  if (hasFailed(hresult)) {
    throw new BackendFailedError(`Windows could not start ${modelId} (error 0x${hresult.toString(16)}).`, {
      delivery: "unknown",
    });
  }
  return pid.readUInt32LE();
}
