import * as Address from '../../../shared/address.ts'
import type { AddressBook, Mark } from '../../../shared/address-book/address-book.ts'
import type { KnownPayee } from '../../../shared/api/payees.ts'
import * as Name from '../../../shared/reading/name.ts'

/** The trust and blocks that are not in force yet, each once. */
export function missingMarks(marks: Mark[], payees: readonly KnownPayee[], blockedNames: string[]): Mark[] {
  const seen = new Set([
    ...payees.flatMap(({ address, trusted }) => (trusted ? `trust:${address}` : [])),
    ...payees.flatMap(({ address, blocked }) => (blocked ? `block:${address}` : [])),
    ...blockedNames.map((name) => `blockName:${name}`),
  ])
  return marks.filter(({ kind, subject }) => !seen.has(`${kind}:${subject}`) && seen.add(`${kind}:${subject}`))
}

/** Works out what an import would add. It never moves a name to another address, and never lifts trust or a block. */
export function planImport(book: AddressBook, payees: readonly KnownPayee[], blockedNames: string[]): AddressBook {
  const taken = new Map(payees.flatMap(({ names, address }) => names.map((name) => [Name.key(name), address] as const)))
  const marks = missingMarks(book.marks, payees, blockedNames)
  const result: AddressBook = { entries: [], marks, leftOut: [...book.leftOut] }
  const marked = new Set(marks.map(({ row }) => row))
  for (const entry of book.entries) {
    const { row, name, address } = entry
    const known = taken.get(Name.key(name))
    if (!known) result.entries.push(entry)
    else if (known !== address) {
      const reason = `You have this name for another address, ${Address.shorten(known)}. To move it, add it by hand.`
      result.leftOut.push({ row, name, reason })
    } else if (!marked.has(row)) result.leftOut.push({ row, name, reason: 'You already have this payee.' })
  }
  result.leftOut.sort((a, b) => a.row - b.row)
  return result
}
