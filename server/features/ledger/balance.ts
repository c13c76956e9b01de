import type { Scope } from '../../journal/journal.ts'
import * as Entries from './entries.ts'
import * as Totals from './totals.ts'

/** The id of the starting balance. An owner has at most one. */
export const OPENING = 'opening'

/** The date of the starting balance, if the owner has given one. */
export async function startedOn(at: Scope): Promise<string | undefined> {
  const opening = await Entries.find(at, OPENING)
  return opening?.state === 'live' ? opening.date : undefined
}

/**
 * The ledger's balance, now or at the end of a day, if it means anything. It does not without a starting balance, nor
 * below zero, where it shows only that the owner has spent money which the ledger never knew of.
 */
export async function known(at: Scope, date?: string): Promise<bigint | undefined> {
  const start = await startedOn(at)
  if (!start || (date && date < start)) return undefined
  const balance = await (date ? Totals.balanceOn(at, date) : Totals.balance(at))
  return balance < 0n ? undefined : balance
}
