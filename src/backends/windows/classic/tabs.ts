import type { Outcome } from "../../../core/base/backend-data.js";
import { GONE, UNSUPPORTED } from "../../outcomes.js";
import * as commctrl from "../ffi/common-controls.js";
import { encodeStruct } from "../ffi/memory.js";
import { hasStyle, type Hwnd } from "../hwnd.js";
import { cleanLabel } from "../mapping/names.js";
import type { Messenger } from "../messenger.js";
import type { NodeFields, Reading } from "./elements.js";
import { withRequests } from "./remote-requests.js";

export function describeTabs(control: Hwnd, reading: Reading): NodeFields {
  const { messenger } = reading;
  const length = reading.allowance(messenger.ask(control, commctrl.TCM_GETITEMCOUNT));
  const current = messenger.ask(control, commctrl.TCM_GETCURSEL);
  const children = withRequests(control, messenger, (requests) =>
    Array.from({ length }, (_, index) => {
      const request = encodeStruct("TCITEMW", { mask: commctrl.TCIF_TEXT, ...requests.textBuffer });
      const { name } = cleanLabel(requests.text(control, commctrl.TCM_GETITEMW, index, request));
      const bounds = requests.rect(control, commctrl.TCM_GETITEMRECT, index);
      return reading.node(
        { part: "tab", control, index },
        { role: "tab", name, selected: index === current, bounds },
      );
    }),
  );
  return { role: "tablist", children };
}

/** TCM_SETCURSEL wouldn't tell the app. Moving the focus selects the tab and does, unless the tabs are buttons. */
export function selectTab(control: Hwnd, index: number, messenger: Messenger): Outcome {
  if (hasStyle(control, commctrl.TCS_BUTTONS)) {
    return UNSUPPORTED;
  }
  return index < messenger.ask(control, commctrl.TCM_GETITEMCOUNT)
    ? messenger.act(control, commctrl.TCM_SETCURFOCUS, index)
    : GONE;
}
