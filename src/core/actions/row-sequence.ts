import { TreeTruncatedError } from "../base/errors.js";
import type { Rect } from "../base/geometry.js";

/** Scroll positions are fractions, and some apps stop just short of 1. */
const AT_END = 0.9999;

/** One row of a list or grid. */
export interface Row {
  /** Counts the data rows from 0. */
  index: number;
  /** The text of each cell. An item of a plain list has one. */
  cells: string[];
}

interface SeenRow {
  index?: number;
  cells: string[];
}

/** What a list shows at one scroll position. */
export interface Page {
  rows: SeenRow[];
  rowCount?: number;
  position?: number;
  /** Which controls the rows are. */
  handles: string;
  firstRowBounds?: Rect;
}

export function sameCells(first: SeenRow, second: SeenRow | undefined): boolean {
  return (
    first.cells.length === second?.cells.length && first.cells.every((cell, at) => cell === second.cells[at])
  );
}

/** Joins pages into one run of rows, and throws unless that shows each row to be there exactly once. */
export class RowSequence {
  isComplete = false;
  #count = 0;
  #first: Page | undefined;
  #last: Page | undefined;

  /** Gives the rows that are new. */
  add(page: Page): Row[] {
    if (this.#last && this.#last.rowCount !== page.rowCount) {
      throw unproven("The number of rows changed while they were read");
    }
    const isNumbered = page.rows.every((row) => row.index !== undefined);
    const overlap = isNumbered ? this.#overlapByIndex(page) : this.#overlapByContent(page);
    const rows = page.rows.slice(overlap).map(({ cells }, at) => ({ index: this.#count + at, cells }));
    this.#count += rows.length;
    this.#first ??= page;
    this.#last = page;

    const isAtEnd = page.position !== undefined && page.position >= AT_END;
    if (page.rowCount === undefined) {
      this.isComplete = isAtEnd || page.position === undefined;
    } else if (this.#count > page.rowCount || (isAtEnd && this.#count < page.rowCount)) {
      throw unproven(`The list says that it has ${page.rowCount} rows, but ${this.#count} were found`);
    } else {
      this.isComplete = this.#count === page.rowCount;
    }
    return rows;
  }

  #overlapByIndex({ rows }: Page): number {
    const first = rows[0]?.index ?? this.#count;
    if (first > this.#count || rows.some((row, at) => row.index !== first + at)) {
      throw unproven(`The list skipped or repeated rows after row ${this.#count}`);
    }
    const earlier = new Map(this.#last?.rows.map((row) => [row.index, row]));
    const changed = rows.find((row) => earlier.has(row.index) && !sameCells(row, earlier.get(row.index)));
    if (changed) {
      throw unproven(`Row ${String(changed.index)} changed while the list was read`);
    }
    return this.#count - first;
  }

  /** Without numbers, a page must begin with the end of the one before it, and fit there in only one way. */
  #overlapByContent(page: Page): number {
    const { rows } = page;
    if (!this.#first || !this.#last) {
      return 0;
    }
    const earlier = this.#last.rows;
    const fits = (length: number): boolean =>
      earlier.slice(-length).every((row, at) => sameCells(row, rows[at]));
    if (keepsItsRows(this.#first, page) && fits(rows.length)) {
      return rows.length;
    }
    const lengths = earlier.map((_, at) => at + 1).filter(fits);
    if (lengths.length !== 1) {
      const cause =
        lengths.length === 0 ? "has no row in common with the last" : "repeats rows that look alike";
      throw unproven(`The list doesn't number its rows, and the page after row ${this.#count} ${cause}`);
    }
    return lengths[0] as number;
  }
}

/** A list that recycles its rows never lets the first one get a whole row's height out of view. */
function keepsItsRows(first: Page, later: Page): boolean {
  const [before, after] = [first.firstRowBounds, later.firstRowBounds];
  return first.handles === later.handles && !!before && !!after && before.y - after.y > before.height;
}

function unproven(cause: string): TreeTruncatedError {
  return new TreeTruncatedError(`${cause}, so it can't be shown that each row was seen once.`);
}
