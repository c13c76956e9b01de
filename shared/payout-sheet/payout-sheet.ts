import { ensureString } from 'ensure-string'
import { heading, type Line, PAYEE, split } from '../address-book/table.ts'
import * as Csv from '../csv.ts'
import { BursarError } from '../errors.ts'
import * as Money from '../money.ts'
import * as ChainName from '../reading/chain-name.ts'
import { MAX_ROWS } from '../typed-data/sheet.ts'
import * as Cells from './cells.ts'
import * as Columns from './columns.ts'

export const MAX_BYTES = 500_000
/** Titles, totals and cells with line breaks take lines too, but not this many. */
const MAX_LINES = 5 * MAX_ROWS

/** `to` is an address, or an ENS name that is still to be resolved. */
export type Row = { line: number; to: string; amount: bigint; name?: string | undefined; memo?: string | undefined }
export type BadRow = { line: number; text: string; reason: string }
/** A line that is not meant as a payment. `warning` is set on a total that the rows do not add up to. */
export type Skipped = { line: number; text: string; as: 'title' | 'total'; warning?: string }

/** Every line with a letter or a digit in it, but for the header, is in one of the three lists. */
export type PayoutSheet = { rows: Row[]; bad: BadRow[]; skipped: Skipped[]; unusedColumns: string[] }

type Layout = Columns.Columns & { header: string[] | undefined; delimiter: string; decimalCommas: boolean }

const TOTAL = /^(?:(?:grand|sub)?totals?(?:usdc?|amount|due)?|sum|summe|gesamt)$/
const DISPERSE = /^ *"?([^",;|\t=]+?)"?(?: *= *|: +| +)"?(?!0x)([-$€£]?\.?\d[^";|\t]*?)"?,? *$/

/** Refuses a sheet by its size, so that a huge one need not be read first. */
export function assertSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new BursarError('TOO_LARGE', 'A sheet can be at most 500 kB.', 413)
}

/** A file's text, in whichever encoding it was saved. */
export function decode(file: Uint8Array): string {
  assertSize(file.length)
  const text = ensureString(file)
  if (text.includes('\0'))
    throw new Columns.InvalidSheetError(
      'That is not a text file. Save the sheet as CSV, or copy its cells and paste them.',
    )
  return text
}

/**
 * Reads a list of payments: a CSV file, a spreadsheet's cells, Safe's CSV Airdrop file or a disperse list. A fault in
 * one row makes that a bad row, with the reason; a sheet that cannot be made sense of is refused.
 */
export function parse(text: string, setting: Cells.Setting): PayoutSheet {
  assertSize(text.length)
  if ((text.match(/^.*[\p{L}\p{N}]/gmu)?.length ?? 0) > MAX_LINES)
    throw new BursarError('TOO_LARGE', `A sheet can have at most ${MAX_ROWS} rows. Pay it in parts.`, 413)
  const isContact = (cell: string): boolean => Cells.findContact(cell, setting) !== undefined
  const hasPayee = ({ cells }: Line): boolean => cells.some((cell) => PAYEE.test(cell) || isContact(cell))
  const isTotal = (line: Line): boolean => {
    const cells = line.cells.filter((cell) => PAYEE.test(cell) || !TOTAL.test(heading(cell)))
    return cells.length < line.cells.length && !hasPayee({ ...line, cells })
  }
  const { lines, delimiter } = split(undisperse(text, isContact), {
    hasPayee: (line) => hasPayee(line) || Columns.isHeader(line.cells),
    refuse: (message) => new Columns.InvalidSheetError(message),
  })
  const { titles, header, body } = divide(lines, hasPayee)
  const payments = body.filter((line) => !isTotal(line))
  if (payments.length === 0)
    throw new Columns.InvalidSheetError('That holds no payments. Write each row as address,amount.')
  if (payments.length > MAX_ROWS) {
    const message = `A sheet can have at most ${MAX_ROWS} rows, and this one has ${payments.length}. Pay it in parts.`
    throw new BursarError('TOO_LARGE', message, 413)
  }
  const columns = Columns.find(payments.some(hasPayee) ? payments.filter(hasPayee) : payments, header, isContact)
  const decimalCommas = delimiter === ';' || body.some(({ cells }) => /,\d\d?\D*$/.test(cells[columns.amount] ?? ''))
  const layout = { ...columns, header, delimiter, decimalCommas }

  const skipped = titles.map((title): Skipped => ({ ...shown(title), as: 'title' }))
  const sheet: PayoutSheet = { rows: [], bad: [], skipped, unusedColumns: columns.unused }
  for (const line of body) {
    const row = isTotal(line) ? undefined : attempt(() => readRow(line, layout, setting))
    if (!row) skipped.push(readTotal(line, layout, sheet))
    else if (row instanceof BursarError) sheet.bad.push({ ...shown(line), reason: row.message })
    else sheet.rows.push(row)
  }
  return sheet
}

/** Rows as a sheet that `parse` reads back unchanged. */
export function format(rows: readonly Omit<Row, 'line'>[]): string {
  // Three decimals could be taken for thousands, and a bare number in the next cell for the amount's end.
  const figure = (amount: bigint): Csv.Cell => Csv.figure(Money.format(amount).replace(/\.\d{3}$/, '$&0'))
  const cells = rows.map(({ to, amount, name = '', memo = '' }) => [name, to, memo, figure(amount)])
  return Csv.format([['name', 'address', 'memo', 'amount'], ...cells])
}

/** The text of `sheet` without the rows at `lines` and without its totals. It is empty if no row is left. */
export function without(text: string, sheet: PayoutSheet, lines: readonly number[]): string {
  const kept = [...sheet.rows, ...sheet.bad].map(({ line }) => line).filter((line) => !lines.includes(line))
  if (kept.length === 0) return ''
  const gone = [...lines, ...sheet.skipped.flatMap(({ line, as }) => (as === 'total' ? line : []))]
  // A row can run over several lines, so each line goes the way of the last row that began.
  let keeping = true
  const isKept = (_: string, index: number): boolean => {
    keeping = kept.includes(index + 1) || (keeping && !gone.includes(index + 1))
    return keeping
  }
  return text
    .split(/\r\n?|\n/)
    .filter(isKept)
    .join('\n')
}

/** Turns the lines of a disperse list, whose separator can differ from one line to the next, into CSV. */
function undisperse(text: string, isContact: (cell: string) => boolean): string {
  return text.replace(/^.{1,200}$/gm, (line) => {
    const [, payee = '', amount = ''] = DISPERSE.exec(line.replace(/[\u00a0\ufeff]/g, ' ')) ?? []
    // "Flat 2,40" may be 40 to "Flat 2".
    if (!PAYEE.test(payee) && !(isContact(payee) && !amount.includes(','))) return line
    return [payee, ...amount.split(/(?<=\d) +(?=\d)/)].map((cell) => `"${cell}"`).join(',')
  })
}

/** Tells the titles and the header from the rows below them. A header that only repeats the first is passed over. */
function divide(lines: Line[], hasPayee: (line: Line) => boolean): { titles: Line[]; header?: string[]; body: Line[] } {
  const first = lines.findIndex(hasPayee)
  const above = lines.slice(0, first < 0 ? undefined : first)
  const at = above.findLastIndex(({ cells }) => Columns.isHeader(cells))
  const header = above[at]?.cells
  if (!header) {
    const start = lines.findIndex((line) => hasPayee(line) || line.cells.some((cell) => /\d/.test(cell)))
    return { titles: lines.slice(0, Math.max(start, 0)), body: start < 0 ? [] : lines.slice(start) }
  }
  const spelling = (cells: string[]): string => cells.map(heading).join().replace(/,+$/, '')
  const body = lines.slice(at + 1).filter(({ cells }) => spelling(cells) !== spelling(header))
  const isOther = (line: Line): boolean => !hasPayee(line) && line.cells.some((cell) => heading(cell) === 'amount')
  const other = body.find((line) => isOther(line) && Columns.isHeader(line.cells))
  if (other) throw new Columns.InvalidSheetError(`Line ${other.line} is a second header, unlike the first. Use one.`)
  return { titles: lines.slice(0, at), header, body }
}

function readRow({ line, cells }: Line, layout: Layout, setting: Cells.Setting): Row {
  const under = (columns: number[]): string[] => columns.map((column) => cells[column] ?? '')
  const [payeeCell = '', amountCell = ''] = under([layout.payee, layout.amount])
  for (const cell of under(layout.tokenTypes)) Cells.assertTokenType(cell)
  for (const cell of under(layout.tokenAddresses)) Cells.assertTokenAddress(cell, setting)
  for (const cell of under(layout.currencies)) Cells.assertCurrency(cell, setting)
  for (const cell of under(layout.chains).filter(Boolean)) ChainName.assertListed(cell, setting.chainId)
  const payee = Cells.readPayee(payeeCell, setting)
  assertOneAmount(cells, layout)
  const amount = Cells.readAmount(amountCell, layout.decimalCommas)
  if (payee.amount !== undefined && payee.amount !== amount)
    throw new Columns.InvalidSheetError(`Its payment link asks for another amount, ${Money.usdc(payee.amount)}.`)
  const names = under(layout.names)
  const name = Cells.readWords(
    names.some(Boolean) || !Cells.findContact(payeeCell, setting) ? names : [payeeCell],
    'name',
  )
  return { line, to: payee.address ?? payee.ens, amount, name, memo: Cells.readWords(under(layout.memos), 'memo') }
}

/** A comma that is not in quotes cuts "1,250.00" in two, and moves the cells after it. */
function assertOneAmount(cells: string[], { amount, header, delimiter }: Layout): void {
  const [whole = '', next = ''] = cells.slice(amount)
  const isLonger = header !== undefined && cells.length > header.length
  const title = header?.[amount + 1] ?? ''
  const isOutOfPlace = isLonger || !title || Columns.holdsWords(title)
  if (delimiter === ',' && isOutOfPlace && /^[^.,]*\d$/.test(whole) && /^\d/.test(next) && Columns.isNumber(next))
    throw new Columns.InvalidSheetError(
      `Its amount could be ${whole} or ${whole},${next}. Write it with a decimal point and no comma.`,
    )
  if (header && cells.slice(header.length).some(Boolean))
    throw new Columns.InvalidSheetError('It has more cells than the header. Put a cell that holds a comma in quotes.')
  if (!header && cells.filter(Columns.isNumber).length > 1)
    throw new Columns.InvalidSheetError('It holds more than one number. Add a header with "amount" over the right one.')
}

/** A total is compared with all the rows above it, and with those since the total before. */
function readTotal(line: Line, layout: Layout, { rows, skipped }: PayoutSheet): Skipped {
  const total = { ...shown(line), as: 'total' } as const
  const stated = attempt(() => Cells.readAmount(line.cells[layout.amount] ?? '', layout.decimalCommas))
  const sumAfter = (start: number): bigint => Money.sum(rows.flatMap((row) => (row.line > start ? row.amount : [])))
  if (stated instanceof BursarError || [0, skipped.at(-1)?.line ?? 0].map(sumAfter).includes(stated)) return total
  return { ...total, warning: `The rows that could be read above it add up to ${Money.usdc(sumAfter(0))}.` }
}

function shown({ line, cells }: Line): { line: number; text: string } {
  return { line, text: cells.filter(Boolean).join(', ').slice(0, 160) }
}

function attempt<Result>(read: () => Result): Result | BursarError {
  try {
    return read()
  } catch (error) {
    if (error instanceof BursarError) return error
    throw error
  }
}
