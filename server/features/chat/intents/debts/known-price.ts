import * as Money from '../../../../../shared/money.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { lastPerson } from '../../../intent/people.ts'
import { orNothing } from '../../../intent/slot.ts'
import { nameIn } from './slots.ts'
import { hasUnits, partOf, type Sum, totalOf } from './sums.ts'

const RATE = /rate|charge|\d ?(?:an? |per |\/)(?:hour|hr|day)/i

/** The rate for a day or an hour, from a note, or from the draft of one. */
function rateIn({ line, scene }: Said): string | undefined {
  const unit = line.tokens.some(({ word }) => /^days?$/.test(word)) ? /\b(?:day|daily)\b/i : /\b(?:hour|hourly|hr)\b/i
  const { note, income } = scene.change?.frames[0]?.slots ?? {}
  const texts = [note, income, ...scene.memories.map(({ value }) => value.text)].map(String)
  const [figure, another] =
    texts.find((text) => RATE.test(text) && unit.test(text))?.match(/\d[\d,]*(?:\.\d+)?k?/g) ?? []
  return figure && !another ? orNothing(() => Money.format(Money.parse(figure))) : undefined
}

/** What an invoice that gives no amount is for: so many days at the owner's rate, or the job that was just spoken of. */
export function knownPrice(said: Said): string | undefined {
  const { change, amended } = said.scene
  if (amended) return hasUnits(said) && !amended.amount ? rateIn(said) : undefined
  if (hasUnits(said)) return rateIn(said)
  // A figure that was typed in a question about the past is no price.
  if (said.scene.last?.intent === 'history' && !said.has('part')) throw new Question('How much is it for?')
  const isSameClient = !said.has('who') || nameIn(said, 'who') === lastPerson(said.scene)
  if (change?.intent === 'owedToMe' && isSameClient && !said.has('part')) {
    const owed = change.frames[0]?.slots
    return owed?.amount ? totalOf(owed as Sum) : undefined
  }
  const job = /Lead$/.test(change?.intent ?? '') && isSameClient ? change?.frames[0]?.slots : undefined
  const { amount, deposit, upfront } = (job ?? {}) as Record<string, string | undefined>
  if (!amount || said.has('part')) return amount
  const first = deposit ? Money.from(deposit) : upfront ? partOf(Money.from(amount), upfront) : undefined
  const says = (words: RegExp): boolean => said.line.tokens.some(({ word }) => words.test(word))
  if (says(/^(?:deposit|upfront|advance)$/)) return first === undefined ? undefined : Money.format(first)
  if (!says(/^(?:rest|remainder|balance)$/)) return amount
  return first === undefined ? undefined : Money.format(Money.left(Money.from(amount), first))
}
