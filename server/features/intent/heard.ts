import type * as Dialogue from './dialogue.ts'
import type { Party } from './party.ts'
import type { Request } from './request.ts'

/** What the pipeline made of a message. With no requests it was not understood. */
export type Heard = {
  requests: Request[]
  /** Set when the requests rest on the dialogue, and not on the message alone. */
  follows?: true
  /** The topic whose drafts and held payments the requests stand in for. */
  replaces?: Dialogue.Topic | undefined
  alarm?: boolean
  /** The intents that it came nearest to. */
  near?: string[]
  /** Other intents that a guess may have meant. */
  rivals?: string[] | undefined
  /** The contacts that it names, in a slot or not. */
  contacts?: Party[]
  /** The agent and the goal that it names, in a slot or not. */
  subjects?: Dialogue.Dialogue['subjects']
  /** Set when it names one person and points at another, so that the next "him" or "her" could be either. */
  twoPeople?: boolean
  figure?: Dialogue.Dialogue['figure']
}
