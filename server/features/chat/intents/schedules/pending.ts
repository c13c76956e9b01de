import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import { When } from '../../../../../shared/api/when.ts'
import { seriesIn } from '../../../../../shared/kinds/schedule.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import { payeeCards } from '../../../../actions/present.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { timeZoneOf } from '../../../../memory/local-time.ts'
import * as Proposals from '../../../../memory/proposals.ts'
import type { Span } from '../../../intent/grammar/dates.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import { stems } from '../../../intent/remembered.ts'
import { dueAfter, type Rule } from '../../../schedules/dates.ts'
import * as Drafts from '../../drafts.ts'
import { day, who } from '../../words.ts'
import type { Picked } from './picking.ts'

// People ask about a schedule's dates and cost before they confirm or sign it.

export type Planned = Rule & { name: string; amount: string; memo?: string | null | undefined }

const Drafted = z.object({ to: Party, amount: f.amount, memo: z.string().optional(), when: When })
const MAX_COUNTED = 1000
const MAX_LISTED = 12

/** The schedules that are still drafts, each with its draft's id and its payee's name. */
export async function draftedSchedules(at: Scope): Promise<(z.infer<typeof Drafted> & { id: string; name: string })[]> {
  return (await Drafts.open(at)).flatMap(({ id, content: { intent } }) => {
    const schedule = intent.intent === 'schedule' && Drafted.safeParse(intent.args).data
    return schedule ? { ...schedule, id, name: nameOf(schedule.to) } : []
  })
}

/** The schedules that fit, and that are only drafts or wait for a signature. */
export async function pending(at: Scope, { payee, which = '' }: Picked): Promise<Planned[]> {
  const timeZone = await timeZoneOf(at)
  const drafts = await draftedSchedules(at)
  const unsigned = (await Proposals.open(at)).flatMap(({ changes }) => seriesIn(changes) ?? [])
  const cardOf = await payeeCards(
    at,
    unsigned.map(({ to }) => to),
  )
  return [
    ...unsigned.map((one) => ({ ...one, name: who({ to: one.to, ...cardOf(one.to) }) })),
    ...drafts.map((one) => ({ ...one, timeZone })),
  ].filter(({ name, memo }) => {
    const words = stems(`${name} ${memo ?? ''}`)
    return stems(`${payee ? nameOf(payee) : ''} ${which}`).every((word) => words.includes(word))
  })
}

function weekdayAt(due: number, timeZone: string): string {
  return new Date(due).toLocaleDateString('en', { weekday: 'long', timeZone })
}

/** What a schedule pays within a span. */
export function totalWithin(planned: Rule & { amount: string }, { since, until }: Span): bigint {
  let count = 0
  for (const due of dueAfter(planned, since - 1)) if (due >= until || ++count > MAX_COUNTED) break
  return Money.from(planned.amount) * BigInt(count)
}

/** When a schedule's payments fall and what they come to, within a span or else in all. */
export function describeDates(planned: Planned, span: Span | undefined): string | undefined {
  const { name, amount, when, timeZone } = planned
  const dues: number[] = []
  for (const due of dueAfter(planned, span ? span.since - 1 : 0)) {
    if (dues.length > MAX_COUNTED || (span && due >= span.until)) break
    dues.push(due)
    if (!when.every)
      return `${name} would get ${Money.usdc(amount)} on ${weekdayAt(due, timeZone)}, ${day(due, timeZone)}.`
    if (!span && !when.until && !when.times && dues[2])
      return `${name}’s first payments would be on ${dues.map((one) => day(one, timeZone)).join('; ')}. It has no last one, so it goes on until you stop it. I ask you to sign again before the signed dates run out.`
  }
  const [first, last] = [dues[0], dues.at(-1)].map((due) => due && day(due, timeZone))
  if (!first) return when.every && `${name} would get nothing ${span?.label ?? 'more'}.`
  if (dues.length > MAX_COUNTED) return `${name} would get over ${counted(MAX_COUNTED, 'payment')}, from ${first}.`
  const total = Money.usdc(Money.from(amount) * BigInt(dues.length))
  const dates = dues[1] ? `the first on ${first} and the last on ${last}` : `on ${first}`
  const each =
    dues[2] && dues.length <= MAX_LISTED ? ` The dates: ${dues.map((due) => day(due, timeZone)).join('; ')}.` : ''
  return `${name} would get ${total} ${span?.label ?? 'in all'}: ${counted(dues.length, 'payment')}, ${dates}.${each}`
}
