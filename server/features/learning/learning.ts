import * as Kinds from '../../../shared/kinds/index.ts'
import type { Feature } from '../../context.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import * as Proposals from '../../memory/proposals.ts'
import { type Watcher, watch } from '../watcher.ts'
import { allowance, block } from './answers.ts'
import type { Learner, Suggestion } from './learner.ts'
import { routine } from './routine.ts'
import { splurge } from './splurge.ts'

const learners: Learner[] = [allowance, block, splurge, routine]

/** False if the topic was dismissed, is still open, or was last proposed on some of the same evidence. */
async function isNew({ sql, owner, now }: Scope, { topic, from }: Suggestion): Promise<boolean> {
  const earlier = await sql
    .selectFrom('proposals')
    .select(['status', 'createdAt', 'expiresAt'])
    .where((eb) => eb.and({ owner, topic }))
    .execute()
  return !earlier.some(
    ({ status, createdAt, expiresAt }) =>
      status === 'dismissed' || (status === 'open' && expiresAt > now) || createdAt >= from,
  )
}

function toWatcher({ on, suggest }: Learner): Watcher {
  return {
    on,
    async run(core, tx, event) {
      const off = await Memories.row(tx, 'memoryOff', '')
      const suggestion = off?.value ? undefined : await suggest(tx, event)
      if (!suggestion || suggestion.from < (off?.updatedAt ?? 0) || !(await isNew(tx, suggestion))) return
      const { topic, changes, evidence } = suggestion
      const options = { source: { via: 'learned' }, learned: { topic, evidence } } as const
      await Proposals.propose(core, tx, changes.map(Kinds.parse), options)
    },
  }
}

/** Runs the learners. What they suggest becomes a proposal with its evidence, and never takes effect by itself. */
export const learning: Feature = (context) => ({ followers: [watch(context, 'learning', learners.map(toWatcher))] })
