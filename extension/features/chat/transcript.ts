import type { Proposal } from '../../../shared/api/changes.ts'
import type { ChatReply } from '../../../shared/api/chat.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import type { Account } from '../../api/account.ts'
import { OfflineError } from '../../api/client.ts'
import type { Hot, Turn } from '../../hot/hot.ts'

export type Talker = Pick<Account, 'api' | 'hot'>

const SILENCE: ChatReply = { reply: '', payments: [], proposals: [], drafts: [], pending: null, prompts: [] }

export const NO_ANSWER = 'This got no answer.'

/** How many turns show at first, and how many more each "Show earlier" adds. */
export const PAGE = 30

/** The turns to show, oldest first: at most a page of the current chat, and `earlier` more before them. */
export async function visibleTurns(hot: Hot, earlier: number): Promise<{ turns: Turn[]; hasEarlier: boolean }> {
  const newest = await hot.turns
    .orderBy('at')
    .reverse()
    .limit(PAGE + earlier + 1)
    .toArray()
  const start = newest.findIndex((turn) => turn.fresh)
  const count = (start < 0 ? PAGE : Math.min(start + 1, PAGE)) + earlier
  return { turns: newest.slice(0, count).reverse(), hasEarlier: newest.length > count }
}

function isOpener(turn: Turn | undefined): turn is Turn {
  return turn !== undefined && turn.text === undefined
}

/** Adds a turn after every other, even if the clock has gone back. */
function append(hot: Hot, fields: Omit<Turn, 'id' | 'at'>): Promise<Turn> {
  return hot.transaction('rw', hot.turns, async () => {
    const last = await hot.turns.orderBy('at').last()
    const turn = { id: crypto.randomUUID(), at: Math.max(Date.now(), (last?.at ?? 0) + 1), ...fields }
    await hot.turns.add(turn)
    return turn
  })
}

async function reset(api: Talker['api']): Promise<void> {
  await api.post('/v1/chat/reset').catch((error) => {
    // A server of release 1 has no such route.
    if (!(error instanceof BursarError && error.code === 'NOT_FOUND')) throw error
  })
}

/**
 * Tells the server of a new chat again, ahead of its first message. It may not have heard, or a slow message of the
 * last chat may have made a draft since, which a "yes" would confirm unseen.
 */
async function resetIfDue({ api, hot }: Talker): Promise<void> {
  const opener = await hot.turns
    .orderBy('at')
    .filter(({ fresh }) => fresh === true)
    .last()
  if (!opener?.resetDue) return
  await reset(api)
  await hot.turns.update(opener.id, { resetDue: false })
}

/** Opens a return or, with `fresh`, a new chat. An opener that nobody answered is replaced, not repeated. */
export async function greet({ api, hot }: Talker, { fresh = false } = {}): Promise<void> {
  const last = await hot.turns.orderBy('at').last()
  const turn = isOpener(last) ? last : await append(hot, {})
  if (fresh) await hot.turns.update(turn.id, { fresh, resetDue: true })
  if (fresh) await reset(api).catch(() => undefined)
  const recall = await api.get('/v1/recall').catch(() => undefined)
  if (recall) await hot.turns.update(turn.id, { answer: { ...SILENCE, reply: recall.opener } })
}

/** Writes a message down, with the half-finished order of this chat that it may complete. */
export async function write(hot: Hot, text: string): Promise<Turn> {
  const last = await hot.turns
    .orderBy('at')
    .filter((turn) => Boolean(turn.fresh || (turn.text !== undefined && turn.answer)))
    .last()
  return append(hot, { text, pending: last?.answer?.pending ?? null })
}

/** Sends a written message once. Calling this again makes the same request, with the same key. */
export async function deliver({ api, hot }: Talker, { id, text, pending }: Turn): Promise<void> {
  if (text === undefined) return
  const outcome = await resetIfDue({ api, hot })
    .then(() => api.post('/v1/chat', { json: { text, pending }, key: id }))
    .then(
      (answer) => ({ answer, problem: undefined }),
      (error: Error) => ({ problem: error instanceof OfflineError ? NO_ANSWER : error.message }),
    )
  await hot.transaction('rw', hot.turns, async () => {
    await hot.turns.update(id, outcome)
    if ('answer' in outcome && outcome.answer.closedDrafts?.[0]) await markClosed(hot, outcome.answer.closedDrafts)
  })
}

/** A typed "yes", "no" or correction ends a draft. Its card loses its buttons at once, and then asks how it ended. */
async function markClosed(hot: Hot, closed: string[]): Promise<void> {
  const showing = hot.turns.filter(({ answer }) => answer?.drafts.some(({ id }) => closed.includes(id)) ?? false)
  await showing.modify((turn) => {
    for (const { id } of turn.answer?.drafts ?? [])
      if (closed.includes(id) && (turn.draftStates?.[id] ?? 'tapped') === 'tapped')
        turn.draftStates = { ...turn.draftStates, [id]: 'closed' }
  })
}

export async function amend(hot: Hot, id: string, change: (answer: ChatReply) => ChatReply): Promise<void> {
  await hot.turns.update(id, (turn) => {
    if (turn.answer) turn.answer = change(turn.answer)
  })
}

function replace<Item extends { id: string }>(items: Item[], next: Item): Item[] {
  return items.map((item) => (item.id === next.id ? next : item))
}

/** Saves a payment's latest state in the turn that shows it, so that the card is right offline too. */
export function updatePayment(hot: Hot, turnId: string, payment: Payment): Promise<void> {
  return amend(hot, turnId, (answer) => ({ ...answer, payments: replace(answer.payments, payment) }))
}

export function updateProposal(hot: Hot, turnId: string, proposal: Proposal): Promise<void> {
  return amend(hot, turnId, (answer) => ({ ...answer, proposals: replace(answer.proposals, proposal) }))
}
