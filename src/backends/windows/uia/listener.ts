// The entry of the thread that UI Automation's events are delivered to. It never calls an app, so it is always free
// to answer, also while the app's own worker waits in a call that waits for a handler.

import { parentPort, type MessagePort } from "node:worker_threads";

import type { AccessibilityEventName } from "../../../core/base/backend-data.js";
import * as uia from "../ffi/areas/automation-ids.js";
import { INTERFACES } from "../ffi/areas/automation.js";
import { implement, retire } from "../ffi/com-server.js";
import { ComObject, joinApartment } from "../ffi/com.js";
import type { Pointer } from "../ffi/declarations.js";
import { readString } from "../ffi/variants.js";
import { NAME_OF_EVENT, NAME_OF_PROPERTY } from "./event-names.js";
import { cacheOf, runtimeIdIn } from "./properties.js";

/** Events are passed on in batches without repeats, so that a flood of them costs little. */
const BATCH_INTERVAL = 10;

/** A call that was already on its way when the handlers were retired gets this long for its answer. */
const CLOSING_TIME = 100;

/** The addresses of the handlers. */
export type Handlers = Record<"event" | "property" | "structure" | "focus" | "notification", Pointer>;

export interface Heard {
  name: AccessibilityEventName;
  runtimeId: string;
  pid: number | undefined;
  text?: string;
}

export type FromListener = { handlers: Handlers } | { events: Heard[] };

const port = parentPort as MessagePort;
const apartment = joinApartment();
const batch = new Map<string, Heard>();

function post(message: FromListener): void {
  port.postMessage(message);
}

function flush(): void {
  post({ events: [...batch.values()] });
  batch.clear();
}

function hear(name: AccessibilityEventName | undefined, sender: Pointer | null, text?: string): void {
  if (name === undefined || sender === null) {
    return;
  }
  using element = ComObject.retain(INTERFACES.IUIAutomationElement, sender);
  const cache = cacheOf(element);
  const pid = cache(uia.UIA_ProcessIdPropertyId);
  const maySpeak = name === "announcement" && cache(uia.UIA_IsPasswordPropertyId) !== true;
  // A live region says what it is named.
  const said = maySpeak ? (text ?? cache(uia.UIA_NamePropertyId)) : undefined;
  const heard = {
    name,
    runtimeId: runtimeIdIn(cache),
    pid: typeof pid === "number" ? pid : undefined,
    text: typeof said === "string" ? said : undefined,
  };
  if (batch.size === 0) {
    setTimeout(flush, BATCH_INTERVAL);
  }
  batch.set(JSON.stringify(heard), heard);
}

const handlers: Handlers = {
  event: implement(INTERFACES.IUIAutomationEventHandler, (sender: Pointer, id: number) =>
    hear(NAME_OF_EVENT.get(id), sender),
  ),
  property: implement(INTERFACES.IUIAutomationPropertyChangedEventHandler, (sender: Pointer, id: number) =>
    hear(NAME_OF_PROPERTY.get(id), sender),
  ),
  structure: implement(INTERFACES.IUIAutomationStructureChangedEventHandler, (sender: Pointer) =>
    hear("structure", sender),
  ),
  focus: implement(INTERFACES.IUIAutomationFocusChangedEventHandler, (sender: Pointer) =>
    hear("focus", sender),
  ),
  notification: implement(
    INTERFACES.IUIAutomationNotificationEventHandler,
    (sender: Pointer, _kind: number, _processing: number, text: Pointer | null) =>
      hear("announcement", sender, readString(text)),
  ),
};

port.once("message", () => {
  Object.values(handlers).forEach(retire);
  setTimeout(() => {
    apartment[Symbol.dispose]();
    process.exit();
  }, CLOSING_TIME);
});

// An error ends this thread too, and a call into a thread that has ended would crash the host.
process.once("exit", () => Object.values(handlers).forEach(retire));

post({ handlers });
