import { ARIA_ROLES } from "../tree/roles.js";
import { SIMILAR, similarityTo } from "./similarity.js";

/** Habits from CSS and Playwright, each tested on the selector from the place where it went wrong. */
const HABITS: readonly (readonly [RegExp, string])[] = [
  [/^>>/, "Chain locators in place of >>, as in locator(a).locator(b), or separate the parts with a space."],
  [/^(?:\(*\.{0,2}\/|\.\.|xpath=)/, "XPath is not supported. Use getByRole(), or roles and [attributes]."],
  [/^(?:#|id=|data-test-?id=)/, 'For an identifier, use getByTestId("id") or [testId="id"].'],
  [/^\./, 'There are no CSS classes. For a Windows class name, use [ClassName="Edit"].'],
  [/^(?:text=|["'])/, 'To find by text, use getByText("Save") or [name="Save"].'],
  [/^role=/, 'Use getByRole("button"), or write the role alone.'],
  [/^(?:aria-)?ref=/, "A ref is written ref=e1-9 and must come first."],
  [/^(?:nth=|:(?:nth|first|last))/, "To pick by position, use first(), last() or nth()."],
  [/^(?::|visible=)/, "There are no pseudo-classes. Use filter() with has, hasText or visible."],
  [/^,/, "To match either of two selectors, use or()."],
  [/^[+~]/, "There are no sibling combinators. Find the common parent with filter({ has })."],
  [/^[\w-]+=/, 'An attribute test goes in brackets, as in [name="Save"].'],
];

const ROLE_FOR_TAG: ReadonlyMap<string, string> = new Map([
  ["a", "link"],
  ["div", "generic"],
  ["edit", "textbox"],
  ["input", "textbox"],
  ["label", "text"],
  ["li", "listitem"],
  ["select", "combobox"],
  ["span", "text"],
  ["td", "cell"],
  ["textarea", "textbox"],
  ["tr", "row"],
  ["ul", "list"],
]);

/** What to write instead, if `rest` starts with syntax from another selector language. */
export function hintForSyntax(rest: string): string | undefined {
  return HABITS.find(([habit]) => habit.test(rest))?.[1];
}

/** What the writer of an unknown role may have meant. */
export function hintForRole(word: string): string {
  if (/^AX[A-Z]/.test(word)) {
    return 'Roles are those of ARIA. For a native one, use an attribute, as in [AXRole="AXButton"].';
  }
  const role = ROLE_FOR_TAG.get(word) ?? closestRole(word);
  return role === undefined
    ? 'Roles are those of ARIA, such as button or textbox. To find by name, use [name="Save"].'
    : `Did you mean "${role}"?`;
}

function closestRole(word: string): string | undefined {
  const similarity = similarityTo(word);
  return ARIA_ROLES.filter((role) => similarity(role) >= SIMILAR)
    .sort((first, second) => similarity(second) - similarity(first))
    .at(0);
}
