import { builtFile, hostBackend, type HostSpawn } from "./backends/host/backend.js";
import { linuxBackend } from "./backends/linux/backend.js";
import type { Backend } from "./core/base/backend.js";

/** A new backend for this machine's own desktop. */
export function nativeBackend(platform = process.platform, spawn?: HostSpawn): Backend {
  switch (platform) {
    case "win32":
      return hostBackend({
        platform: "windows",
        driver: builtFile("windows-driver"),
        cursor: builtFile("windows-cursor"),
        spawn,
      });
    case "darwin":
      return hostBackend({
        platform: "macos",
        driver: builtFile("macos-driver"),
        cursor: builtFile("macos-cursor"),
        spawn,
      });
    default:
      return linuxBackend();
  }
}
