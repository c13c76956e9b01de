import type { Hex } from 'viem'
import type { ChatReply } from '../../../shared/api/chat.ts'
import { get } from '../../actions/list.ts'
import { present } from '../../actions/present.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Proposals from '../../memory/proposals.ts'
import type { Cards, Event } from '../intent/dialogue.ts'
import type { Outcome, Turn } from './definition.ts'
import { shownIn } from './shown.ts'

const MAX_SUGGESTIONS = 4
const MAX_MENTIONED = 50

/** An outcome, with the payments that it ordered. One that was only explained is not what a "no" takes back. */
export type Merged = Outcome & {
  ordered?: Hex[]
  /** Set when a change was turned down, and so can still be corrected. */
  refused?: boolean
  /** The proposals that were added to the reply, and that nobody asked for. */
  offered?: Hex[]
}

export function merge(outcomes: Merged[]): Merged {
  const all = <T>(pick: (outcome: Merged) => T[] | undefined): T[] => [
    ...new Set(outcomes.flatMap((outcome) => pick(outcome) ?? [])),
  ]
  return {
    reply: all(({ reply }) => (reply ? [reply] : [])).join('\n'),
    payments: all(({ payments }) => payments),
    refused: outcomes.some(({ refused }) => refused),
    offered: all(({ offered }) => offered),
    ordered: all(({ ordered }) => ordered),
    proposals: all(({ proposals }) => proposals),
    drafts: all(({ drafts }) => drafts),
    prompts: all(({ prompts }) => prompts),
    suggestions: all(({ suggestions }) => suggestions).slice(0, MAX_SUGGESTIONS),
    form: outcomes.findLast(({ form }) => form)?.form,
    mentioned: all(({ mentioned, payments = [] }) => mentioned ?? payments),
  }
}

/** An outcome less what was added to it unasked. */
function asked(outcome: Merged): Merged {
  return { ...outcome, proposals: outcome.proposals?.filter((id) => !outcome.offered?.includes(id)) ?? [] }
}

/** The cards of an outcome. Its payments count only if something of it waits, and `unpaid` says that all were denied. */
async function cardsOf(at: Scope, outcome: Merged): Promise<{ cards: Partial<Cards>; unpaid: boolean }> {
  const { drafts = [], ordered = [], proposals = [] } = outcome
  const statuses = (await Promise.all(ordered.map((id) => get(at, id)))).map(({ status }) => status)
  const cards = {
    ...(drafts[0] && { drafts: drafts.map(({ id }) => id) }),
    ...(ordered[0] && (statuses.includes('held') || proposals[0] || drafts[0]) && { payments: ordered }),
    ...(proposals[0] && { proposals }),
  }
  return { cards, unpaid: statuses.length > 0 && statuses.every((status) => status === 'denied') }
}

/** The event of a reply. `own` is the part of it that came of the last topic, which a correction would take back. */
export async function replied(at: Scope, outcome: Merged, own: Merged): Promise<Event> {
  const { cards, unpaid } = await cardsOf(at, asked(own))
  const mentioned = outcome.mentioned?.slice(0, MAX_MENTIONED) ?? []
  const shown = shownIn(outcome)
  return {
    type: 'replied',
    cards: { ...(await cardsOf(at, outcome)).cards, ...(mentioned[0] && { mentioned }), ...(shown && { shown }) },
    waiting: Object.keys(cards)[0] || unpaid || own.refused ? cards : undefined,
  }
}

/** A reply as the API gives it, with its payments and proposals as they stand now. */
export async function toReply(turn: Turn, outcome: Outcome, pending: ChatReply['pending']): Promise<ChatReply> {
  const { context, caller, at } = turn
  const { reply, payments = [], proposals = [], drafts = [], prompts = [], suggestions = [], form } = outcome
  const actions = await Promise.all(payments.map((id) => get(at, id)))
  const rows = await Promise.all(proposals.map((id) => Proposals.get(at, id)))
  return {
    reply,
    payments: await present(context, caller, actions),
    proposals: rows.map((row) => Proposals.present(context, row)),
    drafts,
    pending,
    prompts,
    suggestions,
    form,
  }
}
