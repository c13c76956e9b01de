import { isDeepStrictEqual } from 'node:util'
import { type Coming, FORECAST_DAYS, MAX_FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import type * as Memories from '../../../../memory/memories.ts'
import { isSaving, total } from '../../../forecast/project.ts'
import type { Turn } from '../../definition.ts'
import { lookAhead } from '../coming/ahead.ts'
import { describeExpected, dueOrScheduled, outgoing } from '../coming/words.ts'
import { todayOf } from '../past/answer.ts'
import { bufferOf, type Flow } from './flows.ts'
import type { Price } from './price.ts'

// What else has a claim on the money that a price is held against, and whether the price still fits.

export type Saving = Memories.Typed<'goal' | 'reserve'>

/** The money that a price is held against: what there is, and what else has a claim on it. */
type Funds = {
  amount: bigint
  by?: string | undefined
  where: 'vault' | 'ledger'
  owed: Coming[]
  kept: bigint
  purposes: string[]
}

export function describeFit({ amount: price, due }: Price, { amount, by, where, owed, kept, purposes }: Funds): string {
  const [scheduled, is] = [total(owed), `is ${dueOrScheduled(owed)}`]
  const others = `${Money.usdc(scheduled)} ${due ? `of other payments ${is} by ${by ? Dates.format(by) : 'then'}` : `${is} ${by ? `by ${Dates.format(by)}` : `in the next ${FORECAST_DAYS} days`}`}`
  if (price > amount)
    return `Not yet: your ${where} has ${Money.usdc(amount)}, which is ${Money.display(price - amount)} short.`
  if (price > amount - scheduled)
    return `Not as things stand: your ${where} has ${Money.usdc(amount)}, but ${others}, which leaves you ${Money.display(price + scheduled - amount)} short.`
  const aside = `${Money.usdc(kept)} set aside${purposes[0] ? ` for ${list(purposes)}` : ''}`
  if (price > amount - scheduled - kept)
    return `Only by dipping into the ${aside}. You have ${Money.usdc(Money.left(amount, kept + scheduled))} free.`
  const yes = `Yes: ${Money.usdc(price)} would leave ${Money.display(amount - price)} in your ${where}.`
  const free =
    kept > 0n ? ` Beyond the ${aside}, ${Money.display(amount - price - scheduled - kept)} would be free.` : ''
  if (scheduled > 0n)
    return `${yes} Of that, ${others}. After both, you would have ${Money.display(amount - price - scheduled)}.${free}`
  return `${yes}${by ? ` Nothing else is due by ${Dates.format(by)}.` : ''}${free}`
}

type Claims = Omit<Funds, 'amount' | 'where'> & { expected: string | undefined; drafted: string | undefined }

/** What else the forecast needs the money for: up to the price's own date if it has one, or else for 30 days. */
export async function claimsBeside(
  turn: Turn,
  { due }: Price,
  restated: Flow[],
  savings: Saving[],
  goal?: Memories.Typed<'goal'>,
  by?: string,
  named: Coming[] = [],
): Promise<Claims> {
  const today = todayOf(turn)
  const own = by ?? (due ? (due.date ?? today) : Calendar.addDays(today, FORECAST_DAYS))
  // Whatever the question names counts, however far off it is.
  const until = [own, ...[due, ...named].flatMap((item) => item?.date ?? [])].sort().at(-1)
  const ahead = await lookAhead(
    turn,
    until ? Math.min(Math.max(0, Calendar.daysBetween(today, until)), MAX_FORECAST_DAYS) : undefined,
    restated,
  )
  // What is set aside for a goal is there to buy it.
  const weekly = ahead.due.items.filter((item) => isSaving(item) && item.id !== goal?.subject)
  const kept =
    Money.from(ahead.reserve) + Money.left(Money.from(ahead.setAside), Money.from(goal?.value.setAside ?? '0'))
  const purposes = savings.flatMap((memory) => {
    if (memory.kind === 'reserve') return memory.value.amount === '0' ? [] : 'your reserve'
    const holds = memory.value.setAside !== '0' || weekly.some(({ id }) => id === memory.subject)
    return memory !== goal && holds ? memory.value.name : []
  })
  // A buffer that the question names is no second reserve.
  const buffer = Money.left(bufferOf(restated), Money.from(ahead.reserve))
  return {
    owed: outgoing(ahead).filter((item) => !isDeepStrictEqual(item, due)),
    by: until === own ? by : until,
    kept: kept + total(weekly) + buffer,
    purposes: buffer > 0n ? [...purposes, 'your buffer'] : purposes,
    expected: describeExpected(turn, ahead),
    drafted: ahead.drafted,
  }
}
