import { ensureString } from 'ensure-string'
import * as Address from '../address.ts'
import * as Chains from '../chains.ts'
import * as Csv from '../csv.ts'
import { BursarError } from '../errors.ts'
import { blockName, contact } from '../kinds/payees.ts'
import * as ChainName from '../reading/chain-name.ts'
import * as Name from '../reading/name.ts'
import * as Payee from '../reading/payee.ts'
import * as AddressTable from './address-table.ts'

export const MAX_BYTES = 1_000_000
export const MAX_ROWS = 5000

export type Entry = { name: string; address: Address.Address }
/** `row` is the number that a spreadsheet shows. */
export type Kept = Entry & { row: number }
export type LeftOut = { row: number; name: string; reason: string }
/** A row's "yes" under `trusted` or `blocked`. A row with only a name blocks that name. */
export type Mark = { row: number; name: string; kind: 'trust' | 'block' | 'blockName'; subject: string }
export type AddressBook = { entries: Kept[]; marks: Mark[]; leftOut: LeftOut[] }

/** One row of Bursar's own form. */
export type Standing = { address?: Address.Address; name?: string; trusted: boolean; blocked: boolean }

/** Refuses a file by its size, so that a huge one need not be read first. */
export function assertSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new BursarError('TOO_LARGE', 'An address book can be at most 1 MB.', 413)
}

/**
 * Reads a CSV address book, such as Safe's `address,name,chainId`. With a `rail`, rows for other chains are left out.
 * A fault in one row leaves that row out, with the reason; a file that cannot be made sense of is refused.
 */
export function parse(file: Uint8Array, rail?: Payee.Rail): AddressBook {
  assertSize(file.length)
  const rows = AddressTable.parse(ensureString(file))
  if (rows.length > MAX_ROWS) throw new BursarError('TOO_LARGE', 'An address book can have at most 5,000 rows.', 413)
  const book: AddressBook = { entries: [], marks: [], leftOut: [] }
  const byName = new Map<string, Kept[]>()
  for (const row of rows) {
    try {
      const entry = readRow(row, rail, book.marks)
      if (!entry) continue
      const namesakes = byName.get(Name.key(entry.name)) ?? []
      byName.set(Name.key(entry.name), namesakes)
      namesakes.push(entry)
    } catch (error) {
      if (!(error instanceof BursarError)) throw error
      book.leftOut.push({ row: row.row, name: row.name.slice(0, 80), reason: error.message })
    }
  }
  for (const namesakes of byName.values()) sortOut(namesakes, book)
  book.leftOut.sort((a, b) => a.row - b.row)
  return book
}

/** An address book in Safe's format, which `parse` reads back unchanged. */
export function format(entries: readonly Entry[], chainId: number): string {
  const rows = entries.map(({ address, name }) => [address, name, `${chainId}`])
  return Csv.BOM + Csv.format([['address', 'name', 'chainId'], ...rows])
}

/** Safe's columns, and then whether each payee is trusted and blocked. */
export function formatWithStanding(payees: readonly Standing[], chainId: number): string {
  const word = (on: boolean): string => (on ? 'yes' : 'no')
  const rows = payees.map(({ address = '', name = '', trusted, blocked }) => [
    address,
    name,
    `${chainId}`,
    word(trusted),
    word(blocked),
  ])
  return Csv.BOM + Csv.format([['address', 'name', 'chainId', 'trusted', 'blocked'], ...rows])
}

/** Returns a row's contact, if it names one. Its marks are kept even if its name is no good, so that no block is lost. */
function readRow(row: AddressTable.Row, rail: Payee.Rail | undefined, marks: Mark[]): Kept | undefined {
  if (row.spills) refuseFile('It has more cells than the header. Put a name that holds a comma in quotes.')
  const [trusted, blocked] = [isYes(row, 'trusted'), isYes(row, 'blocked')]
  const name = Csv.unguard(row.name)
    .replace(/[\n\t]+/g, ' ')
    .normalize('NFC')
  const mark = (kind: Mark['kind'], subject: string): void => void marks.push({ row: row.row, name, kind, subject })
  if (blocked && !row.address && blockName.subject.safeParse(name).success)
    return void mark('blockName', Name.key(name))

  const address = readAddress(row, rail)
  if (trusted) mark('trust', address)
  if (blocked) mark('block', address)
  if (!Name.key(name)) return trusted || blocked ? undefined : refuseFile('It has no name.')
  const checked = contact.value.safeParse({ name, address })
  if (!checked.success) refuseFile(`Its name cannot be used. ${checked.error.issues[0]?.message}`)
  return { row: row.row, name: checked.data.name, address }
}

function isYes(row: AddressTable.Row, column: 'trusted' | 'blocked'): boolean {
  if (/^(?:yes|y|true|1|x)$/i.test(row[column])) return true
  if (/^(?:no|n|false|0|-|)$/i.test(row[column])) return false
  return refuseFile(`Under "${column}" it says "${row[column].slice(0, 30)}". Write yes or no.`)
}

function readAddress(row: AddressTable.Row, rail: Payee.Rail | undefined): Address.Address {
  if (!row.address) refuseFile('It has no address.')
  const { address } = rail
    ? Payee.parse(row.address, rail)
    : Payee.parse(row.address.replace(/^.*:(?=0x)/, ''), { chainId: Chains.base.id, token: Chains.base.usdc })
  if (!address) refuseFile('An ENS name can be pointed elsewhere. Give the address itself.')
  if (address === Address.ZERO || address === rail?.token) refuseFile('Money sent to that address would be lost.')
  if (rail && row.chain) ChainName.assertListed(row.chain, rail.chainId)
  return address
}

/** Keeps the first of identical rows. Of rows that give one name different addresses, none is safe to keep. */
function sortOut(namesakes: Kept[], { entries, leftOut }: AddressBook): void {
  const [first] = namesakes
  if (!first) return
  const rival = namesakes.find(({ address }) => address !== first.address)
  if (!rival) entries.push(first)
  for (const { row, name, address } of namesakes.slice(rival ? 0 : 1)) {
    const other = address === first.address ? rival : first
    const reason = other
      ? `Row ${other.row} gives this name another address. Rename one of them.`
      : `It repeats row ${first.row}.`
    leftOut.push({ row, name, reason })
  }
}

function refuseFile(reason: string): never {
  throw new AddressTable.InvalidAddressBookError(reason)
}
