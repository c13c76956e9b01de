import { randomBytes } from 'node:crypto'
import { type Hex, toHex } from 'viem'
import type { Change, Proposal, Source } from '../../../shared/api/changes.ts'
import type { When } from '../../../shared/api/when.ts'
import * as Calendar from '../../../shared/calendar.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { rhythm, type Terms } from '../../../shared/kinds/schedule.ts'
import * as Money from '../../../shared/money.ts'
import { SECOND, toSeconds } from '../../../shared/time.ts'
import { preview } from '../../actions/judge.ts'
import type { Actor, Request } from '../../actions/order.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import { changeIn } from '../../memory/change.ts'
import { timeZoneOf } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import * as Proposals from '../../memory/proposals.ts'
import { isLoopback } from '../../origin.ts'
import { pinning } from '../names/pin.ts'
import { series, USUAL_TIME } from './dates.ts'
import * as Schedules from './schedules.ts'

/** Reasons that would deny every run, and holds that the owner must see first because the signature lifts them. */
const REFUSED = ['INVALID_PAYEE', 'PAYEE_BLOCKED', 'NO_VAULT']
const WARNED = ['LOOKALIKE', 'NAME_CHANGED', 'REJECTED_BEFORE', 'INSUFFICIENT_FUNDS', 'BELOW_RESERVE', 'FROZEN']

export function laptopWarning({ origin }: Core): string | undefined {
  if (!isLoopback(origin)) return undefined
  return 'This server runs on your own computer. If it is asleep or off on a due date, that payment waits for you.'
}

/** Refuses a payee that could never be paid, and says what the owner should know before signing. */
export async function warningsFor(core: Core, actor: Actor, request: Request): Promise<string[]> {
  const { reasons } = await preview(core, actor, request)
  const refused = reasons.find(({ code }) => REFUSED.includes(code))
  if (refused) throw new BursarError(refused.code, `I can’t schedule that. ${refused.message}`, 409)
  const warnings = reasons.filter(({ code }) => WARNED.includes(code)).map(({ message }) => message)
  return [...warnings, laptopWarning(core) ?? []].flat()
}

/** Refuses a duplicate of an existing schedule, so that asking twice does not pay the rent twice. */
export async function assertNew(at: Scope, id: Hex, terms: Omit<Terms, 'vault' | 'epoch'>): Promise<void> {
  const { to, amount, when, timeZone, dueTimes } = terms
  // The owner may have skipped a date or changed time zone since, so repeating ones are compared by their days.
  const days = new Set(dueTimes.map((due) => Calendar.dateAt(due, timeZone)))
  const repeats = (other: Terms): boolean =>
    when.every !== undefined &&
    rhythm(other.when) === rhythm(when) &&
    (other.when.time ?? USUAL_TIME) === (when.time ?? USUAL_TIME) &&
    series(other, at.now).some((due) => days.has(Calendar.dateAt(due, other.timeZone)))
  const same = (other: Schedules.Running): boolean =>
    other.id !== id && other.to === to && other.amount === amount && (other.nextAt === dueTimes[0] || repeats(other))
  if ((await Schedules.all(at)).some(same))
    throw new BursarError('ALREADY_SCHEDULED', 'That amount is already scheduled for this payee at that time.', 409)
}

async function signable(at: Scope, id: Hex, terms: Omit<Terms, 'vault' | 'epoch'>): Promise<Change> {
  const vault = await snapshotOf(at)
  if (!vault) throw new BursarError('NO_VAULT', 'You have no vault yet. Create one and deposit USDC first.', 409)
  const value = { ...terms, vault: vault.address, epoch: vault.epoch }
  return Kinds.parse(Kinds.change('schedule', id, value))
}

/** A new schedule, with its first dates. */
export async function draw(at: Scope, request: Pick<Request, 'to' | 'amount' | 'memo'>, when: When): Promise<Change> {
  const timeZone = await timeZoneOf(at)
  const today = Calendar.dateAt(at.now, timeZone)
  if (when.date < today) throw new BursarError('INVALID_DATE', `${when.date} has already passed.`)
  // With no time given, "today" is still to come.
  const after = when.time ? at.now : Calendar.startOf(today, timeZone)
  const dueTimes = series({ when, timeZone }, after).map((due) => Math.max(due, toSeconds(at.now) * SECOND))
  if (dueTimes.length === 0) throw new BursarError('INVALID_DATE', 'None of its dates is still to come.')
  const memo = request.memo?.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim() || undefined
  const terms = { to: request.to, amount: Money.format(request.amount), memo, when, timeZone, dueTimes }
  const id = toHex(randomBytes(32))
  await assertNew(at, id, terms)
  return signable(at, id, terms)
}

export async function propose(core: Core, tx: Tx, request: Request, when: When, source: Source): Promise<Proposal> {
  const { name, to } = request
  if (name && !(await Memories.get(tx, 'pin', name))) await changeIn(core, tx, await pinning(tx, name, to), source)
  return Proposals.propose(core, tx, [await draw(tx, request, when)], { source })
}

/** Proposes the next dates under the same id, so that a date which two signatures cover still pays once. */
export async function renew(core: Core, tx: Tx, schedule: Schedules.Running, why?: string): Promise<Proposal> {
  const { id, to, amount, memo, when, timeZone, doneUntil, nextAt } = schedule
  // Dates before the first signed one are left out: an imported schedule may have skipped them.
  const dueTimes = series(schedule, Math.max(doneUntil, nextAt === null ? tx.now : nextAt - 1))
  if (dueTimes.length === 0) throw new BursarError('INVALID_DATE', 'This schedule has no dates left.', 409)
  const change = await signable(tx, id, { to, amount, memo, when, timeZone, dueTimes })
  const learned = why ? { evidence: [why], topic: `renew:${id}` } : undefined
  return Proposals.propose(core, tx, [change], { source: { via: 'form' }, ...(learned && { learned }) })
}
