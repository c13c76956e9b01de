import type { Scene } from './context.ts'
import type { Topic } from './dialogue.ts'
import type { IntentName } from './examples/index.ts'
import type { Line } from './grammar/line.ts'
import type { Range } from './grammar/tokens.ts'
import type { Slots, Values } from './slot.ts'

/** What `bursar understand` reports. Several intents share a kind, and programs rely on these names. */
export type Kind =
  | ('pay' | 'schedule' | 'schedules' | 'change' | 'unfreeze' | 'deposit')
  | ('balance' | 'waiting' | 'history' | 'why' | 'afford' | 'summary' | 'recall')
  | ('record' | 'correct' | 'delete' | 'undo' | 'opportunities' | 'allocate' | 'redeem')
  | ('confirm' | 'cancel' | 'help' | 'greeting' | 'thanks' | 'clarify' | 'refuse' | 'unknown')

/** The headings of "help", in order. */
export const GROUPS = [
  'Paying',
  'Schedules',
  'Rules',
  'Payees',
  'Safety',
  'Questions',
  'Ledger and goals',
  'Debts',
  'About you',
  'Agents',
  'Vault',
  'Earning',
  'Settings',
] as const

export type Help = {
  /** An intent in `Talk` is neither listed nor suggested. */
  group: (typeof GROUPS)[number] | 'Talk'
  /** The words on its button, such as "Keep a reserve". Sent as a message, they start the intent. */
  label: string
  /** One sentence that asks for it. */
  say: string
  /** Puts it first under its heading. */
  first?: true
}

/** Why a slot's words could not be used. `text` is what was typed. */
export type Fault = { code: string; message: string; text?: string | undefined }

/** Passes a request on to another intent: "put 50 in the MacBook" sounds like a market and turns out to be a goal. */
export class HandOver {
  constructor(
    readonly intent: IntentName,
    readonly slots: Record<string, unknown>,
  ) {}
}

/** A wording that means an intent only straight after certain others, since it leaves out what it is about. */
export type Sequel = {
  after: readonly IntentName[]
  /** Set if it also follows a list of several items, and so is about all of them. */
  ofList?: true
  /** Matches a whole message, less a lead-in such as "and" or "ok". */
  pattern: string
  /** The slots that it takes over from that topic's. Undefined if the topic was about no such thing as was `said`. */
  carry(slots: Record<string, unknown>, said: Record<string, unknown>): Record<string, unknown> | undefined
}

/** The half of an intent's definition that reads a sentence. It is pure. `Args` is what the handler is given. */
export type Intent<S extends Slots = Slots, Args = unknown> = {
  name: IntentName
  kind: Kind
  help: Help
  /** What the classifier learns the intent from. */
  examples: readonly string[]
  /** Finders run in this order, and no two slots share a word. */
  slots: S
  /** A clause that one of these matches in full is exact, unless the match captures `unsure`. */
  patterns: readonly string[]
  /** Patterns that count only after a clause of this intent: the "Bob 30" of "pay Alice 20 and Bob 30". */
  continuations?: readonly string[]
  /** Wordings that rest on the last topic. They are tried before the grammar, and are guesses. */
  sequels?: readonly Sequel[]
  /** Works the handler's arguments out from the slots. Without it they are the slots. It may throw a `Question`. */
  resolve?(slots: Values<S>, scene: Scene, intents: readonly Intent[]): Args | HandOver
  /** Joins all that one message asks of this intent, so that none of it is done while any of it is unclear. */
  combine?(all: Args[]): Args
  /**
   * Runs on a guess, with the words that it was made from. It throws if they ask for no such thing, and returns the
   * slots that they put in doubt.
   */
  check?(line: Line, words: Range[], found: Partial<Record<keyof S, Range[]>>): Partial<Record<keyof S, Fault>>
  /** The slots after a follow-up, where laying the new ones over the old would be wrong. */
  follow?(before: Partial<Values<S>>, said: Partial<Values<S>>): Partial<Values<S>>
  /** What "no, make it 50" means once the intent has been carried out. Without this it is too late. */
  correct?(done: Values<S>, wanted: Values<S>): HandOver | undefined
  /** For a question that shows something: the request that changes that thing, as in "that is high, make it 75". */
  changedBy?(slots: Values<S>, scene: Scene): HandOver | undefined
  /** For a change: the question that shows whether it has taken effect. */
  shownBy?: IntentName
  /** What its answer counts, for "how did you work that out?": in words, or as a question that shows the parts. */
  method?: string | ((slots: Values<S>) => HandOver)
  /** Whether this intent changes what another makes, and so corrects a draft of that one while it waits. */
  revises?(other: Intent, slots: Record<string, unknown>): boolean
  /** The same, where the other's slots must be worked out from this one's. Null removes that item, and undefined leaves it. */
  redrafts?(
    own: Partial<Values<S>>,
    other: Intent,
    slots: Record<string, unknown>,
  ): Record<string, unknown> | null | undefined
  /** Whether this intent removes what another makes, and so drops a draft of that one while it waits. */
  removes?(other: Intent, slots: Record<string, unknown>): boolean
  /** Whether a topic is about what "it" or "the …" would change. Without this, one under the same heading is. */
  pointsAt?(other: Intent, topic: Topic, own: Record<string, unknown>): boolean
  /** The intent that an exact sentence becomes when it ends in a question mark. Its slots have the same names. */
  whenAsked?: IntentName
  /** Slots that are filled only by a message that means this intent. Only for one that changes nothing. */
  borneOutBy?: readonly string[]
  /** Leaves the conversation on the topic that it was on, as a question about how things work does. */
  aside?: true
  /** Stays exact amid words that the grammar cannot read. Only for what can do no harm. */
  urgent?: true
  /** For a question, all the words that do not narrow it. Without this, all everyday words are taken for such. */
  ordinary?: ReadonlySet<string>
  /** Set by `define`: whether the handler changes anything. */
  acts: boolean
}

/** `exact`: the grammar accounts for every word. A `guess` that would change anything waits for a tap, as a draft. */
export type Certainty = 'exact' | 'guess'

/** One thing that a message asks for. */
export type Understood = {
  intent: IntentName
  kind: Kind
  certainty: Certainty
  /** For the handler. Amounts are decimal strings, and dates are in the owner's time zone. */
  args: Record<string, unknown>
  /** A question or a refusal. When it is set, it is the reply and the handler does not run. */
  problem?: Fault
  /** Words that may have narrowed a question, and that no slot took. */
  unused?: string[]
}
