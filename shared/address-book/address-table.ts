import { BursarError } from '../errors.ts'
import { ADDRESS, CHAIN, heading, type Line, MAX_COLUMNS, NAMES, PAYEE, split, TOKEN_TYPE } from './table.ts'

export class InvalidAddressBookError extends BursarError {
  override name = 'InvalidAddressBookError'

  constructor(message: string) {
    super('INVALID_ADDRESS_BOOK', message)
  }
}

/** The file lists payments, not payees. */
export class PayoutSheetError extends InvalidAddressBookError {
  override name = 'PayoutSheetError'

  constructor() {
    super(
      'That file is a payout sheet: it lists payments, and has no column of names. To keep its payees, add one headed "name".',
    )
  }
}

/** One row below the header, numbered as a spreadsheet shows it. `spills` means that it has cells too many. */
export type Row = { row: number; spills: boolean } & Record<
  'address' | 'name' | 'chain' | 'trusted' | 'blocked',
  string
>

type Layout = { address: number; names: number[]; chain: number }

const AMOUNT = /^(?:amount|value)$/

/** Finds the table in a CSV file, whatever its separator, its header and the order of its columns. */
export function parse(text: string): Row[] {
  const { lines } = split(text, { hasPayee, refuse: (message) => new InvalidAddressBookError(message) })
  const first = lines.findIndex(hasPayee)
  const above = lines.slice(0, first < 0 ? undefined : first)
  const header = above.findLast(({ cells }) => isHeader(cells))
  const headings = header?.cells.map(heading) ?? []
  // A list of blocks may hold only names.
  const listsBlocks = headings.includes('blocked') && headings.some((text) => ADDRESS.test(text))
  if (first < 0 && !listsBlocks && (header ? header !== lines.at(-1) : true))
    throw new InvalidAddressBookError('That file holds no addresses. Each row needs a name and a whole 0x address.')
  const body = lines.filter((line) => line.row > (header?.row ?? 0) && (hasPayee(line) || !isHeader(line.cells)))
  if (body.length === 0) return []
  if (isPayoutSheet(body.filter(hasPayee), headings)) throw new PayoutSheetError()
  const { address, names, chain } = findLayout(body.filter(hasPayee), headings)
  return body.map(({ row, cells }) => ({
    row,
    address: cells[address] ?? '',
    name: names.flatMap((column) => cells[column] || []).join(' '),
    chain: cells[chain] ?? '',
    trusted: cells[headings.indexOf('trusted')] ?? '',
    blocked: cells[headings.indexOf('blocked')] ?? '',
    spills: header !== undefined && cells.slice(headings.length).some(Boolean),
  }))
}

function hasPayee({ cells }: Line): boolean {
  return cells.some((cell) => PAYEE.test(cell))
}

function isPayoutSheet(payees: Line[], headings: string[]): boolean {
  const isNamed = headings.some(
    (text, column) =>
      NAMES.some((known) => known.test(text)) && payees.some(({ cells }) => !PAYEE.test(cells[column] ?? '')),
  )
  if (isNamed || payees.length === 0) return false
  return headings.some((text) => AMOUNT.test(text)) || payees.every(({ cells }) => TOKEN_TYPE.test(cells[0] ?? ''))
}

function isHeader(cells: string[]): boolean {
  const headings = cells.filter(Boolean).map(heading)
  return headings.length > 1 && headings.some((text) => [ADDRESS, ...NAMES].some((known) => known.test(text)))
}

function findLayout(lines: Line[], headings: string[]): Layout {
  const columns = Array.from({ length: MAX_COLUMNS }, (_, column) => column).filter(
    (column) => headings[column] || lines.some(({ cells }) => cells[column]),
  )
  const headed = (pattern: RegExp): number[] => columns.filter((column) => pattern.test(headings[column] ?? ''))
  const count = (column: number, pattern: RegExp): number =>
    lines.filter(({ cells }) => pattern.test(cells[column] ?? '')).length

  const labelled = headed(ADDRESS).filter((column) => count(column, PAYEE) > 0 || headings.includes('blocked'))
  const [address, rival] = labelled.length
    ? labelled
    : columns.filter((column) => count(column, PAYEE) * 2 > lines.length)
  if (address === undefined || rival !== undefined)
    throw new InvalidAddressBookError('More than one column holds addresses. Head only the right one "address".')

  const others = columns.filter((column) => column !== address)
  const numeric = (column: number): boolean => count(column, /\p{L}/u) === 0
  // With no header, only Safe's own order says that a number is a chain.
  const chain = (headings.length ? headed(CHAIN)[0] : others.find((column) => column === 2 && numeric(column))) ?? -1
  const named = NAMES.map((pattern) => headed(pattern).filter((column) => column !== address))
  const best = named.findIndex((found) => found.length > 0)
  if (best >= 0) return { address, chain, names: named[best]?.slice(0, best === NAMES.length - 1 ? 2 : 1) ?? [] }
  const worded = others.filter((column) => column !== chain && !numeric(column))
  if (worded.length === 0) throw new InvalidAddressBookError('That file has addresses, but no column of names.')
  if (worded.length > 1)
    throw new InvalidAddressBookError(
      'More than one column could hold the names. Head the right one "name", and quote names that hold a comma.',
    )
  return { address, chain, names: worded }
}
