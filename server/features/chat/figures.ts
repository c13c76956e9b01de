import * as Money from '../../../shared/money.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Figures } from '../intent/context.ts'
import { run } from '../query/run.ts'
import type { Turn } from './definition.ts'

/** Every wording in `intents/sums.ts` that rests on the past holds one of these, and other messages are spared the query. */
const LOOKS_BACK = /\b(?:same|usual|normal|last|this|next)\b.*\b(?:time|before|months?|weeks?)\b|\b(?:usual|always)/i
const MAX_PAID = 200

/** The figures that a message may give an amount by: "half my balance", "the same as last time". */
export async function figuresFor({ at, text, memoryOff }: Turn): Promise<Figures> {
  const vault = await snapshotOf(at)
  const shape = { type: 'list', limit: MAX_PAID } as const
  const past = !memoryOff && LOOKS_BACK.test(text) ? await run(at, { filter: { direction: 'out' }, shape }) : undefined
  return {
    balance: vault ? Money.format(vault.balance) : undefined,
    paid: (past?.items ?? []).map(({ amount, note, date, party }) => ({
      amount: Money.format(amount),
      note,
      date,
      party,
    })),
  }
}
