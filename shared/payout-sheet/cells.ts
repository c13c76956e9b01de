import type { Address } from '../address.ts'
import { PAYEE } from '../address-book/table.ts'
import * as f from '../api/fields.ts'
import * as Csv from '../csv.ts'
import * as Amount from '../reading/amount.ts'
import * as Currency from '../reading/currency.ts'
import * as Name from '../reading/name.ts'
import * as Payee from '../reading/payee.ts'
import { InvalidSheetError } from './columns.ts'

/** The chain and token that Bursar pays in, and the contacts' addresses by their names as `Name.key` spells them. */
export type Setting = Payee.Rail & { contacts: ReadonlyMap<string, Address> }

const USDC = new RegExp(`^(?:${Currency.DOLLARS}|usd coin)$`, 'i')
const SCIENTIFIC = /^[+-]?\d[\d.,]*e[+-]?\d+$/i

function refuse(reason: string): never {
  throw new InvalidSheetError(reason)
}

function quote(cell: string): string {
  return `"${cell.length > 50 ? `${cell.slice(0, 50)}…` : cell}"`
}

/** No contact's name can stand in for something that is written as an address or an ENS name. */
export function findContact(cell: string, { contacts }: Setting): Address | undefined {
  return PAYEE.test(cell) ? undefined : contacts.get(Name.key(Csv.unguard(cell)))
}

export function readPayee(cell: string, setting: Setting): Payee.Payee {
  if (!cell) refuse('It has no address.')
  const contact = findContact(cell, setting)
  if (contact) return { address: contact }
  if (SCIENTIFIC.test(cell))
    refuse(`A spreadsheet has turned its address into the number ${quote(cell)}. Format that column as text.`)
  if (!/0x|^https?:|\.eth\b|^[\da-f]{40}$/i.test(cell))
    refuse(`${quote(cell)} is not an address, and no contact has that name.`)
  return Payee.parse(cell, setting)
}

/** `decimalCommas` says that the sheet may write 1.25 as "1,250". */
export function readAmount(cell: string, decimalCommas: boolean): bigint {
  if (!cell) refuse('It has no amount.')
  if (cell.length > 60 || !/\p{Nd}/u.test(cell)) refuse(`${quote(cell)} is not an amount. Write one such as 12.50.`)
  if (SCIENTIFIC.test(cell))
    refuse(`${quote(cell)} is in scientific notation, which may have lost digits. Write the amount in full.`)
  if (/\(.*\d.*\)|\d ?-$/.test(cell) && !/[a-z]/i.test(cell)) refuse('An amount cannot be negative.')
  const [, whole, part] = /^\D*([1-9]\d{0,2}),(\d{3})\D*$/.exec(cell) ?? []
  if (decimalCommas && whole) throw new Amount.AmbiguousAmountError(cell, `Write ${whole}${part} or ${whole}.${part}0.`)
  return Amount.parse(cell)
}

export function assertCurrency(cell: string, { token }: Setting): void {
  if (/0x/i.test(cell) ? cell.replace(/^.*:/, '').toLowerCase() !== token.toLowerCase() : cell && !USDC.test(cell))
    refuse(
      `It is in ${/0x/i.test(cell) ? `another token, ${cell.slice(0, 60)}` : quote(cell)}. Bursar pays only in USDC.`,
    )
}

export function assertTokenType(cell: string): void {
  if (/^native$/i.test(cell)) refuse('It sends ETH. Bursar pays only in USDC.')
  if (/^(?:nft|erc-?(?:721|1155))$/i.test(cell)) refuse('It sends an NFT. Bursar pays only in USDC.')
  if (!/^(?:erc-?20)?$/i.test(cell)) refuse(`Its token type is ${quote(cell)}. Bursar pays only in USDC.`)
}

export function assertTokenAddress(cell: string, setting: Setting): void {
  if (!cell) refuse('Its token address is blank, which stands for ETH. Bursar pays only in USDC.')
  assertCurrency(cell, setting)
}

const LINES = { name: f.line(80), memo: f.line(280) }

/** A name or a memo, on one line. */
export function readWords(cells: string[], what: keyof typeof LINES): string | undefined {
  const text = cells
    .filter(Boolean)
    .map(Csv.unguard)
    .join(what === 'name' ? ' ' : ', ')
    .replace(/[\n\t]+/g, ' ')
    .normalize('NFC')
  if (!Name.key(text)) return undefined
  const checked = LINES[what].safeParse(text)
  return checked.data ?? refuse(`Its ${what} cannot be used. ${checked.error?.issues[0]?.message}`)
}
