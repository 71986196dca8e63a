// Controls that hold a number within a range: trackbars, progress bars and up-down controls.

import type { Outcome } from "../../../core/base/backend-data.js";
import { InvalidArgumentError } from "../../../core/base/errors.js";
import type { Rect } from "../../../core/base/geometry.js";
import { SENT } from "../../outcomes.js";
import * as commctrl from "../ffi/common-controls.js";
import * as win from "../ffi/constants.js";
import { classOf, clientAreaOf, hasStyle, type Hwnd, styleOf } from "../hwnd.js";
import type { Messenger } from "../messenger.js";
import { describeEdit } from "./edit.js";
import type { NodeFields, Reading } from "./elements.js";
import { controlKind } from "./kinds.js";

export function describeTrackbar(trackbar: Hwnd, messenger: Messenger): NodeFields {
  return { role: "slider", value: String(messenger.ask(trackbar, commctrl.TBM_GETPOS)) };
}

export function moveTrackbar(trackbar: Hwnd, value: string, messenger: Messenger): Outcome {
  const lowest = messenger.ask(trackbar, commctrl.TBM_GETRANGEMIN);
  const highest = messenger.ask(trackbar, commctrl.TBM_GETRANGEMAX);
  const position = Number(value);
  if (!/^-?\d+$/.test(value.trim()) || position < lowest || position > highest) {
    throw new InvalidArgumentError(`The slider takes a whole number from ${lowest} to ${highest}.`);
  }
  const redraws = 1;
  const outcome = messenger.act(trackbar, commctrl.TBM_SETPOS, redraws, position);
  // A control tells its app only of a person's changes. This is what it says during a drag, and after it.
  if (outcome === SENT) {
    const message = hasStyle(trackbar, commctrl.TBS_VERT) ? win.WM_VSCROLL : win.WM_HSCROLL;
    messenger.tellParent(trackbar, message, commctrl.TB_THUMBTRACK, position);
    messenger.tellParent(trackbar, message, commctrl.TB_THUMBPOSITION, position);
    messenger.tellParent(trackbar, message, commctrl.TB_ENDTRACK, 0);
  }
  return outcome;
}

/** The value is a percentage, as UI Automation reports it. */
export function describeProgressBar(bar: Hwnd, messenger: Messenger): NodeFields {
  if (hasStyle(bar, commctrl.PBS_MARQUEE)) {
    return { role: "progressbar" };
  }
  const lowest = messenger.ask(bar, commctrl.PBM_GETRANGE, 1);
  const span = messenger.ask(bar, commctrl.PBM_GETRANGE, 0) - lowest;
  const done = messenger.ask(bar, commctrl.PBM_GETPOS) - lowest;
  return { role: "progressbar", value: span === 0 ? undefined : String(Math.round((100 * done) / span)) };
}

/** The control that an up-down control is attached to. */
export function buddyOf(upDown: Hwnd, messenger: Messenger): Hwnd | undefined {
  const buddy = BigInt(messenger.ask(upDown, commctrl.UDM_GETBUDDY) >>> 0);
  return buddy === 0n ? undefined : buddy;
}

/** UDM_SETPOS32 wouldn't tell the app, so a number is entered in this field, as a person would enter it. */
export function fieldOfUpDown(upDown: Hwnd, messenger: Messenger): Hwnd | undefined {
  const buddy = buddyOf(upDown, messenger);
  return buddy !== undefined && controlKind(classOf(buddy), styleOf(buddy)) === "edit" ? buddy : undefined;
}

function arrowsOf(upDown: Hwnd): [name: string, bounds: Rect][] {
  const area = clientAreaOf(upDown);
  const width = Math.floor(area.width / 2);
  const height = Math.floor(area.height / 2);
  return hasStyle(upDown, commctrl.UDS_HORZ)
    ? [
        ["Left", { ...area, width }],
        ["Right", { ...area, x: area.x + width, width }],
      ]
    : [
        ["Up", { ...area, height }],
        ["Down", { ...area, y: area.y + height, height }],
      ];
}

export function describeUpDown(upDown: Hwnd, reading: Reading): NodeFields {
  const { messenger } = reading;
  const field = fieldOfUpDown(upDown, messenger);
  const content =
    field === undefined
      ? { value: String(messenger.ask(upDown, commctrl.UDM_GETPOS32)), readonly: true }
      : describeEdit(field, messenger);
  const children = arrowsOf(upDown)
    .slice(0, reading.allowance(2))
    .map(([name, bounds], index) =>
      reading.node({ part: "piece", control: upDown, index }, { role: "button", name, bounds }),
    );
  return { ...content, role: "spinbutton", children };
}
