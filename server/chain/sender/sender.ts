import { MINUTE, SECOND } from '../../../shared/time.ts'
import { earlierLanes } from '../attempt-lookup.ts'
import type { Head } from '../transport.ts'
import { conclude } from './conclude.ts'
import { NOTES } from './notes.ts'
import { isSpent, type Outbox, type OutboxParts, type Sending, type SignedCall, type View } from './outbox.ts'
import { dueCalls, expireCalls, PAGE, putOff, resume, resumeAfterClockJump } from './queue.ts'
import { fillGaps, resend } from './resend.ts'
import { type Round, signQueued } from './sign.ts'

/** With no block seen for this long, nothing is signed, since a signed call is much harder to stop than a queued one. */
const UNREACHABLE_AFTER = 30 * SECOND

/** How old the view of the chain may grow while no call is open. An order is signed from it, with no request. */
const MAX_VIEW_AGE = { attentive: 15 * SECOND, idle: 5 * MINUTE }

/** The reasons for waiting that come from the server's or the chain's state, and not from an owner's budget. */
const SHARED_OBSTACLES = [NOTES.noAgent, NOTES.unreachable, NOTES.outOfGas, NOTES.feesTooHigh]

export type Sender = {
  /** Whether any call is open, and whether one of those waits for a block. It asks only the database. */
  open(): Promise<'none' | 'unmined' | 'other'>
  /** Brings the view of the chain up to this block, if anything needs it. */
  observe(head: Head, options: { idle: boolean }): Promise<void>
  /** Signs the queued calls, from the view of the chain that it already has. */
  send(): Promise<Round>
  /** Follows what is signed until it ends. */
  track(): Promise<void>
}

/** The sender for one lease. `send` may run beside `observe` and `track`, but not beside itself. */
export function createSender(parts: OutboxParts): Sender {
  const outbox: Outbox = { ...parts, flights: new Map(), missingSince: new Map(), revertingSince: new Map() }
  const { db, chain } = outbox
  const { transport } = chain
  const lookupFor = earlierLanes(chain)
  let view: View | undefined
  let readAt = Number.NEGATIVE_INFINITY
  let seenAt = performance.now()
  let settled = { hash: '', spent: 0 }
  let lastConditions: string | undefined
  let lastRoundAt = Number.POSITIVE_INFINITY

  async function spentAtDepth({ transport, view: { head, spent } }: Sending): Promise<number> {
    const depth = chain.pace.depth()
    if (depth === 0) return spent
    if (head.number < depth) return 0
    if (settled.hash !== head.hash) settled = { hash: head.hash, spent: await transport.spent(head.number - depth) }
    return settled.spent
  }

  /** Drops the timers of calls and gaps that are over. */
  function dropTimers(signed: SignedCall[], spent: number, readAt: number): void {
    const open = new Set(signed.map(({ id }) => id))
    for (const [id, { signedAt }] of outbox.flights) {
      const over = id.startsWith('gap:') ? Number(id.slice(4)) < spent : !open.has(id) && signedAt < readAt
      if (over) outbox.flights.delete(id)
    }
    for (const id of outbox.missingSince.keys()) if (!open.has(id)) outbox.missingSince.delete(id)
    for (const [id, since] of outbox.revertingSince)
      if (readAt - since > chain.patienceMs + MINUTE) outbox.revertingSince.delete(id)
  }

  /** Calls that were put off are read again only when what held them up may have changed. */
  async function resumeIfChanged(reachable: boolean): Promise<void> {
    const conditions = [reachable, view && view.head.baseFee > chain.feeCeiling, view?.funds, view?.spent].join()
    if (conditions === lastConditions) return
    // A new sender may have another gas budget than the last.
    await resume(db.sql, lastConditions === undefined ? Object.values(NOTES) : SHARED_OBSTACLES)
    lastConditions = conditions
  }

  async function open(): ReturnType<Sender['open']> {
    const { count, last } = await db.sql
      .selectFrom('calls')
      .select((eb) => [eb.fn.countAll<number>().as('count'), eb.fn.max<number | null>('nonce').as('last')])
      .where('status', 'in', ['queued', 'signed'])
      .executeTakeFirstOrThrow()
    if (count === 0) return 'none'
    return last !== null && last >= (view?.spent ?? 0) ? 'unmined' : 'other'
  }

  return {
    open,

    async observe(head, { idle }) {
      if (!transport) return
      const age = performance.now() - readAt
      const moved = head.hash !== view?.head.hash
      const dearer = view !== undefined && 2n * head.baseFee > 3n * view.head.baseFee
      const outdated = dearer || age > MAX_VIEW_AGE[idle ? 'idle' : 'attentive']
      if (outdated || ((moved || age > 2 * SECOND) && (await open()) !== 'none')) {
        const [spent, fees, funds] = await Promise.all([
          transport.spent(head.number),
          transport.fees(head),
          transport.funds(),
          transport.refresh?.().catch(outbox.report),
        ])
        view = { head, spent, fees, funds }
        readAt = performance.now()
      }
      seenAt = performance.now()
    },

    async send() {
      const now = outbox.clock.now()
      if (now < lastRoundAt) await resumeAfterClockJump(outbox)
      lastRoundAt = now
      await expireCalls(outbox)
      const reachable = performance.now() - seenAt <= UNREACHABLE_AFTER
      await resumeIfChanged(reachable)
      if (transport && reachable)
        return view ? signQueued(outbox, { transport, view }) : { broadcasts: [], more: false }
      const calls = await dueCalls(outbox)
      await putOff(outbox, new Map(calls.map((call) => [call, transport ? NOTES.unreachable : NOTES.noAgent])))
      return { broadcasts: [], more: calls.length === PAGE }
    },

    async track() {
      if (!transport || !view) return
      const sending = { transport, view }
      const { head, spent } = view
      const startedAt = performance.now()
      const signed = await db.sql
        .selectFrom('calls')
        .selectAll()
        .where('status', '=', 'signed')
        .orderBy('nonce')
        .orderBy('id')
        .$narrowType<Pick<SignedCall, 'lane' | 'nonce'>>()
        .execute()
      dropTimers(signed, spent, startedAt)
      // After a change of key or mode, what the last transport signed is looked for, and signed anew if it is not mined.
      for (const lane of new Set(signed.map((call) => call.lane))) {
        if (lane === transport.lane) continue
        const left = signed.filter((call) => call.lane === lane)
        await conclude(outbox, left, { transport: lookupFor(lane, head), head }).catch(outbox.report)
      }

      const ours = signed.filter((call) => call.lane === transport.lane)
      const unmined = ours.filter(({ nonce }) => nonce >= spent)
      await resend(outbox, unmined, sending)
      await fillGaps(outbox, unmined, sending).catch(outbox.report)

      const deep = unmined.length < ours.length ? await spentAtDepth(sending) : 0
      const decided = ours.filter(({ nonce }) => nonce < deep)
      // A pause that shares its nonce with a withdrawn call may have lost it, and should learn that at once.
      for (const pause of ours.filter(({ urgent, nonce }) => urgent && nonce >= deep)) {
        const shared = ours.some((call) => call !== pause && call.nonce === pause.nonce)
        if (shared && (await isSpent(pause.nonce, sending))) decided.push(pause)
      }
      await conclude(outbox, decided, { transport, head })
    },
  }
}
