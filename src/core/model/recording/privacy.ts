// What a recording keeps of each control. Native and neutral trees follow the same rules.

import { MASK } from "../../base/redaction.js";
import type { TreeNode } from "../../base/tree-node.js";
import type { AriaRole } from "../tree/roles.js";

const TEXT_FIELDS: ReadonlySet<string> = new Set<AriaRole>(["searchbox", "textbox"]);
const RANGES: ReadonlySet<string> = new Set<AriaRole>(["meter", "progressbar", "slider", "spinbutton"]);

/** What documents are made of. Their names are content, and no labels. */
// prettier-ignore
const CONTENT: ReadonlySet<string> = new Set<AriaRole>([
  "article", "blockquote", "caption", "cell", "code", "definition", "deletion", "emphasis", "figure", "generic",
  "gridcell", "heading", "img", "insertion", "listitem", "mark", "paragraph", "row", "strong", "subscript",
  "superscript", "term", "text", "time",
]);

/** Controls that may take their name from the text inside them. */
// prettier-ignore
const LABELLED_BY_CONTENT: ReadonlySet<string> = new Set<AriaRole>([
  "button", "checkbox", "columnheader", "link", "menuitem", "menuitemcheckbox", "menuitemradio", "option", "radio",
  "switch", "tab", "treeitem",
]);

/** The controls that a text field has of its own. All else in it is rich text. */
const FIELD_PARTS: ReadonlySet<string> = new Set<AriaRole>(["button", "scrollbar"]);

/** A shorter value is a part of many a label by chance. */
const MIN_ECHO_LENGTH = 4;

/** A label this long with which the value starts is that value, cut short. */
const MIN_EXCERPT_LENGTH = 24;

/** How to write one control into a recording. Each method gives `undefined` for what is to be left out. */
export class Privacy {
  readonly #node: TreeNode;
  readonly #keepsValues: boolean;
  readonly #inPassword: boolean;
  /** The nearest field, range or combo box that this control is or lies in. */
  readonly #field: TreeNode | undefined;
  readonly #fieldValue: string;
  /** The text here is what a field or document holds. */
  readonly #amidContent: boolean;
  readonly #isContent: boolean;

  private constructor(node: TreeNode, keepsValues: boolean, parent?: Privacy) {
    const { role } = node;
    const isField = TEXT_FIELDS.has(role) || RANGES.has(role) || role === "combobox" || node.secure === true;
    const outerField = parent && parent.#field;
    const inRichText = outerField !== undefined && TEXT_FIELDS.has(outerField.role) && !FIELD_PARTS.has(role);
    const isAmidContent = parent !== undefined && parent.#amidContent;
    this.#node = node;
    this.#keepsValues = keepsValues;
    // A toolkit may wrap a password field in a plain one, which repeats its value.
    this.#inPassword = (parent !== undefined && parent.#inPassword) || (isField && holdsPassword(node));
    this.#field = isField ? node : outerField;
    this.#fieldValue = node.value?.trim() || (parent && outerField ? parent.#fieldValue : "");
    this.#isContent = isAmidContent && !isField && (inRichText || CONTENT.has(role));
    this.#amidContent =
      isField || role === "document" || this.#isContent || (isAmidContent && !LABELLED_BY_CONTENT.has(role));
  }

  static ofRoot(node: TreeNode, keepsValues: boolean): Privacy {
    return new Privacy(node, keepsValues);
  }

  ofChild(node: TreeNode): Privacy {
    return new Privacy(node, this.#keepsValues, this);
  }

  /** Whether values are written as they are. */
  get showsValue(): boolean {
    return this.#keepsValues && !this.#inPassword;
  }

  /** Whether a number or a selection here would tell what a field holds. */
  get hidesState(): boolean {
    return !this.showsValue && this.#field !== undefined;
  }

  /** An empty field stays empty, since flows depend on that. */
  value(text: string | undefined): string | undefined {
    if (this.showsValue || text === undefined) {
      return text;
    }
    if (this.#inPassword || RANGES.has(this.#node.role)) {
      return undefined;
    }
    return text === "" ? "" : MASK;
  }

  /** For a URL or the path of a document. */
  address(text: string | undefined): string | undefined {
    return this.showsValue ? text : undefined;
  }

  /** For a name, a hint or any other text that might repeat a value. */
  words(text: string | undefined): string | undefined {
    if (this.showsValue || text === undefined || text.trim() === "") {
      return text;
    }
    if (this.#isContent && (!this.#keepsValues || CONTENT.has(this.#node.role))) {
      return this.#inPassword ? undefined : MASK;
    }
    // The choices of a combo box are controls. Masking one would only tell that it is the chosen one.
    const isChoice = this.#field !== undefined && !this.#amidContent;
    return isChoice ? text : withoutEcho(text, this.#fieldValue);
  }
}

function holdsPassword(node: TreeNode): boolean {
  const isWrapped = (child: TreeNode): boolean => child.role === node.role && child.secure === true;
  return node.secure === true || node.children?.some(isWrapped) === true;
}

function withoutEcho(text: string, value: string): string {
  const shown = text.trim().replace(/(?:…|\.{3})$/, "");
  if (text.trim() === value || (shown.length >= MIN_EXCERPT_LENGTH && value.startsWith(shown))) {
    return MASK;
  }
  return value.length >= MIN_ECHO_LENGTH ? text.replaceAll(value, MASK) : text;
}
