import type { Proposal } from '../../../shared/api/changes.ts'
import type { ChatReply, Draft } from '../../../shared/api/chat.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import type { Account } from '../../api/account.ts'
import type { Hot, Turn } from '../../hot/hot.ts'

type Talker = Pick<Account, 'api' | 'hot'>

const SILENCE: ChatReply = { reply: '', payments: [], proposals: [], drafts: [], pending: null, prompts: [] }

/** The server's answers for a draft that it no longer has open. */
const GONE = ['DRAFT_CLOSED', 'NOT_FOUND']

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

/** Opens a return or, with `fresh`, a new chat. An opener that nobody answered is replaced, not repeated. */
export async function greet({ api, hot }: Talker, { fresh = false } = {}): Promise<void> {
  const last = await hot.turns.orderBy('at').last()
  const turn = isOpener(last) ? last : await append(hot, {})
  if (fresh) await hot.turns.update(turn.id, { fresh })
  // Offline, a chat has no opener, and its first message tells the server that it follows nothing up.
  if (fresh) await api.post('/v1/chat/reset').catch(() => undefined)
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

/** Sends a written message once. Only a tap calls this again, and then it is the same request with the same key. */
export async function deliver({ api, hot }: Talker, { id, text, pending }: Turn): Promise<void> {
  if (text === undefined) return
  const outcome = await api.post('/v1/chat', { json: { text, pending }, key: id }).then(
    (answer) => ({ answer, problem: undefined }),
    (error: Error) => ({ problem: error.message }),
  )
  await hot.transaction('rw', hot.turns, async () => {
    await hot.turns.update(id, outcome)
    if ('answer' in outcome && outcome.answer.closedDrafts?.[0]) await dropDrafts(hot, outcome.answer.closedDrafts)
  })
}

/** A typed "yes", "no" or correction ends a draft, whose card must then not stay to be confirmed. */
async function dropDrafts(hot: Hot, closed: string[]): Promise<void> {
  const isClosed = ({ id }: Draft): boolean => closed.includes(id)
  const showing = await hot.turns.filter(({ answer }) => answer?.drafts.some(isClosed) ?? false).primaryKeys()
  for (const id of showing)
    await amend(hot, id, (answer) => ({ ...answer, drafts: answer.drafts.filter((draft) => !isClosed(draft)) }))
}

async function amend(hot: Hot, id: string, change: (answer: ChatReply) => ChatReply): Promise<void> {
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

/** Takes a draft off its turn. What came of it stands in its place. */
function closeDraft(
  hot: Hot,
  id: string,
  draft: Draft,
  outcome: Omit<ChatReply, 'pending'> & Partial<Pick<ChatReply, 'pending'>>,
): Promise<void> {
  return amend(hot, id, (answer) => {
    if (!answer.drafts.some((open) => open.id === draft.id)) return answer
    const {
      reply,
      payments,
      proposals,
      drafts,
      prompts,
      suggestions,
      form = answer.form,
      pending = answer.pending,
    } = outcome
    return {
      reply: `${answer.reply}\n${reply}`.trim(),
      payments: [...answer.payments, ...payments],
      proposals: [...answer.proposals, ...proposals],
      drafts: [...answer.drafts.filter((open) => open.id !== draft.id), ...drafts],
      prompts: [...new Set([...answer.prompts, ...prompts])],
      suggestions,
      form,
      pending,
    }
  })
}

export async function confirmDraft({ api, hot }: Talker, turnId: string, draft: Draft): Promise<void> {
  await closeDraft(hot, turnId, draft, await api.post('/v1/drafts/:id/confirm', { param: { id: draft.id } }))
}

/** The card stays until the server has dropped the draft: until then, a "yes" would still confirm it. */
export async function declineDraft({ api, hot }: Talker, turnId: string, draft: Draft): Promise<void> {
  const reply = await api.post('/v1/drafts/:id/dismiss', { param: { id: draft.id } }).then(
    () => 'Left it.',
    (error: unknown) => {
      if (error instanceof BursarError && GONE.includes(error.code)) return error.message
      throw error
    },
  )
  await closeDraft(hot, turnId, draft, { ...SILENCE, reply, pending: undefined })
}
