import * as Money from '../../../../../shared/money.ts'
import type { Turn } from '../../definition.ts'
import { lastPrice, rhythmOf } from '../money/price.ts'

/** What the ledger says of a cost that is no bill or schedule. Rent and the like get their rhythm, for "and per week?". */
export async function describeLastPaid(turn: Turn, what: string): Promise<string | undefined> {
  const price = turn.memoryOff ? undefined : await lastPrice(turn, what)
  const rhythm = price && (await rhythmOf(turn, what))
  return rhythm ? `${price.source} I take that for ${Money.usdc(price.amount)} a ${rhythm.every}.` : price?.source
}
