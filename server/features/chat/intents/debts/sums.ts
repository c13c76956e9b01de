import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'

// A debt that must be worked out, whose figures may stand anywhere: "12 hours for Acme at 65", "it was 84, he owes half".

const ONE = Money.from('1')
const FRACTIONS: Record<string, string> = { half: '1/2', third: '1/3', quarter: '1/4', fifth: '1/5' }
const UNIT = '(hour|hours|hr|hrs|day|days|session|sessions|lesson|lessons|class|classes|nights)'

export const Fraction = z.string().regex(/^\d+\/[1-9]\d*$/)

/** A fraction or a percentage, captured under a name. */
export function partPattern(name: string): string {
  return `((${name}: half)|(a|one) (${name}: third|quarter|fifth)|{${name}:percent}|{${name}:count} (percent|%))`
}

/** It is kept as a fraction, such as "1/3". */
export function fractionIn(said: Said, name: string): string | undefined {
  if (!said.has(name)) return undefined
  const word = said.word(name)
  return (
    FRACTIONS[word] ??
    `${word.endsWith('%') ? Money.parse(word.slice(0, -1)) : BigInt(said.count(name)) * ONE}/${100n * ONE}`
  )
}

/** That part of an amount, in whole cents unless it comes out even. */
export function partOf(amount: bigint, fraction: string): bigint {
  const [top = 1n, bottom = 1n] = fraction.split('/').map(BigInt)
  const part = (amount * top) / bottom
  return (amount * top) % bottom === 0n ? part : Money.toCents(part)
}

const part = Slot.custom({ schema: Fraction, read: fractionIn, find: [partPattern('part')] })

/** "40h" is 40. */
function quantityIn(said: Said, name: string): string | undefined {
  return /^[\d.]+(?=(?:h|hrs?|d)$)/.exec(said.word(name))?.[0] ?? said.amountIfAny(name)
}

function beforeAmount(said: Said): string {
  return Line.words(said.line, { start: 0, end: said.range('amount')?.start ?? 0 })
}

/** What stands before the whole of which a part is owed. In "he owes me 42, his half", the figure is the part itself. */
const WHOLE =
  /(?<!(?:half|third|quarter|share|cut|%) )\b(?:was|were|cost|came to|paid|spent|for)$|\b(?:of|the|that|our|a)$|\bof (?:\S+ )+,$/

const units = Slot.custom({
  schema: f.amount,
  // In "900 for 3 days" the amount is the whole, and no rate.
  read: (said, name) =>
    !said.has('amount') || said.has('rate') || /\b(?:at|x|times)$|[@×]$/.test(beforeAmount(said))
      ? quantityIn(said, name)
      : undefined,
  find: [`{@:amount} ${UNIT}`, '{@:amount} (x|×|@)'],
})

export type Sum = { amount: string; units?: string | undefined; part?: string | undefined; extra?: string | undefined }

/** What is owed: the amount, times the hours or days, or the part of it that was named, and anything on top. */
export function totalOf({ amount, units = '1', part = '1/1', extra = '0' }: Sum): string {
  const total = partOf(partOf(Money.from(amount), `${Money.from(units)}/${ONE}`), part) + Money.from(extra)
  if (total === 0n || total > Money.MAX) throw new Question('I couldn’t work that amount out. How much is it, in USDC?')
  return Money.format(total)
}

/** A new figure is the whole debt, unless it is given as a rate. */
export function followSum<Slots extends Partial<Sum> & { rate?: true | undefined }>(before: Slots, said: Slots): Slots {
  const isWhole = said.amount && before.amount && !said.rate && !said.units
  return { ...before, ...(isWhole && { units: undefined, part: undefined, extra: undefined }), ...said }
}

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
  extra: Slot.amount({ find: ['(add [on|another|an extra]|plus) {@:amount}'] }),
  units,
  part: {
    ...part,
    read: (said, name) => (!said.has('amount') || WHOLE.test(beforeAmount(said)) ? fractionIn(said, name) : undefined),
  } as typeof part,
  rate: Slot.flag('(an|a|per|/) (hour|hr|h|day|session|lesson|class|night)|hourly|rate|each|apiece'),
}
