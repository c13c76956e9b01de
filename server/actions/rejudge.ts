import { agentId } from '../../shared/actor.ts'
import type { Reason } from '../../shared/api/payments.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import * as Calls from '../chain/calls.ts'
import type { Core, Effects } from '../core.ts'
import type { ActionRow } from '../db/tables/core.ts'
import type { Tx } from '../journal/journal.ts'
import { countWaiting, HELD_FOR, MAX_HELD_PER_AGENT } from './backlog.ts'
import { agentExpiry } from './deadline.ts'
import { judgeQueued, type Rejudged } from './judge.ts'
import { endNow, type Stop, stopEach, warningIn } from './stop.ts'

export const BLOCKED = 'You blocked this payee.'

/** The denials that end a held action too. After any other, such as a freeze, the owner may still want to approve it. */
const LASTING: Record<string, string> = {
  PAYEE_BLOCKED: BLOCKED,
  PROTOCOL_BLOCKED: 'You blocked its protocol.',
  AGENT_ENDED: 'The agent that ordered it was revoked or has expired.',
}

const DENIALS: Record<string, string> = {
  ...LASTING,
  FROZEN: 'You stopped all payments.',
  AGENT_PAUSED: 'You paused this agent.',
}

const NO_LONGER_ALLOWED = 'The rules no longer allow it.'
const NO_ROOM = 'It now needs approval, and this agent has too many payments waiting for that.'

/** Connected agents read their payments' notes, so those quote none of the owner's rules. */
function denialNote({ actor }: ActionRow, reasons: Reason[]): string {
  const named = reasons.map(({ code }) => DENIALS[code]).find(Boolean)
  const quoted = agentId(actor) === undefined ? reasons.map(({ message }) => message) : []
  return named ?? [NO_LONGER_ALLOWED, ...quoted].join(' ')
}

/** For a wipe: takes the rules that `denialNote` quoted out of every note. */
export async function forgetQuotedRules({ sql, owner }: Tx): Promise<void> {
  const actions = await sql
    .selectFrom('actions')
    .select(['id', 'note', 'withdrawal'])
    .where('owner', '=', owner)
    .where((eb) => eb('note', 'like', `${NO_LONGER_ALLOWED} %`).or('withdrawal', 'is not', null))
    .execute()
  for (const { id, note, withdrawal } of actions) {
    const warning = warningIn({ note })
    const quote = withdrawal?.note ?? (warning ? note?.replace(` ${warning}`, '') : note)
    if (!quote?.startsWith(NO_LONGER_ALLOWED)) continue
    await sql
      .updateTable('actions')
      .set({
        note: note?.replace(quote, NO_LONGER_ALLOWED) ?? null,
        withdrawal: withdrawal && { ...withdrawal, note: NO_LONGER_ALLOWED },
      })
      .where('id', '=', id)
      .execute()
  }
}

function stopFor({ action, decision, journalled }: Rejudged, as: Stop['as'], note: string): Stop {
  const { reasons, used } = decision
  return { action, as, note, patch: { reasons, used }, data: { decision: journalled } }
}

function holdFor(judged: Rejudged, now: number): Stop {
  const stop = stopFor(judged, 'held', 'It was let through at first, but now needs approval.')
  return { ...stop, patch: { ...stop.patch, approval: null, callId: null, txHash: null, expiresAt: now + HELD_FOR } }
}

/** Cancels what is now denied, and holds the rest as far as there is room. */
async function stopsFor(tx: Tx, judgements: Rejudged[]): Promise<Stop[]> {
  const heldBy = new Map<string, number>()
  const stops: Stop[] = []
  for (const judged of judgements) {
    const { action, decision } = judged
    if (decision.verdict === 'deny') stops.push(stopFor(judged, 'cancelled', denialNote(action, decision.reasons)))
    else {
      const held = heldBy.get(action.actor) ?? (await countWaiting(tx, 'held', action.actor))
      heldBy.set(action.actor, held + 1)
      const isFull = agentId(action.actor) !== undefined && held >= MAX_HELD_PER_AGENT
      stops.push(isFull ? stopFor(judged, 'cancelled', NO_ROOM) : holdFor(judged, tx.now))
    }
  }
  return stops
}

/**
 * Holds signed actions that a tighter rule stopped, once their transaction can no longer be mined. They are held even
 * if the rule has been loosened again, because the owner was told that they would not be sent.
 */
export async function holdWithdrawn(core: Core, tx: Tx, actions: ActionRow[]): Promise<void> {
  if (actions.length === 0) return
  for (const stop of await stopsFor(tx, await judgeQueued(core, tx, actions)))
    await endNow(core, tx, { ...stop, patch: { ...stop.patch, txHash: null, withdrawal: null } })
}

/** Whether the vault has already used an action's id, so that it is too late to stop it. */
function isOnChain({ seenBlock, detail }: ActionRow): boolean {
  return seenBlock !== null || detail?.validBefore !== undefined
}

/** Brings a call's deadline forward if its agent now expires sooner. */
async function followAgentExpiry(tx: Tx, action: ActionRow): Promise<void> {
  const expiresAt = await agentExpiry(tx, action)
  const call = expiresAt < Infinity && action.callId ? await Calls.find(tx, action.callId) : undefined
  if (call && call.expiresAt > expiresAt) await Calls.update(tx, call.id, { expiresAt })
}

/** Judges everything that waits by the rules as they are now. What no longer passes is held, or ended. */
async function rejudge(core: Core, tx: Tx): Promise<void> {
  const waiting = await tx.sql
    .selectFrom('actions')
    .selectAll()
    .where('owner', '=', tx.owner)
    .where('status', 'in', ['held', 'queued', 'submitted'])
    .where('actor', '!=', 'chain')
    .orderBy('seq')
    .execute()
  // An action that was withdrawn only to be held can still be ended.
  const open = waiting.filter(({ withdrawal }) => !withdrawal || withdrawal.as === 'held')
  if (open.length === 0) return
  const isGoing = (action: ActionRow): boolean => action.status !== 'held' && !action.withdrawal && !isOnChain(action)
  const stops: Stop[] = []

  const resting = open.filter((action) => !isGoing(action))
  for (const judged of await judgeQueued(core, tx, resting)) {
    const notes = judged.action.status === 'held' ? LASTING : DENIALS
    const note = judged.decision.reasons.map(({ code }) => notes[code]).find(Boolean)
    // An agent that has only expired may be renewed, and its held payments approved after that.
    const renewable = note === LASTING.AGENT_ENDED && (await agentExpiry(tx, judged.action)) > 0
    if (note && !renewable) stops.push(stopFor(judged, 'cancelled', note))
  }

  const failing: Rejudged[] = []
  for (const judged of await judgeQueued(core, tx, open.filter(isGoing))) {
    if (judged.decision.verdict === 'approve') await followAgentExpiry(tx, judged.action)
    else failing.push(judged)
  }
  await stopEach(core, tx, [...stops, ...(await stopsFor(tx, failing))])
}

/** Judges the waiting actions again when this transaction ends. That happens once, however many rules change. */
export function rejudgeBeforeCommit(core: Core, tx: Tx): void {
  tx.beforeCommit('rejudge', () => rejudge(core, tx))
}

/** For an action that a reorg has put back in flight. No stop reached it while it was in a block. */
export async function rejudgeIfChanged(core: Core, tx: Tx, { seq }: ActionRow): Promise<void> {
  const later = await tx.sql
    .selectFrom('memories')
    .select('kind')
    .distinct()
    .where('owner', '=', tx.owner)
    .where('version', '>', seq)
    .execute()
  if (later.some(({ kind }) => Kinds.isRule(kind))) rejudgeBeforeCommit(core, tx)
}

export const rejudgeEffects: Effects = {
  // A signed change counts too, since it may loosen one term and tighten another.
  async anyChange(core, tx, { kind }) {
    // Only a restore sets `review`. It stops everything itself, once it has read from the chain what was paid.
    if (Kinds.isRule(kind) && kind !== 'review') rejudgeBeforeCommit(core, tx)
  },
}
