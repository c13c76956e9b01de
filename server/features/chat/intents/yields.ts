import { Band } from '../../../../shared/api/earn.ts'
import * as Calendar from '../../../../shared/calendar.ts'
import * as Dates from '../../../../shared/dates.ts'
import * as Money from '../../../../shared/money.ts'
import { counted } from '../../../../shared/words.ts'
import { opportunities } from '../../earn/opportunities.ts'
import { stems } from '../../intent/remembered.ts'
import type { Outcome, Turn } from '../definition.ts'
import * as Drafts from '../drafts.ts'
import { objections, rateOf, type Time } from '../handlers/earn.ts'
import { todayOf } from './past/answer.ts'

// Follow-ups on earning. The whole list has been seen by then, so they tell only of the markets that are meant.

export type Asked = {
  amount?: string | undefined
  time?: Time | undefined
  until?: string | undefined
  pick?: 'best' | 'safest' | undefined
  /** Set where "that" may be a deposit that is still a draft. */
  pointed?: true | undefined
}

const IN_A_YEAR = { day: 365, week: 52, month: 12, year: 1 }

/** The part of a year that was asked about, and its words. */
function stretchOf({ time, until }: Asked, today: string): [years: number, words: string] {
  if (until) return [Calendar.daysBetween(today, until) / 365, `by ${Dates.format(until)}`]
  const { length, unit } = time ?? { length: 1, unit: 'year' }
  return [
    length / IN_A_YEAR[unit],
    `in ${length > 1 ? counted(length, unit) : `${length < 1 ? 'half ' : ''}a ${unit}`}`,
  ]
}

/** Undefined if no market is left to tell of. */
export async function describeYields(turn: Turn, asked: Asked): Promise<Outcome | undefined> {
  const all = await opportunities(turn.context, turn.caller)
  const draft = (await Drafts.open(turn.at)).findLast(({ content }) => content.intent.intent === 'allocate')
  const drafted = (asked.pointed && draft?.content.intent.args) as { amount?: string; market?: string } | undefined
  const amount = drafted?.amount ?? asked.amount
  const allowed = all.filter((market) => !objections(market)[0]).sort((a, b) => rateOf(b) - rateOf(a))
  const plain = allowed.filter(({ warnings }) => !warnings[0])
  const safest = plain.toSorted((a, b) => Band.options.indexOf(a.risk) - Band.options.indexOf(b.risk))
  const named = all.filter(({ name }) => stems(turn.text).includes(stems(name)[0] ?? ''))
  const picked = asked.pick ? (asked.pick === 'best' ? plain : safest).slice(0, 1) : []
  const meant = [named, picked, all.filter(({ id }) => id === drafted?.market), allowed].find((some) => some[0])
  if (!meant) return undefined
  const [years, words] = stretchOf(asked, todayOf(turn))
  const lines = meant.map((market) => {
    const rate = market.yield ? `${market.yield.percent}% a year lately` : 'yield not known yet'
    const gain = amount && (Money.from(amount) * BigInt(Math.round(rateOf(market) * years * 10_000))) / 1_000_000n
    const earns =
      amount &&
      gain &&
      `At that rate, ${Money.display(amount)} would earn ${Money.display(Money.toCents(gain))} ${words}.`
    const terms = !amount && `Its risk is ${market.risk}, and its liquidity ${market.liquidity}.`
    return [`• ${market.name}: ${rate}.`, earns, terms, ...objections(market), ...market.warnings]
      .filter(Boolean)
      .join(' ')
  })
  const superlative = asked.pick === 'best' ? 'best-paying' : 'lowest-risk'
  const head =
    meant === allowed
      ? ['These fit your policy:']
      : meant === picked
        ? [`The ${superlative} market that fits your policy:`]
        : []
  return { reply: [...head, ...lines, 'Rates change, so none is promised.'].join('\n'), prompts: ['open:earn'] }
}
