import { type Coming, MAX_FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Memories from '../../../../memory/memories.ts'
import { describeItem } from '../../../forecast/project.ts'
import * as Amounts from '../../../intent/grammar/amounts.ts'
import * as Tokens from '../../../intent/grammar/tokens.ts'
import * as Categories from '../../../ledger/categories.ts'
import { run } from '../../../query/run.ts'
import type { Turn } from '../../definition.ts'
import { isNamed, lookAhead } from '../coming/ahead.ts'
import { outgoing } from '../coming/words.ts'
import type { Flow } from './flows.ts'

/** What something costs, and a sentence that says how that is known. `due` is set if the forecast holds it. */
export type Price = { amount: bigint; source?: string; due?: Coming }

/** The figure in a note, if it has exactly one. */
function figureIn(text: string): bigint | undefined {
  const [figure, another] = Tokens.split(text).filter((token) => token.type === 'number' && Amounts.isNumber(token))
  const digits = figure?.word.replaceAll(',', '') ?? ''
  return !another && /^\d{1,9}(?:\.\d\d)?$/.test(digits) && /\b(?:is|costs)\s+\W?\d/.test(text)
    ? Money.from(digits)
    : undefined
}

/** The price of a thing, from its schedule, bill or debt, from a note about it, or from the last time that it was paid. */
export async function priceOf(turn: Turn, what: string): Promise<Price | undefined> {
  const mentions = Categories.mentioning(what)
  const known = outgoing(await lookAhead(turn, MAX_FORECAST_DAYS)).filter(
    ({ kind }) => kind === 'schedule' || !turn.memoryOff,
  )
  const due =
    known.find(({ name }) => mentions(name)) ??
    known.find(({ name }) => mentions('rent') && Categories.of(name)?.category === 'housing')
  if (due) {
    const source = `${describeItem(due)} is due${due.date ? ` on ${Dates.format(due.date)}` : ''}.`
    return { amount: Money.from(due.amount), source, due }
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

/** What a question supposes, as its slots hold it. */
export type Supposed = { supposed?: Flow[] | undefined; unpriced?: string | undefined }

/**
 * The flows of a question, with a cost that it only named, as "after rent" does, and a sentence on where that figure is
 * from. `forecast` says that the answer counts what is due anyway.
 */
export async function flowsOf(
  turn: Turn,
  { supposed = [], unpriced: what }: Supposed,
  { forecast = true } = {},
): Promise<{ flows: Flow[]; source?: string | undefined }> {
  const isUnpriced = what && !supposed.some((flow) => isNamed({ name: what }, flow.what))
  const price = isUnpriced ? await priceOf(turn, what) : undefined
  const own: Flow[] =
    price && !(price.due && forecast) ? [{ way: 'out', amount: Money.format(price.amount), what }] : []
  const assumed = supposed.findLast((flow) => flow.assumed)
  const sum = assumed && Money.display(assumed.amount)
  const lines = [
    isUnpriced && (price?.source ?? `I don’t know what ${what} costs, so this leaves it out.`),
    sum && `I took the ${sum} for a cost. If it comes in, say “what if I earn ${sum} instead”.`,
  ]
  return { flows: [...supposed, ...own], source: lines.filter(Boolean).join(' ') || undefined }
}
