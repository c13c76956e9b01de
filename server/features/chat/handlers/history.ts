import * as Money from '../../../../shared/money.ts'
import { counted } from '../../../../shared/words.ts'
import { payeeCards } from '../../../actions/present.ts'
import { contains } from '../../../db/search.ts'
import type { Span } from '../../intent/grammar/dates.ts'
import type { Party } from '../../intent/party.ts'
import { locate } from '../../names/request.ts'
import type { Handler } from '../definition.ts'
import { day, who } from '../words.ts'
import { tally } from './summary.ts'

/** What the vault has paid or, where the ledger knows more, what that says. */
export const history: Handler<{
  direction: 'in' | 'out'
  payee?: Party | undefined
  about?: string | undefined
  span?: Span | undefined
}> = {
  async answer(turn, intent) {
    const { payee, about, span } = intent
    const { sql, owner } = turn.at
    const located = payee && (await locate(turn, payee))
    const told = await tally(turn, intent, located)
    if (told) return { reply: told }
    let paid = sql
      .selectFrom('actions')
      .where((eb) => eb.and({ owner, status: 'confirmed' }))
      .where('kind', 'in', ['payment', 'x402'])
    if (located) paid = paid.where('to', '=', located.to)
    if (about) paid = paid.where(contains('memo', about))
    if (span) paid = paid.where('countedAt', '>=', span.since).where('countedAt', '<', span.until)
    const total = await paid
      .select((eb) => [eb.fn.sum<bigint | null>('amount').as('amount'), eb.fn.countAll<number>().as('count')])
      .executeTakeFirstOrThrow()
    const latest = await paid.select(['to', 'amount', 'countedAt']).orderBy('seq', 'desc').limit(3).execute()

    const cardOf = await payeeCards(
      turn.at,
      [...latest, ...(located ? [located] : [])].map(({ to }) => to),
    )
    const whom = located ? ` to ${who({ ...located, name: located.name ?? cardOf(located.to).name })}` : ''
    const which = `${whom}${about ? ` for ${about}` : ''} ${span?.label ?? 'so far'}`
    if (!total.amount) return { reply: `Your vault paid nothing${which}.` }
    const lines = latest.map(
      ({ to, amount, countedAt }) =>
        `• ${Money.usdc(amount)} to ${who({ to, ...cardOf(to) })} on ${day(countedAt ?? 0, turn.timeZone)}`,
    )
    const head = `Your vault paid ${Money.usdc(total.amount)}${which}, in ${counted(total.count, 'payment')}.`
    return { reply: [total.count > lines.length ? `${head} The latest:` : head, ...lines].join('\n') }
  },
}
