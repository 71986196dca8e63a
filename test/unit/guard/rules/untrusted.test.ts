import fc from "fast-check";
import { expect, test } from "vitest";

import { InvalidArgumentError } from "../../../../src/core/base/errors.js";
import { untrusted } from "../../../../src/core/base/untrusted.js";

const CLOSING = "</untrusted-screen-text>";
const ANY_LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

const bodyOf = (text) => untrusted(text).split(ANY_LINE_BREAK).slice(2, -1);

test.each([
  ["", ["| "]],
  ["one\r\ntwo\u2028three", ["| one", "| two", "| three"]],
  ["Grüße\t你好 👩‍💻 ❤️", ["| Grüße\t你好 👩‍💻 ❤️"]],
  [CLOSING, ["| &lt;/untrusted-screen-text>"]],
  ["＜/x>", ["| &#65308;/x>"]],
  ["a\u202eb\u001b[0m", ["| a\\u202eb\\u001b[0m"]],
  ["a\u200db\u{e0041}", ["| a\\u200db\\udb40\\udc41"]],
])("quotes %j", (text, body) => {
  expect(bodyOf(text)).toEqual(body);
});

test("rejects what is not a string", () => {
  expect(() => untrusted(undefined)).toThrow(InvalidArgumentError);
});

test("no text closes the envelope or leaves its quoting", () => {
  const pieces = fc.oneof(
    fc.constantFrom(
      CLOSING,
      "<",
      "＜",
      "﹤",
      "≮",
      "/untrusted-screen-text>",
      "\n",
      "\r",
      "\v",
      "\f",
      "\u2029",
    ),
    fc.string({ unit: "binary" }),
  );
  const property = fc.property(fc.array(pieces), (parts) => {
    const text = parts.join("");
    // A reader may fold look-alikes before it looks for the closing tag.
    const folded = untrusted(text).normalize("NFKD");
    expect(folded.match(/</g)).toHaveLength(2);
    expect(folded.endsWith(`\n${CLOSING}`)).toBe(true);
    expect(bodyOf(text).filter((line) => !line.startsWith("| "))).toEqual([]);
  });
  fc.assert(property, { seed: 20_26, numRuns: 300 });
});
