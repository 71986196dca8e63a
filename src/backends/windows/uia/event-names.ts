import type { AccessibilityEventName } from "../../../core/base/backend-data.js";
import * as uia from "../ffi/areas/automation-ids.js";

export const NAME_OF_EVENT: ReadonlyMap<number, AccessibilityEventName> = new Map([
  [uia.UIA_LiveRegionChangedEventId, "announcement"],
  [uia.UIA_MenuClosedEventId, "menu"],
  [uia.UIA_MenuOpenedEventId, "menu"],
  [uia.UIA_SelectionItem_ElementAddedToSelectionEventId, "selection"],
  [uia.UIA_SelectionItem_ElementRemovedFromSelectionEventId, "selection"],
  [uia.UIA_SelectionItem_ElementSelectedEventId, "selection"],
  [uia.UIA_Text_TextChangedEventId, "text"],
  [uia.UIA_Text_TextSelectionChangedEventId, "selection"],
]);

export const NAME_OF_PROPERTY: ReadonlyMap<number, AccessibilityEventName> = new Map([
  [uia.UIA_ExpandCollapseExpandCollapseStatePropertyId, "structure"],
  [uia.UIA_IsEnabledPropertyId, "structure"],
  [uia.UIA_ItemStatusPropertyId, "busy"],
  [uia.UIA_NamePropertyId, "text"],
  [uia.UIA_RangeValueValuePropertyId, "value"],
  [uia.UIA_ToggleToggleStatePropertyId, "value"],
  [uia.UIA_ValueValuePropertyId, "value"],
]);
