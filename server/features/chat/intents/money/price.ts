import type { Schedule } from '../../../../../shared/api/schedules.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Memories from '../../../../memory/memories.ts'
import * as Amounts from '../../../intent/grammar/amounts.ts'
import * as Tokens from '../../../intent/grammar/tokens.ts'
import * as Categories from '../../../ledger/categories.ts'
import { run } from '../../../query/run.ts'
import type { Turn } from '../../definition.ts'
import { day, who } from '../../words.ts'

/** What something costs, and a sentence that says how that is known. `due` is set for a scheduled payment. */
export type Price = { amount: bigint; source?: string; due?: number }

/** The figure in a note, if it has exactly one. */
function figureIn(text: string): bigint | undefined {
  const [figure, another] = Tokens.split(text).filter((token) => token.type === 'number' && Amounts.isNumber(token))
  const digits = figure?.word.replaceAll(',', '') ?? ''
  return !another && /^\d{1,9}(?:\.\d\d)?$/.test(digits) && /\b(?:is|costs)\s+\W?\d/.test(text)
    ? Money.from(digits)
    : undefined
}

/** The price of a thing, from its schedule, from a note about it, or from the last time that it was paid. */
export async function priceOf(turn: Turn, what: string, schedules: Schedule[]): Promise<Price | undefined> {
  const mentions = Categories.mentioning(what)
  const due = schedules.filter(({ upcoming }) => upcoming[0])
  const schedule =
    due.find(({ memo = '', name = '' }) => mentions(`${memo} ${name}`)) ??
    due.find(({ name = '' }) => mentions('rent') && Categories.of(name)?.category === 'housing')
  if (schedule?.upcoming[0]) {
    const source = `${Money.usdc(schedule.amount)} to ${who(schedule)} is due on ${day(schedule.upcoming[0], turn.timeZone)}.`
    return { amount: Money.from(schedule.amount), source, due: schedule.upcoming[0] }
  }
  if (turn.memoryOff) return undefined

  for (const { value } of await Memories.list(turn.at, ['note'])) {
    const amount = mentions(value.text) && figureIn(value.text)
    if (amount) return { amount, source: `You told me: “${value.text}”.` }
  }
  const [last] = (
    await run(turn.at, { filter: { direction: 'out', words: what.slice(0, 200) }, shape: { type: 'any' } })
  ).items
  return (
    last && {
      amount: last.amount,
      source: `Last time, on ${Dates.format(last.date)}, ${what} cost ${Money.usdc(last.amount)}.`,
    }
  )
}
