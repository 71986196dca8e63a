import { diffArrays } from "diff";

/** Past this many moved or repeated lines, the whole changed stretch is shown as replaced. */
const MAX_EDITS = 1000;

interface DiffLine {
  mark: "+" | "-" | " ";
  text: string;
  shown: boolean;
}

/** The lines that changed, marked `- ` and `+ `, under their unchanged ancestors. Empty if nothing changed. */
export function diffSnapshots(previous: string, current: string): string {
  if (previous === current) {
    return "";
  }
  const lines = alignLines(linesOf(previous), linesOf(current));
  showAncestors(lines.filter((line) => line.mark !== "+"));
  showAncestors(lines.filter((line) => line.mark !== "-"));
  return lines
    .filter((line) => line.shown)
    .map((line) => `${line.mark} ${line.text}`)
    .join("\n");
}

function linesOf(snapshot: string): string[] {
  return snapshot === "" ? [] : snapshot.split("\n");
}

/** Every line of both snapshots in order, those they share once. */
function alignLines(before: readonly string[], after: readonly string[]): DiffLine[] {
  const lines: DiffLine[] = [];
  const addChangesUpTo = (
    shared: string | undefined,
    side: Iterator<string, undefined>,
    mark: "+" | "-",
  ): void => {
    for (let text = side.next().value; text !== undefined && text !== shared; text = side.next().value) {
      lines.push({ mark, text, shown: true });
    }
  };
  const oldLines = before.values();
  const newLines = after.values();
  for (const shared of [...sharedLines(before, after), undefined]) {
    addChangesUpTo(shared, oldLines, "-");
    addChangesUpTo(shared, newLines, "+");
    if (shared !== undefined) {
      lines.push({ mark: " ", text: shared, shown: false });
    }
  }
  return lines;
}

/** Lines that both sides have in the same order. */
function sharedLines(before: readonly string[], after: readonly string[]): string[] {
  // A line that only one side has is certainly a change. Without those, the costly search has little to do.
  const inBefore = new Set(before);
  const inAfter = new Set(after);
  const left = before.filter((line) => inAfter.has(line));
  const right = after.filter((line) => inBefore.has(line));

  const changes = diffArrays(left, right, { maxEditLength: MAX_EDITS });
  if (changes !== undefined) {
    return changes.flatMap((change) => (change.added || change.removed ? [] : change.value));
  }
  const start = sharedStart(left, right);
  const end = sharedStart(left.slice(start.length).reverse(), right.slice(start.length).reverse());
  return [...start, ...end.reverse()];
}

function sharedStart(left: readonly string[], right: readonly string[]): string[] {
  const firstDifference = left.findIndex((line, index) => line !== right[index]);
  return left.slice(0, firstDifference === -1 ? left.length : firstDifference);
}

/** `lines` are those of one snapshot, whose indentation gives the nesting. */
function showAncestors(lines: readonly DiffLine[]): void {
  const unshownAncestors: { line: DiffLine; indent: number }[] = [];
  for (const line of lines) {
    const indent = line.text.length - line.text.trimStart().length;
    unshownAncestors.length = unshownAncestors.findLastIndex((ancestor) => ancestor.indent < indent) + 1;
    if (line.mark === " ") {
      unshownAncestors.push({ line, indent });
      continue;
    }
    for (const ancestor of unshownAncestors.splice(0)) {
      ancestor.line.shown = true;
    }
  }
}
