import { z } from 'zod'
import type { Topic } from '../../../intent/dialogue.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import * as Slot from '../../../intent/slot.ts'
import { calculation } from '../calculator/calculation.ts'
import { span as ahead } from '../schedules/picking.ts'
import { type Rate, Unit } from './conversions.ts'
import { covering } from './covering.ts'
import { naming } from './looked-up.ts'
import { Period } from './rates.ts'
import { sum } from './sums.ts'
import { HOURS, plan, WAYS, worked } from './worked.ts'

// The parts of a question of arithmetic.

/** The amount that a topic repeats, as a budget or a schedule does. */
export function rateOf(topic: Topic | undefined): Partial<Rate> {
  const { amount, period, per, when, weekly, monthly, every: each, interval: gap } = topic?.frames.at(-1)?.slots ?? {}
  const { every, interval } = z.object({ every: Period, interval: z.number().default(1) }).safeParse(when).data ?? {}
  const own = weekly ? 'week' : monthly ? 'month' : undefined
  return {
    amount: z.string().safeParse(weekly ?? monthly ?? amount).data,
    period: Period.safeParse(own ?? every ?? period ?? per ?? each).data,
    interval: interval ?? z.number().safeParse(gap).data,
  }
}

export const UNITS = 'hour|hours|hr|hrs|h|day|days|week|weeks|wk|month|months|mo|year|years|yr'
const EACH = `((a|an|per|every|each|/) (@: ${UNITS})|(@: hourly|daily|weekly|monthly|yearly|annually|annual))`

function unit(...find: string[]): Slot.Slot<Unit> {
  return Slot.custom({
    schema: Unit,
    read: (said, name) => Unit.options.find((one) => one[0] === said.word(name).replace(/^a/, 'y')[0]),
    find,
  })
}

const simple = {
  covering,
  worked,
  sum,
  /** The "two" of "for the two" is no amount. */
  pair: Slot.flag('(the|those|these|all) (two|three|four|five)'),
  part: Slot.text(['{@:percent}|(@: {count} percent)|(@: half|third|quarter|double)']),
  workdays: Slot.flag('[a day] [every|each|a|per|on|for] (workday|workdays|weekday|weekdays|(work|working) day)'),
  /** "Twice a week". */
  times: Slot.count([`((@: twice)|{@:count} (times|days|nights)) (a|per|each|every) (period: ${UNITS})`]),
  /** Hours need not be whole. */
  hours: Slot.amount({ find: [HOURS] }),
  length: Slot.count([`{@:count} [more] (unit: ${UNITS})`]),
  unit: unit(),
  ways: Slot.count([WAYS]),
  amount: Slot.amount({ find: [`{@:number} ${EACH.replaceAll('@:', 'period:')}`, '{@:number}'] }),
  /** What a rate is to add up to. */
  target: Slot.amount({ find: [`{@:number} ${EACH.replaceAll('@:', 'also:')}`, '{@:number}'] }),
  /** Set where that is a second rate, to be added to the first. */
  also: unit(),
  period: unit(`(every|each) (@: ${UNITS})`),
  counting: unit(`how many (@: ${UNITS})`),
  long: Slot.flag('how long'),
  /** "Three months of my spending". */
  usual: Slot.flag('of [my] [usual|normal|living] (spending|expenses|costs|outgoings)'),
  /** A small number for each day or week, which has no unit and so may be no money. */
  count: {
    ...Slot.text(),
    read: ({ line }) => /(?:^|[^\d.$])\b([1-9]|10) (?:a|per) (?:day|week)\b/i.exec(line.text)?.[1],
  } as Slot.Slot<string>,
  profit: Slot.flag('profit|net'),
  earning: Slot.flag('earn|interest|yield'),
  per: unit(
    `(a|an|per|every|each|the|whole|full) (@: ${UNITS})|(@: daily|weekly|monthly|yearly|annually|annual|annualized|annualised)`,
  ),
  ...naming,
  /** It lies between two figures, and only the last one is kept. */
  difference: Slot.flag('(of|half|split) [the|that] difference'),
  /** A month that is named, in which a schedule has a number of payments and no average. */
  during: Slot.custom({
    schema: ahead.schema,
    read(said) {
      const { last } = said.scene
      const isScheduled = /^(?:pay|schedule)$/.test(last?.intent ?? '') && rateOf(last).period
      const found = isScheduled && seek(said, '(in|for|during|over) (span: {named:future})')
      return found ? Slot.orNothing(() => ahead.read(found, 'span')) : undefined
    },
  }),
}

const WAYS_ONLY = '{count} (ways|of us|instalments|installments)|(between|among) {count} [people|us|of us] {end}'

/** Whether a message is a sum in a fixed form, which has an answer of its own. */
function isSimple(said: Said): boolean {
  const numbers = said.line.tokens.filter(({ type }) => type === 'number').length
  const written = Slot.orNothing(() => sum.read(said, 'sum'))
  if (
    (written?.first && written.steps.length + 1 >= numbers) ||
    seek(said, WAYS_ONLY) ||
    Slot.orNothing(() => plan(said))
  )
    return true
  if (covering.read(said, 'covering')) return !seek(said, '{percent}|minus')
  const goesFurther = seek(
    said,
    'left|profit|clear|take off|(plus|minus) (my|the)|(was|took [me]) [about] {amount} (hours|hrs)',
  )
  return numbers <= 2 && !goesFurther && Boolean(worked.read(said, 'worked'))
}

/** Nobody asks for one sum at greater length, and each slot that fails has the message read again. */
const MAX_TOKENS = 80

const calculating = Slot.custom({
  ...calculation,
  read: (said, name) =>
    said.line.tokens.length > MAX_TOKENS || said.has('sequel') || isSimple(said)
      ? undefined
      : calculation.read(said, name),
})

/** A calculation reads its own figures, so what a simple slot finds wrong with them ("minus 320") is no obstacle. */
function yielding(slot: Slot.Slot<unknown>): Slot.Slot<unknown> {
  return {
    ...slot,
    read(said, name) {
      try {
        return slot.read(said, name)
      } catch (error) {
        if (calculating.read(said, 'calculation')) return undefined
        throw error
      }
    },
  }
}

export const slots = {
  calculation: calculating,
  ...(Object.fromEntries(Object.entries(simple).map(([name, slot]) => [name, yielding(slot)])) as typeof simple),
}
