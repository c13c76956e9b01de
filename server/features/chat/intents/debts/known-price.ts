import * as Money from '../../../../../shared/money.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { lastPerson } from '../../../intent/people.ts'
import { orNothing } from '../../../intent/slot.ts'
import { nameIn } from './slots.ts'
import { partOf } from './sums.ts'

/** The rate for a day or an hour, from a note, or from the draft of one. */
function rateIn({ line, scene }: Said): string | undefined {
  const unit = line.tokens.some(({ word }) => /^days?$/.test(word)) ? /\b(?:day|daily)\b/i : /\b(?:hour|hourly|hr)\b/i
  const { note, income } = scene.change?.frames[0]?.slots ?? {}
  const texts = [note, income, ...scene.memories.map(({ value }) => value.text)].map(String)
  const [figure, another] =
    texts.find((text) => /rate|charge/i.test(text) && unit.test(text))?.match(/\d[\d,]*(?:\.\d+)?k?/g) ?? []
  return figure && !another ? orNothing(() => Money.format(Money.parse(figure))) : undefined
}

/** What an invoice that gives no amount is for: so many days at the owner's rate, or the job that was just spoken of. */
export function knownPrice(said: Said): string | undefined {
  const { change, amended } = said.scene
  if (amended) return undefined
  if (said.has('units')) return rateIn(said)
  const isSameClient = !said.has('who') || nameIn(said, 'who') === lastPerson(said.scene)
  const job = /Lead$/.test(change?.intent ?? '') && isSameClient ? change?.frames[0]?.slots : undefined
  const { amount, deposit, upfront } = (job ?? {}) as Record<string, string | undefined>
  if (!amount || said.has('part')) return amount
  const first = deposit ? Money.from(deposit) : upfront ? partOf(Money.from(amount), upfront) : undefined
  const says = (words: RegExp): boolean => said.line.tokens.some(({ word }) => words.test(word))
  if (says(/^(?:deposit|upfront|advance)$/)) return first === undefined ? undefined : Money.format(first)
  if (!says(/^(?:rest|remainder|balance)$/)) return amount
  return first === undefined ? undefined : Money.format(Money.left(Money.from(amount), first))
}
