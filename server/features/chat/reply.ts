import type { ChatReply } from '../../../shared/api/chat.ts'
import { get } from '../../actions/list.ts'
import { present } from '../../actions/present.ts'
import * as Proposals from '../../memory/proposals.ts'
import type { Pending } from './conversation.ts'
import type { Outcome, Turn } from './handler.ts'

export function merge(outcomes: Outcome[]): Required<Outcome> {
  const all = <T>(pick: (outcome: Outcome) => T[] | undefined): T[] => [
    ...new Set(outcomes.flatMap((outcome) => pick(outcome) ?? [])),
  ]
  return {
    reply: all(({ reply }) => (reply ? [reply] : [])).join('\n'),
    payments: all(({ payments }) => payments),
    proposals: all(({ proposals }) => proposals),
    drafts: all(({ drafts }) => drafts),
    prompts: all(({ prompts }) => prompts),
  }
}

/** A reply as the API gives it, with its payments and proposals as they stand now. */
export async function toReply(turn: Turn, outcome: Required<Outcome>, pending: Pending): Promise<ChatReply> {
  const { context, caller, at } = turn
  const actions = await Promise.all(outcome.payments.map((id) => get(at, id)))
  const proposals = await Promise.all(outcome.proposals.map((id) => Proposals.get(at, id)))
  return {
    ...outcome,
    payments: await present(context, caller, actions),
    proposals: proposals.map((row) => Proposals.present(context, row)),
    pending,
  }
}
