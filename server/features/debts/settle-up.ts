import type { Address } from 'viem'
import type { SettlementRequest } from '../../../shared/api/debts.ts'
import * as Dates from '../../../shared/dates.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { list } from '../../../shared/words.ts'
import type { Actor } from '../../actions/order.ts'
import { mayStillBePaid } from '../../actions/stop.ts'
import { byKey, submitIn } from '../../actions/submit.ts'
import type { Core } from '../../core.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { DebtRow } from '../../db/tables/debts.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Debts from './debts.ts'
import { countSettlement } from './matching.ts'
import { openWith, type Party } from './parties.ts'
import { mayPay, paymentFor, paymentTo, SETTLING } from './paying.ts'
import * as Repayments from './repayments.ts'
import { suggest } from './suggestions.ts'

const MAX_MEMO = 200

/** How the owner stands with a party. `amount` is what settling up would pay. */
export type Standing = Party & {
  debts: DebtRow[]
  youOwe: bigint
  owedToYou: bigint
  amount: bigint
  /** A payment to them that has not ended. */
  waiting: ActionRow | undefined
}

async function waitingFor(at: Scope, address: Address | null, debts: DebtRow[]): Promise<ActionRow | undefined> {
  for (const debt of debts) {
    const payment = await paymentFor(at, debt)
    if (payment) return payment
  }
  return address && debts[0] ? paymentTo(at, address, Math.min(...debts.map(({ createdAt }) => createdAt))) : undefined
}

export async function standingWith(at: Scope, party: Party): Promise<Standing> {
  const debts = await openWith(at, party)
  const [youOwe, owedToYou] = [Debts.totalLeft(debts, 'out'), Debts.totalLeft(debts, 'in')]
  const waiting = await waitingFor(at, party.address, debts)
  const { name, address } = party
  return { name, address, debts, youOwe, owedToYou, amount: Money.left(youOwe, owedToYou), waiting }
}

/** A warning of money that went to the party, and that may have been for these debts. */
export async function cautionFor(at: Scope, { name, debts }: Standing): Promise<string | undefined> {
  const paid = (await suggest(at, debts)).filter(({ debt }) => debt.direction === 'out').slice(0, 3)
  if (paid.length === 0) return undefined
  const each = list(paid.map(({ entry }) => `${Money.usdc(entry.amount)} on ${Dates.format(entry.date)}`))
  return `You paid ${name} ${each}, which is not counted here. If it was for this, say so under Debts first.`
}

/** Refuses to settle up where there is nothing that it could do now. */
export function assertSettles({ name, address, youOwe, owedToYou, amount, waiting }: Standing): void {
  if (waiting) {
    const state = waiting.status === 'held' ? 'is waiting for your approval' : 'has not ended yet'
    const message = `A payment of ${Money.usdc(waiting.amount)} to ${name} ${state}, so no other was ordered.`
    throw new BursarError('BEING_PAID', message, 409)
  }
  if (youOwe === 0n) {
    const owed = owedToYou > 0n ? ` ${name} owes you ${Money.usdc(owedToYou)}.` : ''
    throw new BursarError('NOTHING_OWED', `You owe ${name} nothing.${owed}`, 409)
  }
  if (amount > 0n && !address) {
    const message = `You owe ${name} ${Money.usdc(amount)}, but Bursar has no address for them. Add them as a contact, or mark it as paid in cash.`
    throw new BursarError('NO_ADDRESS', message, 409)
  }
  if (amount > Money.MAX) throw new Money.InvalidAmountError(`A payment can be at most ${Money.usdc(Money.MAX)}.`)
}

/** What the payment is for: as many of the debts' memos as fit. */
export function memoFor({ debts }: Standing): string {
  const memos = new Set(debts.flatMap(({ direction, memo }) => (direction === 'out' && memo) || []))
  const joined = [...memos].join(', ')
  return joined && joined.length <= MAX_MEMO ? joined : 'settling up'
}

/**
 * The payment for these debts as they stand. Its key, and so its id in the vault, comes from the debts alone, so that a
 * restored backup or an imported file that has them open again finds the payment that was made, and orders no other.
 */
async function order(core: Core, tx: Tx, actor: Actor, standing: Standing, to: Address): Promise<ActionRow> {
  const { debts, amount } = standing
  const repaid = (await Debts.repaymentsOf(tx, debts)).filter(Debts.isLive)
  const state = Debts.idFrom(to, `${amount}`, [...debts, ...repaid].map(({ id }) => id).sort())
  for (let attempt = 1; ; attempt++) {
    const key = `${SETTLING}${state}:${attempt}`
    const [earlier] = await byKey(tx, actor, key)
    if (earlier && mayPay(earlier)) return earlier
    if (earlier) continue
    const requests = [{ kind: 'payment', to, amount, memo: memoFor(standing) } as const]
    return (await submitIn(core, tx, actor, { key, requests }))[0] as ActionRow
  }
}

function tell({ name }: Party, { status, amount, reasons }: ActionRow, left = 0n): string {
  const what = `${Money.usdc(amount)} to ${name}`
  const why = reasons.map(({ message }) => message).join(' ')
  if (status === 'confirmed') return `You have paid ${what} for this already, so nothing more was sent.`
  if (status === 'denied') return `${what} cannot be paid, so you still owe it. ${why}`
  const next =
    left > 0n ? `Once it is confirmed, you owe ${Money.display(left)}.` : 'You are settled up once it is confirmed.'
  return status === 'held' ? `${what} is waiting for you. ${why} ${next}` : `Sending ${what}. ${next}`
}

export type SettledUp = { summary: string; payment?: ActionRow }

/**
 * Orders the net amount that the owner was `shown`, as any other payment. The debts stay open until it is confirmed.
 * Where nothing is to be paid, they are set off against each other at once. Where the amount was shown as a part
 * `of` the net, it comes off what the owner owes, if the net is still that. Call `prepare` of `submit.ts` first.
 */
export async function settleUp(
  core: Core,
  tx: Tx,
  actor: Actor,
  { party, shown, of }: { party: Party; shown: SettlementRequest; of?: string | undefined },
): Promise<SettledUp> {
  const whole = await standingWith(tx, party)
  const isAsShown = of === undefined || Money.from(of) === whole.amount
  const left = of && shown.to ? Money.left(whole.amount, Money.from(shown.amount)) : 0n
  const owing = whole.debts.filter(({ direction }) => direction === 'out')
  const standing = left > 0n ? { ...whole, debts: owing, amount: whole.amount - left } : whole
  const { name, address, debts, youOwe, owedToYou, amount, waiting } = standing
  const isRetry = debts.some(({ payment }) => payment === waiting?.id) && waiting?.amount === Money.from(shown.amount)
  if (isRetry && waiting.to === shown.to && !mayStillBePaid(waiting))
    return { summary: tell(party, waiting, left), payment: waiting }
  assertSettles(standing)
  if (!isAsShown || amount !== Money.from(shown.amount) || (amount > 0n && address !== shown.to))
    throw new BursarError(
      'DEBTS_CHANGED',
      `What you owe ${name}, or their address, has changed since. Nothing was paid. Look at it again.`,
      409,
    )

  if (amount === 0n || !address) {
    const key = `offset-${Debts.idFrom(
      tx.now,
      debts.map(({ id }) => id),
    )}`
    await Repayments.setOff(tx, debts, { key, entry: key, date: await localDate(tx) })
    const rest = owedToYou > youOwe ? `${name} still owes you ${Money.usdc(owedToYou - youOwe)}.` : 'You are even.'
    return { summary: `${Money.usdc(youOwe)} was set off each way, and nothing was paid. ${rest}` }
  }
  const payment = await order(core, tx, actor, standing, address)
  if (mayStillBePaid(payment)) assertSettles({ ...standing, waiting: payment })
  for (const { id } of debts) await Debts.update(tx, id, { payment: payment.id })
  if (payment.status === 'confirmed') await countSettlement(tx, payment)
  return { summary: tell(party, payment, left), payment }
}
