import type { Address } from 'viem'
import type { ChatReply, ChatRequest } from '../../../shared/api/chat.ts'
import type { KindName } from '../../../shared/kinds/index.ts'
import type { Tx } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import { type Cards, type Dialogue, waitingTopic } from '../intent/dialogue.ts'
import { withDrafts } from '../intent/drafted.ts'
import type { Understood } from '../intent/intent.ts'
import type { Reading } from '../intent/reading.ts'
import { named } from '../intent/request.ts'
import { understand } from '../intent/understand.ts'
import { mentionedIn } from './contacts.ts'
import * as Conversation from './conversation.ts'
import type { Turn } from './definition.ts'
import * as Drafts from './drafts.ts'
import { figuresFor } from './figures.ts'
import { definitionOf } from './steps.ts'
import { describeOpen } from './still-waiting.ts'
import { isWaiting, takeBack } from './take-back.ts'
import { awaitedAmong } from './twice.ts'

/** A reading as it is stored before anything is done, so that a retry does the same things. */
export type Plan = Pick<Reading, 'intents' | 'notice' | 'alarm' | 'rivals'> & {
  fingerprint: string
  lastCards: Cards
  unfinished?: Turn['unfinished']
  pending: ChatReply['pending']
  /** Set when the message took back what it corrects or disowns. */
  tookBack?: boolean
  replaced?: string[]
}

const RULES: KindName[] = ['agent', 'limit', 'reserve', 'budget', 'categoryBudget', 'frequency', 'standing']
const PERSONAL: KindName[] = ['goal', 'habit', 'lead', 'note', 'preference', 'identity', 'bill']

/** The kinds that can be spoken of while they are only drafts. */
const DRAFTED: KindName[] = ['goal', 'standing', 'bill', 'categoryBudget', 'lead', 'note']

const TOO_LATE: Understood = {
  intent: 'unknown',
  kind: 'clarify',
  certainty: 'exact',
  args: {},
  problem: {
    code: 'UNCLEAR',
    message: 'You had already confirmed that, so I can’t correct it. If you want something more, tell me in full.',
  },
}

const PARTLY_LATE: Understood = {
  ...TOO_LATE,
  problem: {
    code: 'UNCLEAR',
    message:
      'Part of that has already gone ahead, so I changed nothing. The rest still waits: to change it, reject it on its card and tell me in full.',
  },
}

async function doubted(turn: Turn, understood: Understood, { last }: Dialogue): Promise<Understood> {
  const definition = definitionOf(turn, understood)
  const sure = understood.certainty === 'exact' && !understood.problem
  const before = named(turn.intents, last?.intent)
  const needsTap = sure && 'act' in definition && (await definition.needsTap?.(turn, understood.args, before))
  return needsTap ? { ...understood, certainty: 'guess' } : understood
}

/** Reads a message, and returns the step that settles the reading and moves the dialogue on, inside a transaction. */
export async function plan(turn: Turn, key: string, request: ChatRequest): Promise<(tx: Tx) => Promise<Plan>> {
  const { context, caller, at, text, timeZone, intents } = turn
  const base = { intents, chainId: context.chain.id, token: context.chain.token, now: at.now, timeZone, memories: [] }
  const loaded = await Conversation.load(at, caller.session, request.pending, base)
  // With memory off the address book still gives names their addresses, or a blocked name would not be denied.
  const contacts = await mentionedIn(
    at,
    `${text} ${loaded.dialogue.offer?.text ?? ''} ${loaded.dialogue.subjects?.people?.join(' ') ?? ''}`,
  )
  const stored = [...contacts, ...(await Memories.list(at, turn.memoryOff ? RULES : [...RULES, ...PERSONAL]))]
  const drafted = turn.memoryOff ? [] : await Drafts.remembering(at, DRAFTED)
  const memories = withDrafts(stored, drafted, false)
  const figures = await figuresFor(turn)
  const waiting = waitingTopic(loaded.dialogue)
  const settled = waiting?.cards && !(await isWaiting(at, waiting.cards))
  const addresses = contacts.map(({ value }) => value.address as Address)
  const awaited = waiting ? await awaitedAmong(at, addresses) : []
  const reading = await understand(
    text,
    { ...base, memories, figures, drafted, awaited, dialogue: loaded.dialogue, settled },
    context.model,
    {
      memoryOff: turn.memoryOff,
    },
  )
  const checked = await Promise.all(reading.intents.map((understood) => doubted(turn, understood, loaded.dialogue)))

  return async (tx) => {
    const { notice, alarm, rivals, replaces, follows } = reading
    let [planned, { dialogue }] = [checked, reading]
    // What rests on a dialogue that another message has gone on from is a guess, and so is all that follows from it.
    if (!(await Conversation.take(tx, loaded)) && follows) {
      planned = planned.map((understood) => ({ ...understood, certainty: 'guess' }))
      dialogue = { ...dialogue, last: dialogue.last && { ...dialogue.last, guess: true } }
    }
    const inTime = replaces && (await isWaiting(tx, replaces))
    const tookBack = inTime && (await takeBack(context, tx, replaces, 'You changed your mind.')) > 0
    if (replaces && !inTime) {
      planned = [(await describeOpen(tx, replaces)) ? PARTLY_LATE : TOO_LATE]
      dialogue = { ...dialogue, last: undefined }
    }

    const pending = Conversation.pendingFor(key)
    await Conversation.save(tx, caller.session, dialogue, pending)
    const fingerprint = Conversation.digest(request)
    return {
      intents: planned,
      unfinished: waiting && { intent: waiting.intent, cards: waiting.cards },
      notice,
      alarm,
      rivals,
      fingerprint,
      lastCards: loaded.dialogue.cards,
      pending,
      tookBack,
      replaced: replaces?.drafts,
    }
  }
}
