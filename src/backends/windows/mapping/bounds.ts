import { hasArea, intersection, type Rect, union } from "../../../core/base/geometry.js";
import { type AutomationNode, controlTypeOf, isFromForms, isFromWpf } from "./native-node.js";

/** Windows Forms cuts what lies in these off at their edges, and often doesn't say so. */
const FORMS_VIEWPORTS = new Set(["DataGrid", "Group", "List", "Pane", "Table", "Tree"]);

/** The area through which the element's children show, in screen coordinates, as far as it is known. */
export function viewportWithin(native: AutomationNode, outer: Rect | undefined): Rect | undefined {
  const { BoundingRectangle: rectangle } = native.properties;
  const type = controlTypeOf(native);
  // What drops down from a control is a window of its own. A tree's branches, which have no value, don't.
  const isBranch = type === "TreeItem" && native.patterns.Value === undefined;
  if (native.patterns.ExpandCollapse !== undefined && !isBranch) {
    return undefined;
  }
  const isViewport = isFromForms(native)
    ? FORMS_VIEWPORTS.has(type)
    : isFromWpf(native) && (native.patterns.Scroll !== undefined || type === "Window");
  if (!isViewport || !hasArea(rectangle)) {
    return outer;
  }
  return outer ? (intersection(rectangle, outer) ?? { ...rectangle, width: 0, height: 0 }) : rectangle;
}

/** Whether Windows Forms has scrolled the element out of view, whatever its IsOffscreen says. */
export function isCutOff(native: AutomationNode, viewport: Rect | undefined): boolean {
  const { BoundingRectangle: rectangle } = native.properties;
  return isFromForms(native) && !!viewport && hasArea(rectangle) && !intersection(rectangle, viewport);
}

/** The part of the element that takes a click, in screen coordinates. */
export function rectangleOf(native: AutomationNode, viewport: Rect | undefined): Rect | undefined {
  const { BoundingRectangle: rectangle } = native.properties;
  if (!hasArea(rectangle)) {
    return undefined;
  }
  if (isFromWpf(native)) {
    return drawnPartOf(native, rectangle) ?? rectangle;
  }
  return (isFromForms(native) && viewport && intersection(rectangle, viewport)) || rectangle;
}

/** WPF stretches these across their container, and a tree item over its branch, but only the label takes a click. */
function drawnPartOf(native: AutomationNode, rectangle: Rect): Rect | undefined {
  const type = controlTypeOf(native);
  if (type !== "TreeItem" && type !== "CheckBox" && type !== "RadioButton") {
    return undefined;
  }
  const parts = (native.children ?? [])
    .filter((child) => controlTypeOf(child) !== "TreeItem" && child.properties.AutomationId !== "Expander")
    .map((child) => child.properties.BoundingRectangle)
    .filter(hasArea);
  if (parts.length === 0) {
    return undefined;
  }
  const label = parts.reduce(union);
  // The mark of a check box or radio button has no element. It lies before the label.
  return intersection(rectangle, type === "TreeItem" ? label : union(label, { ...label, x: rectangle.x }));
}
