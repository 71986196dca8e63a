import { BackendFailedError } from "../../core/base/errors.js";
import * as packages from "./ffi/areas/packages.js";
import * as win from "./ffi/constants.js";
import type { Pointer } from "./ffi/declarations.js";
import { advapi32, bindLibraries, kernel32 } from "./ffi/libraries.js";
import { receivePointer } from "./ffi/memory.js";
import { own } from "./processes.js";

const { userenv } = bindLibraries(packages.FUNCTIONS);

export interface Environment extends Disposable {
  /** In UTF-16, as CreateProcess takes it. */
  readonly block: Pointer;
}

/** The variables that the person's own apps start with. This process has the script's, with any secrets among them. */
export function userEnvironment(): Environment {
  const access = win.TOKEN_QUERY | packages.TOKEN_DUPLICATE;
  const handle = receivePointer((result) =>
    advapi32.OpenProcessToken(kernel32.GetCurrentProcess(), access, result),
  );
  using token = handle === undefined ? undefined : own(handle);
  const inherits = 0;
  const block =
    token && receivePointer((result) => userenv.CreateEnvironmentBlock(result, token.handle, inherits));
  if (block === undefined) {
    throw new BackendFailedError(
      `Windows could not give the user's environment (error ${kernel32.GetLastError()}), so no app was started.`,
    );
  }
  return { block, [Symbol.dispose]: () => void userenv.DestroyEnvironmentBlock(block) };
}
