import Papa from 'papaparse'
import * as Name from '../reading/name.ts'

/** `row` is the number that a spreadsheet shows. `line` is an editor's: it is higher after a cell with a line break. */
export type Line = { row: number; line: number; cells: string[] }
export type Table = { lines: Line[]; delimiter: string }

const DELIMITERS = [',', ';', '\t', '|']
export const MAX_COLUMNS = 100

/** What is meant as a payee, even if it is mistyped. */
export const PAYEE =
  /^[^\p{L}\p{N}]{0,3}(?:(?:[a-z\d:-]{1,30}:)?0x[\da-z….]{3,80}|[^\s,;|]{1,200}\.eth)[^\p{L}\p{N}]{0,3}$/iu

/** A row with no letter or digit is empty, or only a rule across the page. */
const WORDED = /[\p{L}\p{N}]/u

/** Headings as `heading` spells them. Of several that could be the name, the earliest here wins. */
export const ADDRESS =
  /^(?:wallet|eth|evm|base|usdc|payee|recipient|contact)?(?:address|addr|adresse|direccion)$|^wallet$|^receiver$/
export const CHAIN = /^(?:(?:block)?chain|network)(?:id|name|ids|s)?$/
export const NAMES = [
  /^(?:full|display|contact|payee|recipient)?name$|^(?:nom|nombre|nome|naam)$/,
  /^(?:label|alias|nickname|contact|payee|recipient|(?:private)?nametag)$/,
  /^(?:first|given|last|family|sur)name$/,
]

/** What Safe's CSV Airdrop file has in its first column. */
export const TOKEN_TYPE = /^(?:native|erc-?(?:20|721|1155)|nft)$/i

export function heading(cell: string): string {
  return Name.key(cell).replace(/[^a-z]/g, '')
}

type SplitOptions = { hasPayee(line: Line): boolean; refuse(message: string): Error }

/** The rows that are not empty, split at whichever separator sets the most payees apart. */
export function split(text: string, { hasPayee, refuse }: SplitOptions): Table {
  const readings = DELIMITERS.filter((delimiter) => delimiter === ',' || text.includes(delimiter)).map((delimiter) => {
    // A quote only opens a cell directly after the separator, but people type a space there.
    const spaced = new RegExp(`(^|[${delimiter}]) {0,9}("[^"]*(?:""[^"]*)*")`, 'gm')
    const tidy = text.replace(/\r\n?/g, '\n').replace(spaced, '$1$2')
    const { data, errors } = Papa.parse<string[]>(tidy, { delimiter, newline: '\n' })
    const lines = numbered(data).filter(
      ({ row, cells }) => cells.some((cell) => WORDED.test(cell)) && !(row === 1 && /^sep=.?$/i.test(cells.join(''))),
    )
    return { lines, delimiter, errors, found: lines.filter((line) => line.cells.length > 1 && hasPayee(line)).length }
  })
  const { lines, delimiter, errors } = readings.reduce((best, next) => (next.found > best.found ? next : best))
  if (errors[0]) throw refuse(`Row ${(errors[0].row ?? 0) + 1} opens a quotation mark that does not end its cell.`)
  if (lines.some(({ cells }) => cells.slice(MAX_COLUMNS).some(Boolean)))
    throw refuse(`A file can have at most ${MAX_COLUMNS} columns.`)
  return { lines, delimiter }
}

function numbered(rows: string[][]): Line[] {
  let next = 1
  return rows.map((cells, index) => {
    const line = next
    next += cells.join('').split('\n').length
    return { row: index + 1, line, cells: cells.map((cell) => cell.trim()) }
  })
}
