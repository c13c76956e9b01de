import { type Coming, MAX_FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import * as Memories from '../../../../memory/memories.ts'
import { DAYS } from '../../../advice/figures.ts'
import { describeItem } from '../../../forecast/project.ts'
import * as Amounts from '../../../intent/grammar/amounts.ts'
import * as Tokens from '../../../intent/grammar/tokens.ts'
import * as Categories from '../../../ledger/categories.ts'
import { run } from '../../../query/run.ts'
import * as Schedules from '../../../schedules/schedules.ts'
import type { Turn } from '../../definition.ts'
import { isNamed, lookAhead } from '../coming/ahead.ts'
import { billsAbout } from '../coming/listing.ts'
import { outgoing } from '../coming/words.ts'
import { todayOf, topicFilter } from '../past/answer.ts'
import { draftedSchedules } from '../schedules/pending.ts'
import { type Flow, regularly } from './flows.ts'
import { IN_A_YEAR, type Period } from './rates.ts'

/** What something costs, and a sentence that says how that is known. `due` is set if the forecast holds it. */
export type Price = { amount: bigint; source?: string; due?: Coming }

/** These are bought many times a month, so one payment is not their price. */
const EVERYDAY = /^(?:food|groceries)$/i

/** The figure in a note, if it has exactly one. */
function figureIn(text: string): bigint | undefined {
  const [figure, another] = Tokens.split(text).filter((token) => token.type === 'number' && Amounts.isNumber(token))
  const digits = figure?.word.replaceAll(',', '') ?? ''
  return !another && /^\d{1,9}(?:\.\d\d)?$/.test(digits) && /\b(?:is|costs)\s+\W?\d/.test(text)
    ? Money.from(digits)
    : undefined
}

/** The price of a thing, from its schedule, bill or debt, from a note about it, or from the last time that it was paid. `amount` tells apart two of one name. */
export async function priceOf(turn: Turn, what: string, amount?: string): Promise<Price | undefined> {
  const mentions = Categories.mentioning(what)
  const known = outgoing(await lookAhead(turn, MAX_FORECAST_DAYS)).filter(
    ({ kind }) => kind === 'schedule' || !turn.memoryOff,
  )
  const due =
    known.find((item) => mentions(item.name) && item.amount === amount) ??
    known.find(({ name }) => mentions(name)) ??
    known.find(({ name }) => mentions('rent') && Categories.of(name)?.category === 'housing')
  if (due) {
    const source = `${describeItem(due)} is due${due.date ? ` on ${Dates.format(due.date)}` : ''}.`
    return { amount: Money.from(due.amount), source, due }
  }
  if (amount) return { amount: Money.from(amount) }
  if (turn.memoryOff) return undefined

  for (const { value } of await Memories.list(turn.at, ['note'])) {
    const told = mentions(value.text) && figureIn(value.text)
    if (told) return { amount: told, source: `You told me: “${value.text}”.` }
  }
  if (!EVERYDAY.test(what)) return lastPrice(turn, what)
  const span = { first: Calendar.addDays(todayOf(turn), 1 - DAYS), last: todayOf(turn) }
  const { total } = await run(turn.at, {
    filter: { direction: 'out', span, ...topicFilter(what) },
    shape: { type: 'total' },
  })
  return total ? { amount: total, source: `In the last ${DAYS} days, ${what} cost ${Money.usdc(total)}.` } : undefined
}

type Rhythm = { every: Period; interval: number }

/** How often a thing is paid: as its bill or schedule says, or else monthly if it is rent or the like. */
export async function rhythmOf({ at }: Turn, what?: string, due?: Coming): Promise<Rhythm | undefined> {
  const own =
    due &&
    ((due.kind === 'bill' && (await billsAbout(at)).find(({ subject }) => subject === due.id)) ||
      [...(await Schedules.all(at)), ...(await draftedSchedules(at))].find(({ id }) => id === due.id))
  const { every = regularly({ way: 'out', amount: '0', what }).every, interval = 1 } = own?.when ?? {}
  return every && { every, interval }
}

export async function lastPrice({ at }: Turn, what: string): Promise<Price | undefined> {
  const filter = { direction: 'out', words: what.slice(0, 200) } as const
  const [last] = (await run(at, { filter, shape: { type: 'any' } })).items
  const source = last && `Last time, on ${Dates.format(last.date)}, ${what} cost ${Money.usdc(last.amount)}.`
  return last && source ? { amount: last.amount, source } : undefined
}

/** What a question supposes, as its slots hold it. */
export type Supposed = {
  supposed?: Flow[] | undefined
  unpriced?: string[] | undefined
  hoped?: string | undefined
  lost?: string | undefined
}

/** The money that is expected from someone, or from anyone where the words name no lead or debtor. */
async function expectedFrom(turn: Turn, payer: string): Promise<Coming[]> {
  const { items } = (await lookAhead(turn, MAX_FORECAST_DAYS)).expected
  const named = items.filter((item) => isNamed(item, payer))
  return named[0] || (items[1] && payer !== '*') ? named : items
}

function asGain({ name, amount }: Coming): Flow {
  return { way: 'in', amount, what: name }
}

/** A change as a flow, with its working. Where the `usual` money is counted, less one way is more the other. */
async function changed(turn: Turn, { change, ...flow }: Flow, usual: boolean): Promise<[Flow | undefined, string]> {
  if (!change) return [flow, '']
  const [step, sum] = [Money.from(flow.amount), Money.display(flow.amount)]
  const was = change !== 'none' && flow.way === 'out' && flow.what ? await priceOf(turn, flow.what) : undefined
  // 100 more a year on a monthly rent is a twelfth of that each month.
  const own = was && flow.every && (await rhythmOf(turn, flow.what, was.due))
  const part =
    own && flow.every
      ? Money.toCents(
          (step * IN_A_YEAR[flow.every] * BigInt(own.interval)) / (IN_A_YEAR[own.every] * BigInt(flow.interval ?? 1)),
        )
      : step
  const rhythm = own && { every: own.every, interval: own.interval > 1 ? own.interval : undefined }
  const now = was ? was.amount + (change === 'more' ? part : -part) : 0n
  if (now > 0n)
    return [
      { ...flow, ...rhythm, amount: Money.format(now) },
      `${was?.source} I count ${Money.display(part)} ${change} than that.`,
    ]
  if (change === 'none' || (change === 'less' && !usual)) return [undefined, `I don’t count the ${sum}.`]
  const way = change === 'more' ? flow.way : flow.way === 'in' ? 'out' : 'in'
  const note = change === 'less' ? `I count the ${sum} as ${way === 'in' ? 'a saving' : 'a loss'}.` : ''
  return [{ ...flow, way, what: undefined, every: flow.every ?? (usual ? 'month' : undefined), extra: true }, note]
}

/** `source` says where figures are from. `unknown` costs have none, `due` ones are forecast, `dropped` ones unpaid. */
type Counted = {
  flows: Flow[]
  dropped: Flow[]
  source: string | undefined
  unknown: string[]
  due: Coming[]
  /** The expected money that is counted on. */
  awaited: Coming[]
}

/**
 * The flows of a question, with the costs and the income that it only named, as "after rent" and "once Acme pays" do.
 * Each is counted once, or is said to be left out. `forecast` says that the answer counts what is due anyway.
 */
export async function flowsOf(
  turn: Turn,
  { supposed: said = [], unpriced = [], hoped, lost }: Supposed,
  { forecast = true, usual = false } = {},
): Promise<Counted> {
  const changes = await Promise.all(said.map((flow) => changed(turn, flow, usual)))
  const supposed = changes.flatMap(([flow]) => flow ?? [])
  const awaited = hoped && !turn.memoryOff ? await expectedFrom(turn, hoped) : []
  const failed = lost && !hoped && !turn.memoryOff ? await expectedFrom(turn, lost) : []
  const gains = awaited.map(asGain)
  const flows = [
    ...supposed.filter(({ way, amount }) => way === 'out' || !gains.some((one) => one.amount === amount)),
    ...gains,
  ]
  const [lines, unknown, due] = [changes.flatMap(([, line]) => line || []), [] as string[], [] as Coming[]]
  for (const name of unpriced) {
    const [, months = '1', what = name] = /^(\d+) months of (.+)/.exec(name) ?? []
    const told = said.find((flow) => isNamed({ name: what }, flow.what))
    const price = told ? undefined : await priceOf(turn, what)
    const each = told ? Money.from(told.amount) : price?.amount
    const forecasted = forecast ? price?.due : undefined
    // The forecast, or the sum that was said, holds the first month already.
    const isHeld = Boolean(told ?? forecasted)
    const amount = Money.format((each ?? 0n) * (BigInt(months) - BigInt(isHeld)))
    if (each === undefined) unknown.push(what)
    if (forecasted) due.push(forecasted)
    if (amount !== '0') flows.push({ way: 'out', amount, ...(!isHeld && { what }), ...(name !== what && { times: 1 }) })
    if (price?.source) lines.push(price.source)
    if (each && name !== what) lines.push(`I count ${name}.`)
  }
  if (failed[0]) lines.push(`I don’t count ${list(failed.map(({ name }) => name))}.`)
  if (unknown[0]) lines.push(`I know no price for ${list(unknown)}, so this leaves that out.`)
  if (hoped && !flows.some(({ way }) => way === 'in'))
    lines.push('I don’t know how much would come in, so this leaves that out.')
  const assumed = supposed.findLast((flow) => flow.assumed)
  const sum = assumed && Money.display(assumed.amount)
  if (sum) lines.push(`I took the ${sum} for a cost. If it comes in, say “what if I earn ${sum} instead”.`)
  return {
    flows,
    dropped: [...said.filter((_, at) => !changes[at]?.[0]), ...failed.map(asGain)],
    source: lines.join(' ') || undefined,
    unknown,
    due,
    awaited,
  }
}
