import { type Address, shorten } from '../../../../shared/address.ts'
import type * as Calendar from '../../../../shared/calendar.ts'
import * as Dates from '../../../../shared/dates.ts'
import * as Money from '../../../../shared/money.ts'
import { payeeCards } from '../../../actions/present.ts'
import { localDate } from '../../../memory/local-time.ts'
import type { Span } from '../../intent/grammar/dates.ts'
import type { Party } from '../../intent/party.ts'
import * as Entries from '../../ledger/entries.ts'
import * as Goals from '../../ledger/goals.ts'
import { type Filter, select } from '../../ledger/list.ts'
import * as Totals from '../../ledger/totals.ts'
import type { Handler, Turn } from '../definition.ts'
import { who } from '../words.ts'
import { assertOn } from './ledger.ts'

async function daysOf({ at }: Turn, { since, until }: Span): Promise<Calendar.Days> {
  return { first: await localDate(at, since), last: await localDate(at, Math.max(since, until - 1)) }
}

/** The three largest entries that fit, a line each. */
async function largest({ at, context }: Turn, filter: Filter): Promise<string[]> {
  const rows = await select(at, context.db.store, filter)
    .selectAll()
    .orderBy('amount', 'desc')
    .orderBy('seq')
    .limit(3)
    .execute()
  return (await Entries.present(at, rows)).map(({ amount, note, name, party, date }) => {
    const what = note || name || (party && shorten(party))
    return `• ${Money.usdc(amount)}${what ? `, ${what}` : ''}, on ${Dates.format(date)}`
  })
}

export const summary: Handler<{ span: Span }> = {
  async answer(turn, { span }) {
    assertOn(turn)
    const days = await daysOf(turn, span)
    const { income, spent } = Totals.flow(await Totals.byDay(turn.at, days))
    const net = Money.from(income) - Money.from(spent)
    const result = net === 0n ? 'even' : net > 0n ? `up ${Money.display(net)}` : `down ${Money.display(-net)}`
    const expenses = await largest(turn, { type: 'expense', days })
    const goals = await Goals.list(turn.at, await localDate(turn.at))
    const lines = [
      income === '0' && spent === '0'
        ? `No money came in or went out ${span.label}.`
        : `${Money.usdc(income)} came in and ${Money.usdc(spent)} went out ${span.label}, so you are ${result}.`,
      ...(expenses.length > 0 ? ['The largest spending:', ...expenses] : []),
      `Your ledger stands at ${Money.usdc(await Totals.balance(turn.at))}.`,
      ...goals.slice(0, 3).map(Goals.describe),
    ]
    return { reply: lines.join('\n') }
  },
}

/** What the ledger says to "how much came in?" or "how much did I spend?". Nothing, if the vault's answer is all. */
export async function tally(
  turn: Turn,
  intent: { direction: 'in' | 'out'; payee?: Party | undefined; about?: string | undefined; span?: Span | undefined },
  located?: { to: Address },
): Promise<string | undefined> {
  const { direction, about, span } = intent
  if (direction === 'in') assertOn(turn)
  else if (turn.memoryOff) return undefined
  const party = located && { ...located, name: (await payeeCards(turn.at, [located.to]))(located.to).name }
  const days = span && (await daysOf(turn, span))
  const filter = { type: direction === 'in' ? 'income' : 'expense', search: about, party, days } as const
  const fitting = select(turn.at, turn.context.db.store, filter)
  if (direction === 'out' && !(await fitting.select('id').where('origin', '=', 'typed').limit(1).executeTakeFirst()))
    return undefined
  const { amount } = await fitting
    .select((eb) => eb.fn.sum<bigint | null>('amount').as('amount'))
    .executeTakeFirstOrThrow()
  const [way, topic] = direction === 'in' ? ['from', 'from'] : ['to', 'on']
  const which = `${party ? ` ${way} ${who(party)}` : ''}${about ? ` ${topic} ${about}` : ''} ${span?.label ?? 'so far'}`
  if (!amount) return `Nothing came in${which}.`
  const head =
    direction === 'in' ? `${Money.usdc(amount)} came in` : `You ${party ? 'paid' : 'spent'} ${Money.usdc(amount)}`
  return [`${head}${which}. The largest:`, ...(await largest(turn, filter))].join('\n')
}

/** The ledger's balance in a sentence, for somebody who has told of money outside the vault. */
export async function standing({ at, context, memoryOff }: Turn): Promise<string[]> {
  const typed = select(at, context.db.store, {}).select('id').where('origin', '=', 'typed').limit(1)
  if (memoryOff || !(await typed.executeTakeFirst())) return []
  return [`With the money that you’ve told me of, your ledger stands at ${Money.usdc(await Totals.balance(at))}.`]
}
