import type { Change } from '../../../shared/api/changes.ts'
import type { JournalEvent } from '../../../shared/api/journal.ts'
import type { Scope } from '../../journal/journal.ts'

/** Changes that a learner would like to propose, and why. */
export type Suggestion = {
  /** A stable key, such as `block:<address>`. Once the owner dismisses a topic, it is never proposed again. */
  topic: string
  changes: Change[]
  /** The sentences that tell the owner what the proposal is based on. */
  evidence: string[]
  /**
   * The time of the oldest evidence. The proposal is not made if an earlier one on the same topic came after that
   * time, or if memory was turned on after it.
   */
  from: number
}

export type Learner = {
  /** The types of journal event that run it. */
  on: string[]
  /** Must not write, and must read a bounded number of rows. It may be called twice for one event. */
  suggest(at: Scope, event: JournalEvent): Promise<Suggestion | undefined>
}
