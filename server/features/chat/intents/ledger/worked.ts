import * as Money from '../../../../../shared/money.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'

// Sums that are told as so many at a rate: "2 hours at 25", "3 notebooks at 4 each".

const UNIT = '(hour|hr|h|day|session|lesson|shift|class)'
const UNITS = '(hours|hrs|days|sessions|lessons|shifts|classes)'
const RATE_IN_WORDS = /(\d+(?:\.\d\d)?) ?(?:an?|per|\/) ?(?:hour|hr|h|session|lesson)\b/i

export const units = Slot.amount({ find: [`{@:amount} [more] (${UNITS}|${UNIT})`] })

export const rate = Slot.amount({
  find: [`[at|@] {@:amount} ((a|an|per|/) ${UNIT}|each|apiece)`, '(at|@|x) {@:amount}'],
})

export function times(count: string, each: string): string {
  return Money.format(Money.toCents((Money.from(count) * Money.from(each)) / Money.from('1')))
}

const SO_MANY_AT = /\b(\d{1,3}) (?:\p{L}+ ){1,3}(?:at|for|@) \$?(\d{1,6}(?:\.\d\d)?)(?: \p{L}+)? (?:each|apiece)\b/iu

/** The sum that was spent, or what several things at one price come to. */
export function cost(said: Said, name: string): string | undefined {
  const found = SO_MANY_AT.exec(said.line.text)
  const at = said.line.tokens[said.range(name)?.start ?? -1]?.start ?? -1
  if (!found || at < found.index || at >= found.index + found[0].length) return said.amountIfAny(name)
  const [, count = '', each = ''] = found
  said.unsure = true
  return times(count, each)
}

/** The rate that the owner gave in the last message, or once had remembered. */
function rateTold({ scene: { last, memories } }: Said): string | undefined {
  const before = last?.frames.at(-1)?.slots
  const texts = [JSON.stringify(before ?? {}), ...memories.map(({ value }) => String(value.text))]
  if (typeof before?.rate === 'string') return before.rate
  return texts.map((text) => RATE_IN_WORDS.exec(text)?.[1]).find(Boolean)
}

/** The sum that was said, or what the work comes to. In "6 hours at 18 plus 35 in tips" it is both together. */
export function earned(said: Said, name: string): string | undefined {
  const { amended = {} } = said.scene
  const sum = said.amountIfAny(name)
  if (!said.has('units') && !said.has('rate')) return sum
  const count = said.amountIfAny('units') ?? amended.units
  const each = said.amountIfAny('rate') ?? (sum ? undefined : (amended.rate ?? rateTold(said)))
  if (!count || !each)
    return sum ?? (said.word('rate') && !count && !RATE_IN_WORDS.test(said.line.text) ? said.amount('rate') : undefined)
  const worked = times(String(count), String(each))
  const isExtra = said.line.tokens.some(({ word }) => /^(?:plus|\+|tips?)$/.test(word))
  return sum && isExtra ? Money.format(Money.from(worked) + Money.from(sum)) : (sum ?? worked)
}
