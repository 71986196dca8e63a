// Makes CGEvents and posts them. macOS acknowledges none.

import { BackendFailedError } from "../../../core/base/errors.js";
import { type Point, rebase, SCREEN_ORIGIN } from "../../../core/base/geometry.js";
import { INPUT_TAG } from "../../input-tag.js";
import * as cg from "../ffi/areas/events.js";
import { Owned } from "../ffi/core-foundation.js";
import type { Pointer } from "../ffi/declarations.js";
import { bindLibraries } from "../ffi/libraries.js";
import * as unlisted from "../ffi/unlisted/events.js";
import { linkAddressedEvent, linkGlobalEvent } from "./pointer-history.js";
import type { EventRecord } from "./records.js";

const { CoreGraphics } = bindLibraries(cg.FUNCTIONS);
const { CoreGraphics: PrivateGraphics, SkyLight } = bindLibraries(unlisted.FUNCTIONS);

const PERMIT_ALL_EVENTS =
  cg.kCGEventFilterMaskPermitLocalMouseEvents |
  cg.kCGEventFilterMaskPermitLocalKeyboardEvents |
  cg.kCGEventFilterMaskPermitSystemDefinedEvents;

const WHEEL_AXES = 2;

export interface Address {
  pid: number;
  window: { number: number; origin: Point } | undefined;
  isChromium: boolean;
}

function required(pointer: Pointer | null): Owned {
  if (pointer === null) {
    throw new BackendFailedError(
      "macOS refused to make an input event, as it does outside a graphical session.",
    );
  }
  return new Owned(pointer);
}

/** By default macOS holds back the person's own input after each posted event, and while a posted button is down. */
function createSource(state: number): Owned {
  const source = required(CoreGraphics.CGEventSourceCreate(state));
  CoreGraphics.CGEventSourceSetLocalEventsSuppressionInterval(source.pointer, 0);
  CoreGraphics.CGEventSourceSetLocalEventsFilterDuringSuppressionState(
    source.pointer,
    PERMIT_ALL_EVENTS,
    cg.kCGEventSuppressionStateRemoteMouseDrag,
  );
  return source;
}

function createBareEvent(record: EventRecord, source: Pointer): Pointer | null {
  switch (record.kind) {
    case "key":
      return CoreGraphics.CGEventCreateKeyboardEvent(source, record.code, record.isDown);
    case "pointer":
      return CoreGraphics.CGEventCreateMouseEvent(source, record.type, record.point, record.button);
    case "wheel":
      return CoreGraphics.CGEventCreateScrollWheelEvent2(
        source,
        cg.kCGScrollEventUnitPixel,
        WHEEL_AXES,
        record.up,
        record.left,
        0,
      );
  }
}

function describe(event: Pointer, record: EventRecord): void {
  // Also when there are none, or the modifiers that the person holds would apply.
  CoreGraphics.CGEventSetFlags(event, record.flags);
  CoreGraphics.CGEventSetIntegerValueField(event, cg.kCGEventSourceUserData, INPUT_TAG);
  if (record.kind === "wheel") {
    CoreGraphics.CGEventSetLocation(event, record.point);
  } else if (record.kind === "pointer") {
    CoreGraphics.CGEventSetIntegerValueField(event, cg.kCGMouseEventClickState, record.clickCount);
    CoreGraphics.CGEventSetIntegerValueField(event, cg.kCGMouseEventButtonNumber, record.button);
  } else if (record.isModifier) {
    CoreGraphics.CGEventSetType(event, cg.kCGEventFlagsChanged);
  } else if (record.text !== undefined) {
    CoreGraphics.CGEventKeyboardSetUnicodeString(
      event,
      record.text.length,
      Buffer.from(record.text, "utf16le"),
    );
  }
}

export function addressToWindow(event: Pointer, windowNumber: number): void {
  CoreGraphics.CGEventSetIntegerValueField(event, unlisted.WINDOW_NUMBER_FIELD, windowNumber);
  CoreGraphics.CGEventSetIntegerValueField(event, unlisted.WINDOW_ROUTING_FIELD, 1);
}

/** The window server does this for a real event. An addressed one passes it by. */
function aimAtWindow(event: Pointer, point: Point, { number, origin }: NonNullable<Address["window"]>): void {
  addressToWindow(event, number);
  CoreGraphics.CGEventSetIntegerValueField(event, cg.kCGMouseEventWindowUnderMousePointer, number);
  CoreGraphics.CGEventSetIntegerValueField(
    event,
    cg.kCGMouseEventWindowUnderMousePointerThatCanHandleThisEvent,
    number,
  );
  PrivateGraphics.CGEventSetWindowLocation(event, rebase(point, SCREEN_ORIGIN, origin));
}

export function canAddressPointer(): boolean {
  return PrivateGraphics.CGEventSetWindowLocation.isAvailable();
}

/** Posts through the system's queue, as a keyboard and a mouse would. */
export function postGlobally(record: EventRecord): void {
  using source = createSource(cg.kCGEventSourceStateHIDSystemState);
  using event = required(createBareEvent(record, source.pointer));
  describe(event.pointer, record);
  if (record.kind === "pointer") {
    linkGlobalEvent(event.pointer, record);
  } else if (record.kind === "key" && !record.isDown) {
    // The system keeps the last event's flags, so a key's own Fn or Shift would stay set.
    CoreGraphics.CGEventSetFlags(event.pointer, record.heldFlags);
  }
  CoreGraphics.CGEventPost(cg.kCGHIDEventTap, event.pointer);
}

export function postToApp(record: EventRecord, { pid, window, isChromium }: Address): void {
  using source = createSource(cg.kCGEventSourceStatePrivate);
  using event = required(createBareEvent(record, source.pointer));
  describe(event.pointer, record);
  CoreGraphics.CGEventSetIntegerValueField(event.pointer, cg.kCGEventTargetUnixProcessID, pid);
  if (record.kind === "pointer") {
    linkAddressedEvent(event.pointer, record);
  }
  if (record.kind !== "key" && window !== undefined) {
    aimAtWindow(event.pointer, record.point, window);
  }
  if (isChromium && isClick(record)) {
    CoreGraphics.CGEventSetIntegerValueField(event.pointer, cg.kCGMouseEventSubtype, cg.NSEventSubtypeTouch);
  }
  // Chromium is reported to drop pointer events that come by the public route.
  if (isChromium && record.kind !== "key" && SkyLight.SLEventPostToPid.isAvailable()) {
    SkyLight.SLEventPostToPid(pid, event.pointer);
  } else {
    CoreGraphics.CGEventPostToPid(pid, event.pointer);
  }
}

function isClick(record: EventRecord): boolean {
  return (
    record.kind === "pointer" && [cg.kCGEventLeftMouseDown, cg.kCGEventLeftMouseUp].includes(record.type)
  );
}
