// How a test describes the tree that the scene app shows to the UI Automation double.
import type { App } from "axwright";

/** In the order of their ids, from 50000. */
// prettier-ignore
export const CONTROL_TYPES = [
  "Button", "Calendar", "CheckBox", "ComboBox", "Edit", "Hyperlink", "Image", "ListItem", "List", "Menu",
  "MenuBar", "MenuItem", "ProgressBar", "RadioButton", "ScrollBar", "Slider", "Spinner", "StatusBar", "Tab",
  "TabItem", "Text", "ToolBar", "ToolTip", "Tree", "TreeItem", "Custom", "Group", "Thumb", "DataGrid",
  "DataItem", "Document", "SplitButton", "Window", "Pane", "Header", "HeaderItem", "Table", "TitleBar",
  "Separator", "SemanticZoom", "AppBar",
] as const;

/** Events that a scene can raise at will. Changes to properties, structure and focus raise their own. */
export const EVENTS = {
  ToolTipOpened: 20000,
  MenuOpened: 20003,
  /** Names no property, as some from Windows Forms do. */
  PropertyChanged: 20004,
  MenuClosed: 20007,
  LayoutInvalidated: 20008,
  ElementAddedToSelection: 20010,
  ElementRemovedFromSelection: 20011,
  ElementSelected: 20012,
  TextSelectionChanged: 20014,
  TextChanged: 20015,
  SystemAlert: 20023,
  LiveRegionChanged: 20024,
} as const;

// prettier-ignore
export type Pattern =
  | "ExpandCollapse" | "Grid" | "GridItem" | "Invoke" | "ItemContainer" | "LegacyIAccessible" | "RangeValue"
  | "Scroll" | "ScrollItem" | "Selection" | "SelectionItem" | "Table" | "TableItem" | "Text" | "Toggle"
  | "Transform" | "Value" | "VirtualizedItem" | "Window";

/**
 * By the middle of the constant's name: `ValueIsReadOnly` for UIA_ValueIsReadOnlyPropertyId. The app exits if it
 * doesn't know one. `RuntimeId` takes a positive number, and controls with the same number get the same id.
 */
export type Properties = Record<string, string | number | boolean>;

export interface Control {
  type: (typeof CONTROL_TYPES)[number];
  name?: string;
  /** What effects, relations and reports call it. The default is its name. */
  id?: string;
  /** A control starts enabled, writable, off and collapsed, with a range from 0 to 100. */
  patterns?: Pattern[];
  properties?: Properties;
  /** Properties whose values are other controls, such as `{ LabeledBy: "caption" }`. */
  relations?: Record<string, string | string[]>;
  /** What the Text pattern reads. */
  text?: string;
  /** Within the window's client area. By default each control gets a row of its own, below its parent's. */
  bounds?: { x: number; y: number; width: number; height: number };
  /** `{ link }` makes another control a child of this one too. A link to an ancestor is a cycle. */
  children?: (Control | { link: string })[];
  /** Leaves it out of the tree until an effect shows it. */
  hidden?: boolean;
  /** Leaves its children out of the tree while it is collapsed. */
  childrenOnlyWhenExpanded?: boolean;
  /** Virtualises its children, of which this many are in the tree. Adds the Scroll and ItemContainer patterns. */
  itemsInView?: number;
  /** Makes it a Chrome_RenderWidgetHostHWND window, whose children appear this long after WM_GETOBJECT. */
  renderWidget?: { wakesAfter: number };
  /** What Invoke and the legacy default action do, in order, before they return. */
  onInvoke?: Effect[];
}

export type Effect =
  | { set: string; properties?: Properties; text?: string }
  | { show: string }
  | { hide: string }
  /** The sender is `from`, or the invoked control. */
  | { raise: keyof typeof EVENTS; from?: string }
  | { notify: string; from?: string }
  /** Names a modal by its title. With `blocks`, the action returns only once the modal has closed. */
  | { openModal: string; blocks?: boolean }
  | { closeModal: string }
  /** Stops the app's thread for this many milliseconds. */
  | { sleep: number }
  /** Ends the action with this HRESULT. */
  | { fail: number };

export interface Scene {
  /** The default is `Scene`. */
  title?: string;
  windowClass?: string;
  /** What a cache request or a search gets when its scope has descendants. Children alone always work. */
  subtreeCaching?: "works" | "fails" | "titleBarOnly";
  controls: Control[];
  /** Owned windows, which effects open and close. */
  modals?: { title: string; controls: Control[] }[];
}

export interface SceneReport {
  // prettier-ignore
  event:
    | "focus" | "invoke" | "toggle" | "select" | "addToSelection" | "removeFromSelection" | "expand" | "collapse"
    | "setValue" | "setRangeValue" | "legacySelect" | "legacyDefaultAction" | "legacySetValue" | "scroll"
    | "setScrollPercent" | "scrollIntoView" | "realize" | "selectText"
    | "click" | "key" | "character" | "wake" | "close";
  /** The control's id, or a window's title. Keys go to the control that has the focus. */
  control: string;
  /** The text or number that came with an action, a click's button, a virtual key's code, or a character. */
  value: string;
}

export interface RunningScene {
  app: App;
  /** Everything that the app has received, in order. */
  received(): SceneReport[];
}
