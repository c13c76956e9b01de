import { MINUTE } from '../../../shared/time.ts'
import type { Cards, Dialogue, Topic } from '../../db/tables/chat.ts'
import { nameOf } from './party.ts'

export type { Cards, Dialogue, Topic }
export type Exchange = NonNullable<Dialogue['exchanges']>[number]

/** How long a question stays open, and a follow-up still follows. */
const OPEN_FOR = 30 * MINUTE

/** How many turns a sum can reach back for its figures. */
const MAX_EXCHANGES = 6

const NO_CARDS: Cards = { drafts: [], payments: [], proposals: [] }

export const EMPTY: Dialogue = { at: 0, cards: NO_CARDS }

/** All that can happen to a dialogue. A tap and a typed word raise the same event. */
export type Event =
  /** A message was read. It `closes` what was unfinished if it asked for a change of its own, or disowned that. `changed` says that the last topic was a change. */
  | ({
      type: 'heard'
      at: number
      topic?: Topic | undefined
      closes: boolean
      changed?: boolean
      payee?: Dialogue['payee'] | null
    } & Pick<Dialogue, 'offer' | 'digressed' | 'subject' | 'subjects' | 'figure'>)
  /** The reply went out with these cards. `waiting` is set, to its own share of them, if the last topic is not done. */
  | { type: 'replied'; cards: Partial<Cards>; waiting?: Partial<Cards> | undefined }
  /** A message and its reply, for later ones to take figures from. */
  | { type: 'exchanged'; exchange: Exchange }
  /** The owner said yes or no: to these drafts or, if none is named, to all that the last reply left. */
  | { type: 'confirmed' | 'declined'; drafts?: string[] }
  /** Somebody was spoken of with no new topic, as in "undo the payment to Sam". */
  | { type: 'named'; at: number; payee: NonNullable<Dialogue['payee']> }
  /** Time has passed. */
  | { type: 'resumed'; now: number }

function isOpen(topic: Topic | undefined): topic is Topic {
  return topic !== undefined && topic.stage !== 'done'
}

function heard(state: Dialogue, event: Extract<Event, { type: 'heard' }>): Dialogue {
  const { at, topic, closes, payee, offer, subject = state.subject, figure = state.figure } = event
  const subjects = { ...state.subjects, ...event.subjects }
  const next = {
    at,
    cards: NO_CARDS,
    payee: payee === null ? undefined : (payee ?? state.payee),
    offer,
    digressed: event.digressed,
    subject,
    subjects,
    figure,
    exchanges: state.exchanges,
  }
  if (closes) return { ...next, last: topic, earlier: topic && waitingTopic(state) }
  // A question in between leaves an order open, but whatever completes it after that is only a guess.
  const unfinished = [state.last, state.unfinished].find(isOpen)
  const earlier = topic && state.last && !isOpen(state.last) && event.changed ? state.last : state.earlier
  return { ...next, last: topic ?? (isOpen(state.last) ? undefined : state.last), unfinished, earlier }
}

function replied(state: Dialogue, { cards, waiting }: Extract<Event, { type: 'replied' }>): Dialogue {
  const next = { ...state, cards: { ...state.cards, ...cards } }
  const { last } = state
  if (!last || last.stage === 'asked' || last.cards) return next
  // A change that was turned down leaves open what was waiting before it.
  const refused = waiting && Object.keys(waiting).length === 0 && state.earlier?.stage === 'waiting'
  const earlier = state.earlier?.stage === 'waiting' ? undefined : state.earlier
  if (refused) return { ...next, last: undefined, unfinished: state.earlier, earlier }
  return {
    ...next,
    earlier,
    last: { ...last, cards: { ...NO_CARDS, ...waiting }, stage: waiting ? 'waiting' : 'done' },
  }
}

function answered(state: Dialogue, yes: boolean, named: string[] | undefined): Dialogue {
  const drafts = named ?? state.cards.drafts
  const rest = (ids: string[]): string[] => ids.filter((id) => !drafts.includes(id))
  const settle = (topic: Topic | undefined): Topic | undefined => {
    const own = topic?.cards?.drafts ?? []
    if (!isOpen(topic)) return topic
    if (!named && !yes) return undefined
    if (rest(own).length === own.length) return topic
    if (rest(own)[0] && topic.cards) return { ...topic, cards: { ...topic.cards, drafts: rest(own) } }
    return yes ? { ...topic, cards: undefined } : undefined
  }
  const [last, unfinished] = [settle(state.last), settle(state.unfinished)]
  const confirmed = yes ? state.cards.drafts.filter((id) => drafts.includes(id)) : []
  const cards = {
    ...state.cards,
    drafts: rest(state.cards.drafts),
    confirmed: [...(state.cards.confirmed ?? []), ...confirmed],
  }
  return {
    ...state,
    // A yes that had nothing to confirm picks no suggestion, and leaves them on offer.
    offer: yes && !drafts[0] ? state.offer : undefined,
    last,
    unfinished: unfinished?.stage === 'asked' || unfinished?.cards ? unfinished : undefined,
    cards: yes || named ? cards : NO_CARDS,
  }
}

/** The topic that waits for a tap or a signature, whether it was the last one or was left unfinished. */
export function waitingTopic(dialogue: Dialogue | undefined): Topic | undefined {
  return [dialogue?.last, dialogue?.unfinished].find((topic) => topic?.stage === 'waiting')
}

/** The one way in which a dialogue changes. */
export function reduce(state: Dialogue, event: Event): Dialogue {
  if (event.type === 'heard') return heard(state, event)
  if (event.type === 'replied') return replied(state, event)
  if (event.type === 'exchanged')
    return { ...state, exchanges: [event.exchange, ...(state.exchanges ?? [])].slice(0, MAX_EXCHANGES) }
  if (event.type === 'named')
    return {
      ...state,
      at: event.at,
      payee: event.payee,
      subjects: { ...state.subjects, people: [nameOf(event.payee)] },
    }
  if (event.type === 'resumed')
    return Math.abs(event.now - state.at) < OPEN_FOR ? state : { ...EMPTY, cards: state.cards }
  return answered(state, event.type === 'confirmed', event.drafts)
}
