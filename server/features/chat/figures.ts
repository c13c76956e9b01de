import * as Money from '../../../shared/money.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Figures } from '../intent/context.ts'
import { run } from '../query/run.ts'
import type { Turn } from './definition.ts'
import { vaultOf } from './vault.ts'

/** Every wording in `intents/sum-wordings.ts` that rests on the past holds one of these, and other messages are spared the query. */
const LOOKS_BACK =
  /\b(?:normal|last|this|next)\b.*\b(?:time|before|months?|weeks?)\b|\b(?:split|usual|always|same|rent|what i (?:just )?(?:paid|sent|gave))/i
/** Only these are worth asking the chain for a vault that has not been read yet. If it does not answer, Bursar asks for the amount. */
const MAY_NEED_BALANCE = /\b(?:my balance|(?:everything|all) (?:except|i have)|the rest|half|percent)\b|%/i
const MAX_PAID = 200

/** The figures that a message may give an amount by: "half my balance", "the same as last time". */
export async function figuresFor(turn: Turn): Promise<Figures> {
  const { at, text, memoryOff } = turn
  const vault = MAY_NEED_BALANCE.test(text) ? await vaultOf(turn).catch(() => null) : await snapshotOf(at)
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
