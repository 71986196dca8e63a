/** Longer texts are compared by their start, which bounds the work for each. */
const COMPARED_LENGTH = 64;

/** From this score up, a text is worth suggesting. Two swapped letters in a word of four just reach it. */
export const SIMILAR = 0.4;

/** Scores texts from 0 to 1 by the pairs of letters they share with `wanted`. Only suggestions may use it. */
export function similarityTo(wanted: string): (text: string) => number {
  const wantedPairs = letterPairs(wanted);
  return (text) => {
    const pairs = letterPairs(text);
    let shared = 0;
    for (const pair of pairs) {
      shared += wantedPairs.has(pair) ? 1 : 0;
    }
    return (2 * shared) / (pairs.size + wantedPairs.size);
  };
}

function letterPairs(text: string): Set<number> {
  const padded = ` ${text.slice(0, COMPARED_LENGTH).toLowerCase()} `;
  const pairs = new Set<number>();
  for (let index = 1; index < padded.length; index++) {
    pairs.add((padded.charCodeAt(index - 1) << 16) | padded.charCodeAt(index));
  }
  return pairs;
}
