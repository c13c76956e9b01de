import type { Address, Hex } from 'viem'
import type { ChatReply, Draft } from '../../../shared/api/chat.ts'
import type { Context } from '../../context.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import type { Caller } from '../auth/sessions.ts'
import type { Cards, Topic } from '../intent/dialogue.ts'
import type { Intent, Understood } from '../intent/intent.ts'
import type { Slots, Values } from '../intent/slot.ts'

/** What came of one intent. Payments and proposals go by id, so that a retry shows them as they stand then. */
export type Outcome = {
  reply: string
  payments?: Hex[]
  proposals?: Hex[]
  drafts?: Draft[]
  prompts?: string[]
  /** Buttons. A tap sends the button's words as the next message, so each is a label or a sentence that is understood. */
  suggestions?: string[]
  /** What a screen that `prompts` opens is filled in with. */
  form?: ChatReply['form']
  /** The ids of whatever the reply spoke of, which the next turn finds in `before.mentioned`. */
  mentioned?: string[]
}

/** One message from the owner, as a handler sees it. */
export type Turn = {
  context: Context
  caller: Caller
  at: Scope
  text: string
  timeZone: string
  memoryOff: boolean
  /** False when there is no model, it has already failed to answer in this turn, or an alarm must not wait for it. */
  modelUp: boolean
  /** The ENS names resolved so far. A draft keeps them, so that what is confirmed is the address that was shown. */
  names: Map<string, Address>
  /** Every definition. */
  intents: readonly Definition[]
  /** What the last reply left or spoke of, which "yes", "no" and "that" are about. */
  before: Cards
  /** What the conversation had left waiting for a tap or a signature, whether in the last reply or an earlier one. */
  unfinished?: Pick<Topic, 'intent' | 'cards'> | undefined
}

/** A turn that may change something. It can be run again after a crash, so every change goes by `key` or `once`. */
export type Acting = Turn & {
  /** The same on every retry: the key for `submit`. */
  key: string
  /** A transaction that commits once; a retry gets its outcome. An intent has one. */
  once(work: (tx: Tx) => Promise<Outcome>): Promise<Outcome>
}

/** A draft as it is shown. `reply` replaces the usual words above it, and `args` what confirming it is given. */
export type Card = Omit<Draft, 'id' | 'expiresAt'> & { reply?: string; args?: Record<string, unknown> }

/**
 * An intent is either answered, which changes nothing, or acted on. A guess is never acted on: it is described on a
 * draft, which waits for the owner. A `BursarError` below 500 becomes the reply.
 */
export type Handler<Args> =
  | { answer(turn: Turn, args: Args): Outcome | Promise<Outcome> }
  | {
      describe(turn: Turn, args: Args): Card | Promise<Card>
      act(turn: Acting, args: Args): Promise<Outcome>
      /** Makes a draft even of an exact sentence, where what is stored, or the `last` topic, gives cause for doubt. */
      needsTap?(turn: Turn, args: Args, last: Intent | undefined): Promise<boolean>
    }
  /** For "yes" and "no", which are themselves the tap. */
  | { respond(turn: Acting, args: Args, understood: Understood): Promise<Outcome> }

export type Definition = Intent & Handler<unknown>

/** Everything about one intent: how it is said, what it takes, its line of help and what it does. */
export function define<S extends Slots, Args = Values<S>>(
  definition: Omit<Intent<S, Args>, 'acts'> & Handler<Args> & (Values<S> extends Args ? unknown : { resolve: unknown }),
): Definition {
  return { ...definition, acts: 'act' in definition } as unknown as Definition
}

export type Done = Pick<Understood, 'intent' | 'kind' | 'args'> & { outcome: Outcome }

/** Adds to a reply, given the intents that were answered or acted on. If it throws, the turn goes on without it. */
export type AfterTurn = (turn: Acting, done: Done[]) => Promise<Outcome | undefined>
