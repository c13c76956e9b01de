import type { Hex } from 'viem'
import type { ChatReply } from '../../../shared/api/chat.ts'
import { get } from '../../actions/list.ts'
import { present } from '../../actions/present.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Proposals from '../../memory/proposals.ts'
import type { Cards } from '../intent/dialogue.ts'
import type { Outcome, Turn } from './definition.ts'

const MAX_SUGGESTIONS = 4

/** An outcome, with the payments that it ordered. One that was only explained is not what a "no" takes back. */
export type Merged = Outcome & { ordered?: Hex[] }

export function merge(outcomes: Merged[]): Merged {
  const all = <T>(pick: (outcome: Merged) => T[] | undefined): T[] => [
    ...new Set(outcomes.flatMap((outcome) => pick(outcome) ?? [])),
  ]
  return {
    reply: all(({ reply }) => (reply ? [reply] : [])).join('\n'),
    payments: all(({ payments }) => payments),
    ordered: all(({ ordered }) => ordered),
    proposals: all(({ proposals }) => proposals),
    drafts: all(({ drafts }) => drafts),
    prompts: all(({ prompts }) => prompts),
    suggestions: all(({ suggestions }) => suggestions).slice(0, MAX_SUGGESTIONS),
    form: outcomes.findLast(({ form }) => form)?.form,
    mentioned: all(({ mentioned, payments = [] }) => mentioned ?? payments),
  }
}

/** What a reply leaves for the owner. It has `payments` only if one of those that it ordered waits for approval. */
export async function cardsOf(
  at: Scope,
  { drafts = [], ordered = [], proposals = [], mentioned = [] }: Merged,
): Promise<Partial<Cards>> {
  const held = (await Promise.all(ordered.map((id) => get(at, id)))).some(({ status }) => status === 'held')
  return {
    ...(drafts[0] && { drafts: drafts.map(({ id }) => id) }),
    ...(held && { payments: ordered }),
    ...(proposals[0] && { proposals }),
    ...(mentioned[0] && { mentioned: mentioned.slice(0, 50) }),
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
