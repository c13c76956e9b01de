import Papa from 'papaparse'

/**
 * Matches a cell that a spreadsheet would run as a formula. Leading apostrophes match too, so that `unguard` can tell
 * the one that `format` added from the user's own.
 */
const FORMULA = /^'*\s*[=+\-@＝＋－＠]/

/** The byte order mark. Without it, Excel reads UTF-8 as the system's code page. */
export const BOM = '\ufeff'

/** Text, or a number that Bursar wrote itself. */
export type Cell = string | { figure: string }

/** A decimal that is to stay a number. A negative one gets no apostrophe. */
export function figure(decimal: string): Cell {
  return { figure: decimal }
}

function guard(cell: Cell): string {
  if (typeof cell !== 'string') return cell.figure
  return FORMULA.test(cell) ? `'${cell}` : cell
}

/** Rows as CSV lines. A cell that a spreadsheet would take for a formula gets an apostrophe in front. */
export function format(rows: Cell[][]): string {
  if (rows.length === 0) return ''
  // Some spreadsheets split rows at semicolons, where an unquoted semicolon would start a new cell.
  const quotes = (cell: string): boolean => /[;\t]/.test(cell) || unguard(cell) !== cell
  const guarded = rows.map((row) => row.map(guard))
  return `${Papa.unparse(guarded, { quotes })}\r\n`
}

/** Removes the apostrophe that `format` added to a cell. */
export function unguard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell
}
