/** Text that YAML would misread without quotes. Playwright's choice is followed to the letter. */
const HAS_YAML_SYNTAX = /^[-\s&*[\],?!>|@"'#%]|[\s:]$|:\s|\s#|[{}`]|(?!\t)\p{Cc}/u;
const YAML_KEYWORD = /^(?:y|n|yes|no|true|false|on|off|null|~|\+?\.inf|\+?\.nan)$/i;

/** Between double quotes and after a role, text without these can't be YAML syntax. */
const MAY_UPSET_KEY = /[:#{}`\x7f-\x9f]/;

const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  "\\": "\\\\",
  '"': '\\"',
  "\b": "\\b",
  "\f": "\\f",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
};

/** `key` must start with a role, so that it cannot be taken for a number or a keyword. */
export function yamlKey(key: string): string {
  return HAS_YAML_SYNTAX.test(key) ? `'${key.replaceAll("'", "''")}'` : key;
}

/** Whether a key that holds `name` as a JSON string may need `yamlKey`, which takes far longer to tell. */
export function mayUpsetKey(name: string): boolean {
  return MAY_UPSET_KEY.test(name);
}

export function yamlValue(text: string): string {
  const isPlain = !HAS_YAML_SYNTAX.test(text) && !YAML_KEYWORD.test(text) && Number.isNaN(Number(text));
  return isPlain ? text : `"${text.replace(/[\\"\p{Cc}]/gu, escapeCharacter)}"`;
}

function escapeCharacter(character: string): string {
  return SHORT_ESCAPES[character] ?? `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
}
