import type { Outcome } from "../../../core/base/backend-data.js";
import { ActionNotSupportedError, InvalidArgumentError } from "../../../core/base/errors.js";
import { SENT } from "../../outcomes.js";
import * as commctrl from "../ffi/common-controls.js";
import { decodeStruct, encodeStruct, sizeOf, type Struct } from "../ffi/memory.js";
import { type Hwnd, isFormsControl } from "../hwnd.js";
import type { Messenger } from "../messenger.js";
import { withRemoteMemory } from "./remote-memory.js";

/** WM_NOTIFY can't cross processes. This is the message by which a form hands one back to its control. */
const REFLECTED_NOTIFICATION = 0x204e;

/** The forms that a web page's date and time fields take. */
const DATE_AND_TIME =
  /^(?:(?<wYear>\d{4})-(?<wMonth>\d\d)-(?<wDay>\d\d)(?:$|[T ](?=\d)))?(?:(?<wHour>\d\d):(?<wMinute>\d\d)(?::(?<wSecond>\d\d))?)?$/;

type Time = Struct<"SYSTEMTIME">;

/** Sets the parts that the text names, and keeps the rest. Only a Windows Forms app can be told of the change. */
export function setDate(picker: Hwnd, text: string, messenger: Messenger): Outcome {
  if (!isFormsControl(picker)) {
    throw cannotSet();
  }
  const wanted = parse(text);
  const outcome = withRemoteMemory(picker, (memory) => {
    const read = (): Time => {
      messenger.ask(picker, commctrl.DTM_GETSYSTEMTIME, 0, memory.address);
      return decodeStruct("SYSTEMTIME", memory.read(0, sizeOf("SYSTEMTIME")));
    };
    memory.write(encodeStruct("SYSTEMTIME", { ...read(), ...wanted }));
    messenger.ask(picker, commctrl.DTM_SETSYSTEMTIME, commctrl.GDT_VALID, memory.address);
    const st = read();
    if (Object.entries(wanted).some(([part, value]) => st[part as keyof Time] !== value)) {
      return "refused";
    }
    // A control tells its app only of a person's changes.
    const nmhdr = { hwndFrom: picker, idFrom: 0, code: commctrl.DTN_DATETIMECHANGE };
    memory.write(encodeStruct("NMDATETIMECHANGE", { nmhdr, dwFlags: commctrl.GDT_VALID, st }));
    const result = messenger.act(picker, REFLECTED_NOTIFICATION, 0, memory.address);
    if (result !== SENT) {
      memory.abandon();
    }
    return result;
  });
  if (outcome === "refused") {
    throw new InvalidArgumentError(
      "The date doesn't exist, or lies outside the range that the picker allows.",
    );
  }
  if (outcome === undefined) {
    throw cannotSet();
  }
  return outcome;
}

/** Were the date typed instead, its digits would land in parts whose order depends on the language. */
function cannotSet(): ActionNotSupportedError {
  return new ActionNotSupportedError(
    "Only the date picker of a 64-bit Windows Forms app can be filled. Type each part of the date, with ArrowRight between them.",
  );
}

function parse(text: string): Partial<Time> {
  const groups: Record<string, string | undefined> = DATE_AND_TIME.exec(text.trim())?.groups ?? {};
  const parts = Object.entries(groups).filter(([, digits]) => digits !== undefined);
  if (parts.length === 0) {
    throw new InvalidArgumentError(
      "The picker takes a date or a time as 2031-02-03, 14:30 or 2031-02-03T14:30.",
    );
  }
  const time = groups.wHour === undefined ? {} : { wSecond: 0 };
  return { ...time, ...Object.fromEntries(parts.map(([part, digits]) => [part, Number(digits)])) };
}
