import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import { FORECAST_DAYS, MAX_FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import { DAY, PERIODS, type Period } from '../../../../../shared/time.ts'
import { counted, list } from '../../../../../shared/words.ts'
import { DAYS } from '../../../advice/figures.ts'
import { total } from '../../../forecast/project.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { lookAhead } from '../coming/ahead.ts'
import { CLAIMS, describeOutlook, dueOrScheduled, LEFT_OUT, outgoing } from '../coming/words.ts'
import { todayOf } from '../past/answer.ts'
import { deadline } from '../personal/deadline.ts'
import { describeAllowance, type Finances, financesOf } from './finances.ts'
import { budgetIn, describeFlow, type Flow, going, regularly, waitingFlows, within } from './flows.ts'
import { defineFigure } from './left-out.ts'
import { flowsOf } from './price.ts'
import { describeNet } from './repeating.ts'
import { failing, lastDay, PAYDAY, stating, supposing } from './supposing.ts'

const periods = Slot.choice({ day: 'day|daily|today|tonight', week: 'week|weekly|weekend', month: 'month|monthly' })
export const period = { ...periods, find: periods.find.map((pattern) => `[in|for] [this|the] ${pattern}`) }

export function daysIn(name: string): number {
  return PERIODS[name as Period] / DAY
}

/** The days that money must last, and the period to give a rate for besides the daily one. */
type Spread = { days: number; per?: Period | undefined; flows?: Flow[]; dropped?: Flow[]; funds?: string | undefined }

/** Says what is free of some funds, once what is set aside and what falls due are taken out. */
function describeFree(
  funds: bigint,
  where: string,
  claims: [bigint, string][],
  { days, per }: Spread,
  hoped: bigint,
): string {
  const taken = claims.filter(([amount]) => amount > 0n)
  const free = funds + hoped - Money.sum(taken.map(([amount]) => amount))
  const less = list(taken.map(([amount, what]) => `${Money.display(amount)} ${what}`))
  const sum = `${Money.display(funds)} ${where}${hoped ? `, plus ${Money.display(hoped)} if that comes in` : ''}${less && `, less ${less}`}`
  if (free <= 0n)
    return `Nothing is free: ${sum}${free < 0n && less ? `, leaves you ${Money.display(-free)} short` : ''}.`
  const rate = (period: string): string =>
    `${Money.display(((free * BigInt(daysIn(period))) / BigInt(days) / Money.CENT) * Money.CENT)} a ${period}`
  const longer = per && per !== 'day' && daysIn(per) < days ? `, or ${rate(per)}` : ''
  return `Safe to spend: ${Money.usdc(free)} (${sum}). Over ${counted(days, 'day')} that is ${rate('day')}${longer}.`
}

export async function describeSpendable(
  turn: Turn,
  finances: Finances,
  spread: Spread = { days: DAYS },
): Promise<Outcome> {
  const { vault, ledger, stale } = finances
  // Money that is due next week is not free this week.
  const horizon = Math.min(Math.max(spread.days, FORECAST_DAYS), MAX_FORECAST_DAYS)
  const flows = (spread.flows ?? []).map((flow) => (spread.days > FORECAST_DAYS ? regularly(flow) : flow))
  const ahead = await lookAhead(turn, horizon, [...flows, ...(spread.dropped ?? [])])
  const [stretch, costs] = [{ today: ahead.today, days: spread.days }, going('out', flows)]
  const hoped = within(going('in', flows), stretch)
  const owed = outgoing(ahead)
  const claims: [bigint, string][] = [
    [Money.from(ahead.reserve) + Money.from(ahead.setAside), 'set aside'],
    [Money.from(ahead.due.saving), 'in weekly set-asides'],
    [total(owed), `${dueOrScheduled(owed)} in the next ${counted(horizon, 'day')}`],
    [
      within(
        costs.map((cost) => ({ ...cost, date: undefined })),
        stretch,
      ),
      `that you spoke of${costs[1] ? ` (${list(costs.map(describeFlow))})` : ''}`,
    ],
  ]
  if (spread.funds)
    return {
      reply: describeFree(Money.from(spread.funds), 'by itself, and not your balance', claims.slice(-1), spread, hoped),
    }
  const lines = [
    vault && ahead.funds && describeFree(Money.from(ahead.funds.amount), 'in your vault', claims, spread, hoped),
    vault && describeAllowance(finances),
    ledger !== undefined &&
      `${vault ? 'Going by your ledger instead. ' : ''}${describeFree(ledger, 'in your ledger', claims, spread, hoped)}`,
    ahead.funds && ahead.drafted,
    ...(ahead.funds ? describeOutlook(turn, ahead) : []),
    ...stale,
  ].filter(Boolean)
  return {
    reply:
      lines.join('\n') || 'I don’t know what you have yet. Tell me, as in “I have 300 to start”, or create a vault.',
  }
}

/** The slots that say how long money must last: "till Friday", "for 10 weeks". */
export const lasting = {
  until: {
    ...deadline,
    find: [
      '(until|till|til|before|by|for) [the] (end|rest) of ([the|this|(next: next)] (ending: week|month|year)|{date})',
      '(until|till|til|before|by) ({date}|the {day:ordinal})',
      '(a|per|each) (period: day|week) [for] this (ending: month|year)',
    ],
  },
  length: Slot.custom({
    schema: z.int().min(1).max(3660),
    read: (said) =>
      said.has('length') ? said.count('length') * daysIn(said.word('unit').replace(/s$/, '')) : undefined,
    find: ['[for|over|in] [the next] {length:count} [more] (unit: days|weeks|months)'],
  }),
}

const PER_PERIOD = '(how much|what) (is that|can i spend) (a|per|each) (period: day|week|month)'
const MUST_LAST = '(has to|have to|needs to|need to|must|is meant to|is supposed to|got to) (last|stretch)'

/** A sum that is to be spread in place of the vault's balance: "1,500 has to last", or "it" after money came in. */
const funds = Slot.custom({
  schema: f.amount,
  find: [
    `{@:number} [{noun}] ([that|which|and it] ${MUST_LAST}|to last)|(make|stretch|spread) [my|the] {@:number}|i [only] have [got] {@:number} (right|left|saved|to my name|,|.|?)`,
  ],
  read(said, name) {
    const { last } = said.scene
    const isIncome = /^(?:recordIncome|regularIncome|addLead)$/.test(last?.intent ?? '')
    const isThat = isIncome && /\b(?:it|that|this) (?:\w+ ){1,3}(?:last|stretch)\b/.test(Line.words(said.line))
    return said.amountIfAny(name) ?? (isThat ? f.amount.safeParse(last?.frames[0]?.slots.amount).data : undefined)
  },
})

export const safeToSpend = defineFigure({
  kind: 'balance',
  name: 'safeToSpend',
  help: { group: 'Questions', label: 'See what is safe to spend', say: 'what’s safe to spend?' },
  examples: examples.safeToSpend,
  method: `Safe to spend is what is in your vault, less ${CLAIMS}. ${LEFT_OUT}`,
  slots: {
    ...lasting,
    until: lastDay(lasting.until),
    funds,
    ...supposing(),
    period,
    after: Slot.flag(
      '(after|with|given) (that|this|it)|(that|it) (leave|leaves)|once (that|it) (is|has) (gone|paid|out)',
    ),
  },
  sequels: [
    stating(['safeToSpend'], { facts: true }),
    failing(['safeToSpend']),
    {
      after: ['safeToSpend', 'balance'],
      pattern: `[but] (it|that|this) ${MUST_LAST} [me] (until|till|til|to) ({date}|the {day:ordinal}) [tho]`,
      carry: ({ supposed, unpriced, hoped }) => ({ supposed, unpriced, hoped }),
    },
    { after: ['safeToSpend'], pattern: PER_PERIOD, carry: (slots) => slots },
    {
      after: ['balance'],
      pattern: PER_PERIOD,
      carry: ({ supposed, unpriced, hoped }) => ({ supposed, unpriced, hoped }),
    },
    { after: ['runway'], pattern: PER_PERIOD, carry: (slots) => ((slots.until ?? slots.length) ? slots : undefined) },
  ],
  patterns: [
    '(what|how much) is safe to spend',
    `(unsure: will|do|can) i (make it|last) ${PAYDAY}`,
    '(unsure: i have) [got] {funds:number} to last [me] (until|till) [{phrase}] {date:future}',
    '(what|how much) [do i have [left] that] is not (set aside|earmarked|spoken for) [for (something|anything)]',
    '(it|this|[this|my|the] money) (has to|needs to|must) last [me] [for] {length:count} [more] (unit: days|weeks|months)',
    '(how much [money|usdc|cash]|what) (can|may) (i|you) [still|safely] spend',
  ],
  resolve({ after, ...said }, scene) {
    const about = budgetIn(scene, { points: after })
    if (about && /day|week/.test(said.period ?? '') && !said.supposed && !said.funds)
      return new HandOver('budgetLeft', { about, per: said.period })
    return { ...(after && waitingFlows(scene)[0] && { supposed: waitingFlows(scene) }), ...said }
  },
  async answer(turn, { until, length = DAYS, period, funds, ...supposed }) {
    const days = until ? Math.max(1, Calendar.daysBetween(todayOf(turn), until)) : length
    const { flows, dropped, source = '' } = await flowsOf(turn, supposed)
    const spread = { flows, dropped, days, funds, per: period ?? (days > DAYS ? 'week' : undefined) }
    return merge([
      { reply: [source, describeNet(flows)].filter(Boolean).join(' ') },
      await describeSpendable(turn, await financesOf(turn), spread),
    ])
  },
})
