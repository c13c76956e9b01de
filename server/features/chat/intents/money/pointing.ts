import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import * as Slot from '../../../intent/slot.ts'
import { Span } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import type { Turn } from '../../definition.ts'
import { todayOf } from '../past/answer.ts'
import { spanOf } from '../past/filter.ts'
import type { Flow } from './flows.ts'
import { sumsIn } from './spoken-sums.ts'

// What "that" stands for in "how long would that last?" and in "at that rate".

const THAT_LASTS = /\b(?:will|would|does|could|can) that (?:\w+ )?(?:last|cover|stretch|keep)\b/
const THAT_RATE = /\bat that (?:rate|pace)\b|\bke(?:ep|pt) (?:that|this|it) up\b|\blike (?:that|this)(?! \w)/
/** After these, the first figure of the reply is a cost, or what was supposed is carried over anyway. */
const NO_FUNDS = /^(?:runway|afford|forecast|safeToSpend|pay|schedule|addBill|listSchedules|recordExpense)$/
const NARROWING = ['about', 'payee', 'agent', 'except', 'over', 'under']

/** The sum that is to last in place of the balance. */
export const funds = Slot.custom({
  schema: f.amount,
  find: [
    '(will|would|does|can|could) {@:number} last|(only|just) (have|had) {@:number}|(have|had) (only|just) {@:number}|(have|had) [got] {@:number} (left|saved|in|,|.|how|{end})',
  ],
  read(said, name) {
    if (said.has(name)) return Slot.orNothing(() => said.amount(name))
    const { last, shown, unread } = said.scene
    const isOwn = sumsIn(said).some(({ every }) => !every)
    if (!THAT_LASTS.test(Line.words(said.line)) || isOwn) return undefined
    if (!unread && NO_FUNDS.test(last?.intent ?? '')) return undefined
    if (!unread && shown && Number(shown.amount)) return shown.amount
    if (unread ?? last)
      throw new Question('Which sum do you mean? Ask “how long would 500 last?”, with your own figure.')
    return undefined
  },
})

/** The days whose spending sets the pace: "if every day is like today", or "at that rate" after a total. */
export const like = Slot.custom({
  schema: Span,
  find: ['(like|as [i did|i have]) {span}'],
  read(said) {
    const { last, unread } = said.scene
    if (said.has('span')) return spanOf(said, 'span')
    if (!THAT_RATE.test(Line.words(said.line)) || sumsIn(said).some(({ every }) => every)) return undefined
    if (!unread && !/^(?:history|summary)$/.test(last?.intent ?? '')) return undefined
    const slots = last?.frames.at(-1)?.slots ?? {}
    const [span, another] = z.array(Span).safeParse(slots.spans ?? [slots.span]).data ?? []
    if (unread || another || NARROWING.some((name) => slots[name]))
      throw new Question('At what rate? Ask “how long would my money last at 40 a day?”, with your own figure.')
    return span
  },
})

/** All that was spent on some days, as a cost of each day and in words. */
export async function paceOver(turn: Turn, { first, last }: Span): Promise<{ flow: Flow; words: string }> {
  const span = { first, last: last < todayOf(turn) ? last : todayOf(turn) }
  const { total } = await run(turn.at, { filter: { direction: 'out', span }, shape: { type: 'total' } })
  const days = Math.max(1, Calendar.daysBetween(first, span.last) + 1)
  const when = days > 1 ? `from ${Dates.format(first)} to ${Dates.format(span.last)}` : `on ${Dates.format(first)}`
  return {
    flow: { way: 'out', amount: Money.format(Money.toCents(total / BigInt(days))), every: 'day' },
    words: `You spent ${Money.usdc(total)} ${when}.`,
  }
}
