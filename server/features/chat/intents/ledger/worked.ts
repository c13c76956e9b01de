import * as Money from '../../../../../shared/money.ts'
import * as Currency from '../../../../../shared/reading/currency.ts'
import { multiplesIn } from '../../../intent/grammar/multiples.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { everywhere } from '../../../intent/grammar/seek.ts'
import * as Slot from '../../../intent/slot.ts'
import { isCount, mayBeCount } from './doubts.ts'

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

/** What several things at one price come to, if the figure that was taken for the amount is either of the two. */
function multiplied(said: Said, name: string): string | undefined {
  const { line, scene } = said
  const { start = 0, end = 0 } = said.range(name) ?? said.range('rate') ?? {}
  const found = multiplesIn(line).find(({ count, price }) => [count, price].some((at) => at >= start && at < end))
  if (!found) return undefined
  const captures = Object.entries(found).map(([name, at]) => ({ name, start: at, end: at + 1 }))
  const figures = new Said(line, captures, scene)
  said.unsure = true
  return times(figures.amount('count'), figures.amount('price'))
}

const WITH_EXTRA =
  '{base:amount} (plus|+) [a|an] {extra:amount} [in|for] (tip|tips|bonus|tax|fee|fees|shipping|delivery|postage)'

/** The sum as it was said, unless the figure is no money or is in another currency. */
function stated(said: Said, name: string): string | undefined {
  const currency = Currency.foreign(said.text(name))
  if (currency)
    throw new Money.InvalidAmountError(
      `Your ledger is in USDC, and I have no rate for ${currency}. Tell me what it came to in dollars, and I’ll note that.`,
    )
  return isCount(said) ? undefined : said.amountIfAny(name)
}

/** Both parts of "14 plus 3 tip", if the figure that was taken for the amount is either of them. */
function withExtra(said: Said, name: string): string | undefined {
  const at = said.range(name)?.start
  const parts = everywhere(said, WITH_EXTRA).find(({ captures }) => captures.some(({ start }) => start === at))
  if (!parts) return undefined
  said.unsure = true
  return Money.format(Money.from(parts.amount('base')) + Money.from(parts.amount('extra')))
}

/** The sum that was spent: as it was said, multiplied out, or with its tip. */
export function cost(said: Said, name: string): string | undefined {
  said.unsure ||= mayBeCount(said)
  return withExtra(said, name) ?? multiplied(said, name) ?? stated(said, name)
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
  said.unsure ||= mayBeCount(said)
  const product = said.has('units') ? undefined : (multiplied(said, name) ?? withExtra(said, name))
  if (product) return product
  const sum = stated(said, name)
  if (!said.has('units') && !said.has('rate')) return sum
  const count = said.amountIfAny('units') ?? amended.units
  const each = said.amountIfAny('rate') ?? (sum ? undefined : (amended.rate ?? rateTold(said)))
  if (!count || !each)
    return sum ?? (said.word('rate') && !count && !RATE_IN_WORDS.test(said.line.text) ? said.amount('rate') : undefined)
  const worked = times(String(count), String(each))
  const isExtra = said.line.tokens.some(({ word }) => /^(?:plus|\+|tips?)$/.test(word))
  return sum && isExtra ? Money.format(Money.from(worked) + Money.from(sum)) : (sum ?? worked)
}
