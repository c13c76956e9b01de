import * as Address from '../../../shared/address.ts'
import type { AddressBook } from '../../../shared/address-book/address-book.ts'
import type { KnownPayee } from '../../../shared/api/payees.ts'
import * as Name from '../../../shared/reading/name.ts'

/** Works out what an import would add. It never moves a name to another address, so it needs no signature. */
export function planImport({ entries, leftOut }: AddressBook, payees: readonly KnownPayee[]): AddressBook {
  const taken = new Map(payees.flatMap(({ names, address }) => names.map((name) => [Name.key(name), address] as const)))
  const result: AddressBook = { entries: [], leftOut: [...leftOut] }
  for (const entry of entries) {
    const { row, name, address } = entry
    const known = taken.get(Name.key(name))
    if (!known) result.entries.push(entry)
    else if (known === address) result.leftOut.push({ row, name, reason: 'You already have this payee.' })
    else {
      const reason = `You have this name for another address, ${Address.shorten(known)}. To move it, add it by hand.`
      result.leftOut.push({ row, name, reason })
    }
  }
  result.leftOut.sort((a, b) => a.row - b.row)
  return result
}
