// Turns a goal into steps where its words leave no doubt.

import type { StepTarget, TaskStep } from "../../api/task-types.js";
import { parseChord } from "../../base/keys.js";
import type { AriaRole } from "../../model/tree/roles.js";
import { placeholder } from "./inputs.js";
import type { Literals } from "./literals.js";

/** A single quote opens only before a word and closes only after one, so an apostrophe is neither. */
const QUOTED = /"([^"]*)"|[“„]([^“”]*)[”“]|«([^»]*)»|(?<![\p{L}\p{N}])['‘](.*?)['’](?![\p{L}\p{N}])/gsu;

/** Punctuation after a URL belongs to the sentence. */
const URL_PATTERN = /\bhttps?:\/\/\S*[^\s.,;!?]/giu;

/** Stands for a quoted text, a URL or an input while the rest is parsed. It is a private-use character. */
const MARK = "\ue000";
const TEXT = `${MARK}(\\d+)${MARK}`;

const SEPARATOR = /\s*[,;.]\s+(?:and\s+)?(?:then\s+)?|\s+and\s+(?:then\s+)?|\s+then\s+/i;

const ROLE_OF_NOUN: ReadonlyMap<string, AriaRole> = new Map([
  ["button", "button"],
  ["checkbox", "checkbox"],
  ["link", "link"],
  ["menu item", "menuitem"],
  ["tab", "tab"],
]);

const WORD = `[^\\s${MARK}]+`;

/** With one of these words, what is to be opened is no app, as in "open the settings". */
const INSIDE_AN_APP = "(?<= )(?:the|my|an?|new|in|with|from|menu|tab|window|dialog)(?: |$)";

/** In quotes, these are more likely a button's label than a key. */
const LABEL_LIKE_KEY = /^(?:clear|delete|end|help|home|insert|pause)$/i;

const CONTROL = `(?:the )?${TEXT}(?: (${[...ROLE_OF_NOUN.keys()].join("|")}))?`;
const FIELD = `(?:the )?${TEXT}(?: field| box| list)?`;

/** Gets the pattern's groups, and the text that a group of digits stands for. */
type Rule = readonly [
  pattern: string,
  stepOf: (groups: string[], text: (group?: string) => string) => TaskStep | undefined,
];

function control(name: string, noun: string | undefined): StepTarget {
  const role = ROLE_OF_NOUN.get(noun?.toLowerCase() ?? "");
  return role ? { role, name, exact: true } : name;
}

function keyStep(key: string): TaskStep | undefined {
  const chord = key.replace(/\s*\+\s*(?=.)/g, "+");
  try {
    parseChord(chord, "macos");
    return { press: chord };
  } catch {
    return undefined;
  }
}

const RULES: readonly Rule[] = [
  [
    `(?:open|go to|navigate to|browse to|visit) ${TEXT}`,
    ([at], text) => (isUrl(text(at)) ? { navigate: text(at) } : undefined),
  ],
  [
    `(?:go|navigate|browse) to ${TEXT}`,
    ([at], text) => (text(at).startsWith("{{") ? { navigate: text(at) } : undefined),
  ],
  // A site's name isn't guessed into an address.
  [`(?:go|navigate|browse) to ${WORD}`, () => ({ navigate: placeholder("url") })],
  [`(?:open|launch|start) ${TEXT}`, ([at], text) => ({ open: text(at) })],
  [`(?:open|launch) (?!.*${INSIDE_AN_APP})(${WORD}(?: ${WORD}){0,3})`, ([app = ""]) => ({ open: app })],
  [`(?:press|hit) (?:the )?${TEXT} key`, ([at], text) => keyStep(text(at))],
  [`(?:press|hit) (?:the )?([^${MARK}]+?)(?: key)?`, ([key = ""]) => keyStep(key)],
  [`(?:press|hit) ${TEXT}`, ([at], text) => (LABEL_LIKE_KEY.test(text(at)) ? undefined : keyStep(text(at)))],
  [`(?:click|press|tap) (?:on )?${CONTROL}`, ([at, noun], text) => ({ click: control(text(at), noun) })],
  [
    `double[ -]click (?:on )?${CONTROL}`,
    ([at, noun], text) => ({ click: control(text(at), noun), clickCount: 2 }),
  ],
  [
    `(?:fill in|fill|set) ${FIELD} (?:with|to) ${TEXT}`,
    ([field, at], text) => ({ fill: text(field), text: text(at) }),
  ],
  [
    `(?:type|enter) ${TEXT} (?:in|into) ${FIELD}`,
    ([at, field], text) => ({ type: text(at), into: text(field) }),
  ],
  [`(?:type|enter) ${TEXT}`, ([at], text) => ({ type: text(at) })],
  ["type(?: (?:the |some )?text)?", () => ({ type: placeholder("text") })],
  [`(un)?check ${CONTROL}`, ([un, at], text) => ({ check: text(at), checked: un === undefined })],
  [
    `(?:select|choose) ${TEXT} (?:in|from) ${FIELD}`,
    ([at, list], text) => ({ select: text(list), option: text(at) }),
  ],
];

function isUrl(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

function stepOf(clause: string, texts: readonly string[]): TaskStep | undefined {
  for (const [pattern, build] of RULES) {
    const groups = new RegExp(`^${pattern}$`, "iu").exec(clause)?.slice(1);
    const step = groups && build(groups, (group) => texts[Number(group)] ?? "");
    if (step) {
      return step;
    }
  }
  return undefined;
}

export interface ParsedGoal {
  steps: TaskStep[];
  /** What is left for a planner, with each quoted text and URL as an input. */
  goal?: string;
}

/** The texts of what is left for a planner are added to `literals`. */
export function parseGoal(goal: string, literals: Literals): ParsedGoal {
  const texts: string[] = [];
  const mark = (text: string): string => `${MARK}${texts.push(text) - 1}${MARK}`;
  const marked = goal
    .replace(
      new RegExp(`${QUOTED.source}|${URL_PATTERN.source}|\\{\\{[^{}]*\\}\\}|${MARK}`, "gisu"),
      (whole, ...groups) =>
        mark((groups.slice(0, 4).find((group) => group !== undefined) as string | undefined) ?? whole),
    )
    .replace(/\s+/g, " ");
  const clauses = marked.replace(/^please |[.!]$/gi, "").split(SEPARATOR);
  const steps = clauses.map((clause) => stepOf(clause, texts));
  if (steps.every((step) => step !== undefined)) {
    return { steps };
  }
  let count = 0;
  const named = marked.replace(new RegExp(TEXT, "gu"), (_, at: string) => {
    const text = texts[Number(at)] ?? "";
    if (/^\{\{[^{}]*\}\}$/.test(text)) {
      return text;
    }
    count += 1;
    literals.set(`goal.text${count}`, text);
    return placeholder(`goal.text${count}`);
  });
  // A planner works inside one app, and can't open it.
  const [first] = steps;
  return { steps: first && "open" in first ? [first] : [], goal: named };
}
