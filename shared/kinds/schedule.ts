import type { Hex } from 'viem'
import { z } from 'zod'
import type { Change } from '../api/changes.ts'
import * as f from '../api/fields.ts'
import type { Snapshot } from '../api/vault.ts'
import { When } from '../api/when.ts'
import * as Money from '../money.ts'
import { SECOND } from '../time.ts'
import { define } from './kind.ts'
import { zoneName } from './personal.ts'

/** The most dates that one signature covers. */
export const MAX_DATES = 30

const Terms = z.strictObject({
  to: f.address,
  amount: f.amount,
  memo: f.line(280).optional(),
  when: When,
  timeZone: zoneName,
  /** The dates of `when` that are signed for. Only these are ever paid. */
  dueTimes: z
    .array(f.time.multipleOf(SECOND))
    .min(1)
    .max(MAX_DATES)
    .refine((times) => times.every((time, index) => time > (times[index - 1] ?? -1)), 'Due times must rise.'),
  vault: f.address,
  epoch: z.int().min(0).max(1e12),
})
export type Terms = z.infer<typeof Terms>

export type Series = Terms & { id: Hex }

/** The schedule that a proposal sets. It stands alone there, since it is signed in a form of its own. */
export function seriesIn([change, ...others]: readonly Change[]): Series | undefined {
  if (change?.kind !== 'schedule' || !change.value || others.length > 0) return undefined
  return { ...(change.value as Terms), id: change.subject as Hex }
}

type Honouring = Pick<Snapshot, 'address' | 'epoch'> & Partial<Pick<Snapshot, 'predecessor' | 'takesOldApprovals'>>

/** Whether a vault would honour a signature over these terms. Revoking an agent starts a new epoch. */
export function isHonoured(terms: Pick<Terms, 'vault' | 'epoch'>, vault: Honouring | null): boolean {
  if (terms.epoch !== vault?.epoch) return false
  return terms.vault === vault.address || (terms.vault === vault.predecessor && vault.takesOldApprovals === true)
}

const SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' }

/** "every month on the 1st", "every 2 weeks on Friday", "once". */
export function rhythm({ date, every, interval = 1, day = Number(date.slice(8)) }: When): string {
  if (!every) return 'once'
  const part = (options: Intl.DateTimeFormatOptions): string =>
    new Date(date).toLocaleDateString('en', { ...options, timeZone: 'UTC' })
  const ordinal = `${day}${SUFFIXES[new Intl.PluralRules('en', { type: 'ordinal' }).select(day)]}`
  const on = {
    day: '',
    week: ` on ${part({ weekday: 'long' })}`,
    month: ` on the ${day === 31 ? 'last day' : ordinal}`,
    year: ` on ${part({ month: 'long' })} ${day}`,
  }
  return `every ${interval > 1 ? `${interval} ${every}s` : every}${on[every]}`
}

/** "Mar 1, 2027, 09:00". Signed words use this form, so it does not follow the styles in `dates.ts`. */
export function moment(time: number, timeZone: string): string {
  return new Date(time).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23', timeZone })
}

/** What is signed for a schedule is the vault's own approval, whose id is the subject. Stopping it takes nothing. */
export const schedule = define({
  subject: f.hash,
  value: Terms,
  describe(next, id) {
    if (!next) return `End the schedule ${id.slice(0, 10)}`
    const { to, amount, memo, when, timeZone, dueTimes } = next
    const [first, last] = [dueTimes[0], dueTimes.at(-1)].map((due = 0) => moment(due, timeZone))
    const what = `Pay ${Money.usdc(amount)} to ${to}${memo ? ` for "${memo}"` : ''}${when.every ? `, ${rhythm(when)}:` : ''}`
    if (dueTimes.length === 1) return `${what} once, on ${first} (${timeZone})`
    const total = Money.usdc(Money.from(amount) * BigInt(dueTimes.length))
    return `${what} ${dueTimes.length} payments from ${first} to ${last} (${timeZone}), ${total} in all`
  },
  tightens: (_, next) => next === undefined,
})
