import { isDeepStrictEqual } from 'node:util'
import type { ChatRequest } from '../../../shared/api/chat.ts'
import type { KindName } from '../../../shared/kinds/index.ts'
import type { Tx } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import type { Reading } from '../intent/context.ts'
import type { Understood } from '../intent/intent.ts'
import { read } from '../intent/read.ts'
import { understand } from '../intent/understand.ts'
import * as Conversation from './conversation.ts'
import * as Drafts from './drafts.ts'
import type { Turn } from './handler.ts'

/** A reading as it is stored before anything is done, so that a retry does the same things. */
export type Plan = Pick<Reading, 'intents' | 'pending' | 'notice'> & {
  fingerprint: string
  lastCards: Conversation.Cards
  /** Set when `pending` was built on one that the server could not vouch for. */
  doubtful?: true
}

const RECALLED: KindName[] = [
  ...(['contact', 'goal', 'habit', 'lead', 'note'] as const),
  ...(['preference', 'identity', 'budget', 'frequency'] as const),
]

const TOO_LATE: Understood = {
  kind: 'clarify',
  certainty: 'exact',
  message: 'You had already confirmed that, so I can’t correct it. If you want something more, tell me in full.',
}

/** Reads a message, and returns the step that settles the reading inside a transaction. */
export async function plan(turn: Turn, request: ChatRequest): Promise<(tx: Tx) => Promise<Plan>> {
  const { context, at, text, timeZone } = turn
  const thread = await Conversation.threadOf(at, turn.caller.session, request.pending)
  // With memory off the address book still gives names their addresses, or a blocked name would not be denied.
  const memories = await Memories.list(at, turn.memoryOff ? ['contact'] : RECALLED)
  const around = { chainId: context.chain.id, token: context.chain.token, now: at.now, timeZone, memories }
  const reading = await understand(text, { ...around, pending: thread.pending }, context.model)
  const leans = thread.pending !== null && !isDeepStrictEqual(read(text, around), reading)

  return async (tx) => {
    const base = { fingerprint: Conversation.digest(request), lastCards: thread.cards, notice: reading.notice }
    const vouched = thread.pending !== null && (await Conversation.consume(tx, thread.pending))
    for (const id of reading.corrects ? await Drafts.madeWith(tx, Conversation.digest(thread.pending)) : [])
      if (!(await Drafts.withdraw(tx, id))) return { ...base, intents: [TOO_LATE], pending: null }
    if (!leans || vouched) return { ...base, intents: reading.intents, pending: reading.pending }
    // What rests on a pending that this server cannot vouch for is a guess, and so is all that follows from it.
    const intents = reading.intents.map((intent) => ({ ...intent, certainty: 'guess' as const }))
    return { ...base, intents, pending: reading.pending, doubtful: true }
  }
}
