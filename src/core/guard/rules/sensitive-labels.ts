import type { Rule } from "../../base/rule.js";
import {
  HARMLESS_PHRASES,
  NOT_A_COMMAND,
  PASTE_WORDS,
  SENSITIVE_WORDS,
  type Words,
} from "./sensitive-words.js";

const POLICY_RULE: Rule = { id: "sensitive.policy", covers: "a control that the policy names as sensitive" };

const UNSPACED = String.raw`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}ー]`;
const UNSPACED_RUN = new RegExp(`${UNSPACED}+`, "gu");
const IS_UNSPACED = new RegExp(`^${UNSPACED}`, "u");
/** Buttons of two characters are often set with a space between them: "删 除". */
const SPACED_PAIR = /^ (\p{Script=Han}) (\p{Script=Han}) $/u;

const BEFORE = foldList(NOT_A_COMMAND.before);
const AFTER = foldList(NOT_A_COMMAND.after);
const OBJECTS = foldList(NOT_A_COMMAND.objects);
const DELETABLE = [...OBJECTS, ...foldList(NOT_A_COMMAND.deletable)];
const HARMLESS = foldWords(HARMLESS_PHRASES);
const PASTE = foldWords(PASTE_WORDS);
const TABLE = SENSITIVE_WORDS.map(({ rule, anywhere, leading, alone }) => ({
  rule,
  anywhere: foldWords(anywhere),
  leading: foldWords(leading),
  alone: foldWords(alone),
  objects: rule.id === "sensitive.delete" ? DELETABLE : OBJECTS,
}));

/** The rule under which activating a control with this label asks first, if any. */
export function sensitiveLabel(label: string, addedWords: readonly string[]): Rule | undefined {
  const readings = readingsOf(label);
  const meant = readings.map((text) => HARMLESS.reduce(withoutPhrase, text));
  const builtIn = TABLE.find(({ anywhere, leading, alone, objects }) =>
    meant.some(
      (text) =>
        alone.includes(text) ||
        leading.some((word) => `${text} `.startsWith(`${word} `)) ||
        anywhere.some((word) => holdsWord(text, word, objects)),
    ),
  );
  if (builtIn) {
    return builtIn.rule;
  }
  // A word of symbols alone, such as an emoji, folds to nothing.
  const isAdded = (word: string): boolean =>
    fold(word) === ""
      ? word.trim() !== "" && label.includes(word.trim())
      : readings.some((text) => holdsWord(text, fold(word), OBJECTS));
  return addedWords.some(isAdded) ? POLICY_RULE : undefined;
}

export function isPasteLabel(label: string): boolean {
  return readingsOf(label).some((text) => PASTE.some((word) => holdsWord(text, word, OBJECTS)));
}

/** An underscore marks a mnemonic in "De_lete" and parts words in "delete_all", so both readings count. */
function readingsOf(label: string): string[] {
  // What follows a tab is the shortcut, and "Ctrl+Delete" there names a key.
  const caption = label.replace(/\t(?:\w{1,12}\+){1,4}\w{1,12}$/, "");
  return [...new Set([caption, caption.replaceAll("_", "")])].map(fold);
}

/** Lower-case words without accents or mnemonics, with single spaces between them and around unspaced script. */
function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replace(/\([&_]?[a-z\d]\)/g, " ")
    .replace(/&(&?)/g, (_mark, literal: string) => (literal ? " " : ""))
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .replace(UNSPACED_RUN, " $& ")
    .replace(/ +/g, " ")
    .replace(SPACED_PAIR, "$1$2")
    .trim();
}

function foldList(list: string): string[] {
  return list.split(",").map(fold);
}

function foldWords(words: Words = {}): string[] {
  return Object.values(words).flatMap(foldList);
}

function withoutPhrase(text: string, phrase: string): string {
  return IS_UNSPACED.test(phrase)
    ? text.replaceAll(phrase, "-")
    : ` ${text} `.replaceAll(` ${phrase} `, " - ").trim();
}

function holdsWord(text: string, word: string, objects: readonly string[]): boolean {
  if (!IS_UNSPACED.test(word)) {
    return ` ${text} `.includes(` ${word} `);
  }
  for (let start = text.indexOf(word); start !== -1; start = text.indexOf(word, start + 1)) {
    const follows = (next: string): boolean => text.startsWith(next, start + word.length);
    const isNoun = AFTER.some(follows) && !objects.some(follows);
    if (!isNoun && !BEFORE.some((previous) => text.endsWith(previous, start))) {
      return true;
    }
  }
  return false;
}
