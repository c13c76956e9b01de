import type { Subject } from './subjects.ts'

/** Something that `advice/facts.ts` can tell from the owner's own figures. */
export type Fact =
  | ('observations' | 'inAndOut' | 'largest' | 'payers' | 'weekly' | 'weight')
  | ('cushion' | 'lasts' | 'spare' | 'goal' | 'tenth' | 'raise' | 'fifth' | 'third')

/** A fixed answer to one narrow question. */
export type Answer = {
  /** Model-written ways to ask it, between bars. The classifier learns from them too, and the first can be a button. */
  asked: string
  /** More ways, which mean this only amid a conversation. The classifier does not learn them out of their context. */
  followUps?: string
  /** What it is about. It is preferred in a conversation on one of these, and passed over in one on something else. */
  on?: readonly Subject[]
  reply: string
  /** What is added to the reply from the owner's own figures. */
  figures?: readonly Fact[]
  /** Each is an intent's label, or a sentence that the grammar reads. */
  buttons?: readonly string[]
}

/** Answers by their intent, and then by a name that no other has. */
export type Texts = Record<string, Record<string, Answer>>
