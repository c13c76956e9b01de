import Papa from 'papaparse'

/**
 * Matches a cell that a spreadsheet would run as a formula. Leading apostrophes match too, so that `unguard` can tell
 * the one that `format` added from the user's own.
 */
const FORMULA = /^'*\s*[=+\-@＝＋－＠]/

/** The byte order mark. Without it, Excel reads UTF-8 as the system's code page. */
export const BOM = '\ufeff'

/** Rows as CSV lines. A cell that a spreadsheet would take for a formula gets an apostrophe in front. */
export function format(rows: string[][]): string {
  if (rows.length === 0) return ''
  // Some spreadsheets split rows at semicolons, where an unquoted semicolon would start a new cell.
  return `${Papa.unparse(rows, { escapeFormulae: FORMULA, quotes: (cell) => /[;\t]/.test(cell) })}\r\n`
}

/** Removes the apostrophe that `format` added to a cell. */
export function unguard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell
}
