import Papa from 'papaparse'
import { BursarError } from '../errors.ts'
import * as Name from '../reading/name.ts'

export class InvalidAddressBookError extends BursarError {
  override name = 'InvalidAddressBookError'

  constructor(message: string) {
    super('INVALID_ADDRESS_BOOK', message)
  }
}

/** One row below the header, numbered as a spreadsheet shows it. `spills` means that it has cells too many. */
export type Row = { row: number; spills: boolean } & Record<
  'address' | 'name' | 'chain' | 'trusted' | 'blocked',
  string
>

type Line = { row: number; cells: string[] }
type Layout = { address: number; names: number[]; chain: number }

const DELIMITERS = [',', ';', '\t', '|']
const MAX_COLUMNS = 100

/** What is meant as a payee, even if it is mistyped. */
const PAYEE = /^[^\p{L}\p{N}]{0,3}(?:(?:[a-z\d:-]{1,30}:)?0x[\da-z….]{3,80}|[^\s,;|]{1,200}\.eth)[^\p{L}\p{N}]{0,3}$/iu

/** A row with no letter or digit is empty, or only a rule across the page. */
const WORDED = /[\p{L}\p{N}]/u

/** Headings as `heading` spells them. Of several that could be the name, the earliest here wins. */
const ADDRESS =
  /^(?:wallet|eth|evm|base|usdc|payee|recipient|contact)?(?:address|addr|adresse|direccion)$|^wallet$|^receiver$/
const CHAIN = /^(?:(?:block)?chain|network)(?:id|name|ids|s)?$/
const AMOUNT = /^(?:amount|value)$/
const NAMES = [
  /^(?:full|display|contact|payee|recipient)?name$|^(?:nom|nombre|nome|naam)$/,
  /^(?:label|alias|nickname|contact|payee|recipient|(?:private)?nametag)$/,
  /^(?:first|given|last|family|sur)name$/,
]

/** What a payout sheet has in its first column, which would otherwise pass for names. */
const TOKEN_TYPE = /^(?:native|erc-?(?:20|721|1155)|nft)$/i

/** Finds the table in a CSV file, whatever its separator, its header and the order of its columns. */
export function parse(text: string): Row[] {
  const lines = split(text)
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
  if (isPayoutSheet(body.filter(hasPayee), headings))
    throw new InvalidAddressBookError(
      'That file is a payout sheet: it lists payments, and has no column of names. To keep its payees, add one headed "name".',
    )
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

function heading(cell: string): string {
  return Name.key(cell).replace(/[^a-z]/g, '')
}

function isHeader(cells: string[]): boolean {
  const headings = cells.filter(Boolean).map(heading)
  return headings.length > 1 && headings.some((text) => [ADDRESS, ...NAMES].some((known) => known.test(text)))
}

/** The rows that are not empty, split at whichever separator sets the most addresses apart. */
function split(text: string): Line[] {
  const readings = DELIMITERS.filter((delimiter) => delimiter === ',' || text.includes(delimiter)).map((delimiter) => {
    // A quote only opens a cell directly after the separator, but people type a space there.
    const spaced = new RegExp(`(^|[${delimiter}]) {0,9}("[^"]*(?:""[^"]*)*")`, 'gm')
    const tidy = text.replace(/\r\n?/g, '\n').replace(spaced, '$1$2')
    const { data, errors } = Papa.parse<string[]>(tidy, { delimiter, newline: '\n' })
    const lines = data
      .map((cells, index) => ({ row: index + 1, cells: cells.map((cell) => cell.trim()) }))
      .filter(
        ({ row, cells }) => cells.some((cell) => WORDED.test(cell)) && !(row === 1 && /^sep=.?$/i.test(cells.join(''))),
      )
    return { lines, errors, found: lines.filter((line) => line.cells.length > 1 && hasPayee(line)).length }
  })
  const { lines, errors } = readings.reduce((best, next) => (next.found > best.found ? next : best))
  if (errors[0])
    throw new InvalidAddressBookError(
      `Row ${(errors[0].row ?? 0) + 1} opens a quotation mark that does not end its cell.`,
    )
  if (lines.some(({ cells }) => cells.slice(MAX_COLUMNS).some(Boolean)))
    throw new InvalidAddressBookError(`An address book can have at most ${MAX_COLUMNS} columns.`)
  return lines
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
