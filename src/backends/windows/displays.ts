import type { DisplayInfo } from "../../core/base/backend-data.js";
import type { Rect } from "../../core/base/geometry.js";
import { screenUser32, shcore } from "./capture/libraries.js";
import * as screen from "./ffi/areas/screen.js";
import type { Pointer } from "./ffi/declarations.js";
import { decodeString, decodeStruct, encodeStruct, sizeOf, type Struct } from "./ffi/memory.js";
import type { Hwnd } from "./hwnd.js";

function asRect({ left, top, right, bottom }: Struct<"RECT">): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function scaleOf(monitor: Pointer | null): number {
  const dotsPerInch = Buffer.alloc(4);
  const status = shcore.GetDpiForMonitor(monitor, screen.MDT_EFFECTIVE_DPI, dotsPerInch, Buffer.alloc(4));
  return status < 0 ? 1 : dotsPerInch.readUInt32LE() / screen.USER_DEFAULT_SCREEN_DPI;
}

/** The scale of the display that shows most of the window. */
export function scaleAround(window: Hwnd): number {
  return scaleOf(screenUser32.MonitorFromWindow(window, screen.MONITOR_DEFAULTTONEAREST));
}

/** Nothing if the monitor has just been unplugged. */
function describeDisplay(monitor: Pointer): DisplayInfo | undefined {
  const memory = encodeStruct("MONITORINFOEXW", { cbSize: sizeOf("MONITORINFOEXW") });
  if (screenUser32.GetMonitorInfoW(monitor, memory) === 0) {
    return undefined;
  }
  const { rcMonitor, rcWork, dwFlags, szDevice } = decodeStruct("MONITORINFOEXW", memory);
  return {
    // Unlike the handle, the device's name outlasts a change of resolution.
    id: decodeString(Buffer.from(Uint16Array.from(szDevice).buffer)),
    bounds: asRect(rcMonitor),
    workArea: asRect(rcWork),
    scale: scaleOf(monitor),
    main: (dwFlags & screen.MONITORINFOF_PRIMARY) !== 0,
  };
}

export function listDisplays(): DisplayInfo[] {
  const monitors: Pointer[] = [];
  screenUser32.EnumDisplayMonitors(null, null, (monitor: Pointer) => monitors.push(monitor), 0);
  return monitors.flatMap((monitor) => describeDisplay(monitor) ?? []);
}
