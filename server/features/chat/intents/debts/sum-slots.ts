import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import * as Slot from '../../../intent/slot.ts'
import { MONTHS } from '../personal/deadline.ts'
import { ADDED_LINE, lines, linesIn, sumOf } from './lines.ts'
import { amount as anyAmount } from './slots.ts'
import { Fraction, fractionIn, partPattern } from './sums.ts'

// Finds the figures of a debt's sum, which may stand anywhere: "12 hours for Acme at 65", "it was 84, he owes half".

const UNIT = '(hour|hours|hr|hrs|day|days|session|sessions|lesson|lessons|class|classes|nights)'

const OFF = '({offPart:percent}|{@:amount})'

/** A sum that is named first, and added or taken off afterwards: "ink was 32, add that". */
const THAT_SUM = '{@:amount} [[for|as] [a|the] {word}] [already] [,|.] [so] [please]'
export const THEN_ADDED = `${THAT_SUM} add (it|that) [on]|{@:amount} on top`
export const THEN_OFF = `${THAT_SUM} ((take|knock) (it|that) off|(deduct|subtract) (it|that))`

export const UP = '(up|(raise|increase|bump) (it|that))'
export const DOWN = '(down|(lower|reduce|cut) (it|that))'

const SMALL = Array.from({ length: 31 }, (_, at) => at + 1).join('|')

const part = Slot.custom({ schema: Fraction, read: fractionIn, find: [partPattern('part')] })

/** "40h" is 40. Of two tickets, "he owes me for one" counts one. */
function quantityIn(said: Said, name: string): string | undefined {
  if (/\bowes? \S+ for (?:just )?one\b(?! \w{4})/i.test(said.line.text)) return '1'
  return /^[\d.]+(?=(?:h|hrs?|d)$)/.exec(said.word(name))?.[0] ?? said.amountIfAny(name)
}

export const SHORT_HOURS = /^\d{1,4}(?:\.\d{1,2})?(?=(?:h|hrs?)$)/

/** All the hours that are written as one word: "7.5h on Tuesday and 4h today". */
function shortHours({ line }: Said): string | undefined {
  const all = line.tokens.flatMap(({ word }) => SHORT_HOURS.exec(word)?.[0] ?? [])
  return all[0] && Money.format(Money.sum(all.map((hours) => Money.from(hours))))
}

export function hasUnits(said: Said): boolean {
  return said.has('units') || SHORT_HOURS.test(said.word('amount'))
}

/** "Add 15 to what Sam owes" is a debt of 15. */
function onlyAdds(said: Said): boolean {
  return said.has('extra') && !said.has('amount') && !said.has('units') && !said.scene.amended
}

/** In "they overpaid, it should have been 700", what is owed is a difference, and not the figure. */
function hidesDifference(said: Said): boolean {
  const isMispaid = said.line.tokens.some(({ word }) => /^(?:over|under)(?:paid|charged)$/.test(word))
  return (
    isMispaid &&
    said.has('amount') &&
    !said.has('worded') &&
    !/\b(?:by|owes?(?: \S+)?|(?:over|under)\w+(?: me| us)?)(?: \$)?$/.test(beforeAmount(said))
  )
}

/** In "it was 96, and he owes me his", the figure is the whole, and nothing says how many share it. */
function hidesShare(said: Said): boolean {
  const after = Line.words(said.line, { start: said.range('amount')?.end ?? 0, end: said.line.tokens.length })
  const isShare = /\bowes? \S+ (?:for )?(?:his|hers?|theirs?|my|mine)(?: share| part| bit)?(?: [.!]|$)/.test(after)
  return isShare && said.has('amount') && !said.has('rate')
}

/** Whether the figure is the whole price, of which only some is owed: "it is 400, so she owes the rest". */
function owesRest(said: Said): boolean {
  const after = Line.words(said.line, { start: said.range('amount')?.end ?? Infinity, end: said.line.tokens.length })
  return /\bowes? (?:\S+ )?the (?:rest|remainder|balance)\b/.test(after) && !said.has('off')
}

/** What was paid towards that price, if the message before told of it. */
function paidBefore(said: Said): string | undefined {
  const { intent, frames = [] } = said.scene.last ?? {}
  const isPaid = owesRest(said) && intent === 'recordIncome' && !frames[1]
  return isPaid ? f.amount.safeParse(frames[0]?.slots.amount).data : undefined
}

/** "12h" looks like money, and then the amount is the rate that follows "at". */
export const amountOrRate: typeof anyAmount = {
  ...anyAmount,
  read(said, name) {
    const items = linesIn(said)
    if (items) return sumOf(items)
    if (onlyAdds(said)) return said.amount('extra')
    if (hidesDifference(said))
      throw new Question('I can’t tell what the difference comes to. How much too much, or too little, was paid?')
    if (hidesShare(said) || (owesRest(said) && !paidBefore(said)))
      throw new Question('How much of that is owed, in USDC?')
    if (!SHORT_HOURS.test(said.word(name))) return anyAmount.read(said, name)
    const { line, scene } = said
    const isRate = (at: number): boolean => /^(?:at|@|x)$/.test(line.tokens[at - 1]?.word ?? '')
    const start = line.tokens.findIndex((_, at) => isRate(at) && terms.number?.(line, at)[0])
    const [{ end } = { end: 0 }] = start < 0 ? [] : (terms.number?.(line, start) ?? [])
    said.unsure = true
    return end ? new Said(line, [{ name, start, end }], scene).amount(name) : undefined
  },
}

function beforeAmount(said: Said): string {
  return Line.words(said.line, { start: 0, end: said.range('amount')?.start ?? 0 })
}

/** What stands before the whole of which a part is owed. In "he owes me 42, his half", the figure is the part itself. */
const WHOLE =
  /(?<!(?:half|third|quarter|share|cut|%) )\b(?:was|were|cost|came to|paid|spent|for)$|\b(?:of|the|that|our|a)$|\bof (?:\S+ )+,$/

/** Whether the part is a part of the amount, as in "it was 110, so I owe him half". */
function isOfAmount(said: Said, name: string): boolean {
  const { start = 0, end = 0 } = said.range(name) ?? {}
  const before = beforeAmount(said)
  if (WHOLE.test(before) || /\b(?:quoted|agreed)(?: \S+)?$/.test(before)) return true
  if (start < (said.range('amount')?.end ?? 0) || /\bowes?(?: \S+)?$/.test(before)) return false
  const lead = Line.words(said.line, { start: Math.max(0, start - 3), end: start })
  return (
    /^of (?:it|that|this)$/.test(Line.words(said.line, { start: end, end: end + 2 })) ||
    /\b(?:owes?|invoice|bill)\b(?! (?:is|was))/.test(lead)
  )
}

/** Whether a correction gives a new rate: "at 90", or "90, not 85" where 85 was the rate. */
function correctsRate({ line, scene }: Said): boolean {
  const { units, amount } = scene.amended ?? {}
  const isAt = (at: number): boolean => /^(?:at|@)$/.test(line.tokens[at - 1]?.word ?? '')
  return (
    units !== undefined &&
    line.tokens.some(({ word }, at) => terms.number?.(line, at)[0] && (word === amount || isAt(at)))
  )
}

const UNITS_STEP = `(unitStep: (add [on|another|an extra]|plus [another]) {@:amount} [more|extra] ${UNIT}|{@:amount} (more|extra) ${UNIT}|add (@: one|two|three) more
  |(fewer: ((take|knock) off|minus|less|remove|subtract) {@:amount} ${UNIT}|{@:amount} ((fewer|less) ${UNIT}|${UNIT} (off|less))))`

/** The hours or days after "add 2 more hours", where `before` is the debt that they are added to. */
export function unitsAfterStep(said: Said, before: Record<string, unknown> | undefined): string {
  const [old, step] = [f.amount.safeParse(before?.units).data, Money.from(said.amount('units'))]
  const now = old && !said.has('amount') ? Money.from(old) + (said.has('fewer') ? -step : step) : 0n
  if (now <= 0n) throw new Question('I couldn’t work that out. Give me all of it, as in “16 hours at 65”.')
  return Money.format(now)
}

/** Whether hours are added to others. The only ones of a new debt are not: "5 more hours for Acme at 65". */
function stepsUnits(said: Said): boolean {
  const figures = said.line.tokens.filter(({ type }) => type === 'number')
  return said.has('unitStep') && (Boolean(said.scene.amended) || figures.length > 2)
}

const units = Slot.custom({
  schema: f.amount,
  read(said, name) {
    if (stepsUnits(said)) return unitsAfterStep(said, said.scene.amended)
    if (SHORT_HOURS.test(said.word('amount'))) return shortHours(said)
    // In "three people 95 each: Ann, Bob and Cy", each owes 95.
    if (
      said.has('many') &&
      /^(?:people|clients|customers|students)$/.test(said.line.tokens[said.range(name)?.end ?? -1]?.word ?? '')
    )
      return undefined
    // In "900 for 3 days" the amount is the whole, and no rate.
    const isRated = !said.has('amount') || said.has('rate') || /\b(?:at|x|times)$|[@×]$/.test(beforeAmount(said))
    return isRated ? quantityIn(said, name) : undefined
  },
  find: [
    UNITS_STEP,
    `{@:amount} [billable|full] ${UNIT}`,
    '{@:count} {memo:topic} [,] [at|for] {amount:number} (rate: each|apiece)|{@:count} ({memo:topic}|weeks|months) (at|@) {amount:number}',
    '{@:amount} (x|×|@)',
  ],
})

/** A part of what is owed. "His half" is no such thing: it is all that he owes. */
export const partOfDebt: typeof part = {
  ...part,
  read(said, name) {
    const before = Line.words(said.line, { start: 0, end: said.range(name)?.start ?? 0 })
    return /\b(?:my|his|(?<!(?:pay|send|give) )her|their|other|second)$/.test(before)
      ? undefined
      : sumSlots.part.read(said, name)
  },
}

/** The question for a missing amount. */
export function askAmount(plain: string): (known: Record<string, unknown>) => string {
  return ({ units, part }) => (units ? 'At what rate?' : part ? 'How much was the whole amount?' : plain)
}

/** These come before the amount, so that it does not take their figures. */
export const sumSlots = {
  /** What is repaid at a time. It is found only so that it is not taken for the debt. */
  instalment: Slot.flag(
    '((pay|paying|pays) [me|it|{pronoun}] (back|off)|(will|would|id|can|to) pay|repay|repaying|repaid|repayable) [me|it|{pronoun}] [at|in] {each:amount} ((a|per|every|each|/) (pace: week|month)|(pace: weekly|monthly))|(in|over) {count} [monthly|weekly|equal] (instalments|installments|payments|parts)',
  ),
  /** That sum and its rhythm, for a later "how long will that take?" */
  pace: Slot.custom({
    schema: z.object({ amount: f.amount, period: z.enum(['week', 'month']) }),
    read: (said, name) =>
      said.has(name) && said.has('each')
        ? {
            amount: said.amount('each'),
            period: said.word(name).startsWith('w') ? ('week' as const) : ('month' as const),
          }
        : undefined,
  }),
  /** The figure of "sprint 12" or of "Jan 23" is no amount. */
  numbered: Slot.flag(
    `(sprint|phase|milestone|episode|chapter|issue|round) (${SMALL})|(po [number|is]|#) {count}|(,|on|me|the) (${MONTHS.join('|')}) (${SMALL})`,
  ),
  units,
  extra: Slot.custom({
    schema: z.union([Fraction, f.amount]),
    read: (said, name) => (onlyAdds(said) ? undefined : (fractionIn(said, 'extraPart') ?? said.amountIfAny(name))),
    find: [
      '(add [on|another|an extra|a]|plus [a]|+) ({extraPart:percent}|{@:amount})',
      ADDED_LINE,
      `{extraPart:percent} [vat|tax|gst] on top|${THEN_ADDED}|${UP} [by] {extraPart:percent}`,
      '(at|@|x) {amount:number} [(an|a|per|/) (hour|hr|day)] , [and] ({topic} {@:figure}|{@:figure} for {topic})',
    ],
  }),
  off: Slot.custom({
    schema: z.union([Fraction, f.amount]),
    // A discount for paying early is not taken off beforehand.
    read: (said, name) =>
      /\bif\b/i.test(said.line.text)
        ? undefined
        : (fractionIn(said, 'offPart') ?? said.amountIfAny(name) ?? paidBefore(said)),
    find: [
      `(knock|take) (${OFF} off|off ${OFF})|(less|minus|discount of) [a|the] ${OFF} [discount]|${OFF} discount|{offPart:percent} off|${DOWN} [by] {offPart:percent}`,
      THEN_OFF,
    ],
  }),
  part: {
    ...part,
    read: (said, name) => (!said.has('amount') || isOfAmount(said, name) ? fractionIn(said, name) : undefined),
  } as typeof part,
  lines,
  rate: {
    ...Slot.flag('(an|a|per|/) (hour|hr|h|day|session|lesson|class|night)|hourly|rate|each|apiece'),
    read: (said, name) =>
      (said.has(name) && !/\bsame rate\b/i.test(said.line.text)) ||
      (said.has('amount') && correctsRate(said)) ||
      undefined,
  } as Slot.Slot<true>,
}
