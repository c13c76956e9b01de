import * as Kinds from '../../../shared/kinds/index.ts'
import type { Feature } from '../../context.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import * as Proposals from '../../memory/proposals.ts'
import { type Watcher, watch } from '../watcher.ts'
import { allowance, block } from './answers.ts'
import type { Learner, Lesson } from './learner.ts'
import { routine } from './routine.ts'
import { splurge } from './splurge.ts'

const learners: Learner[] = [allowance, block, splurge, routine]

async function isNews({ sql, owner, now }: Scope, { topic, from }: Lesson): Promise<boolean> {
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

function proposing({ on, notice }: Learner): Watcher {
  return {
    on,
    async run(core, tx, event) {
      const off = await Memories.row(tx, 'memoryOff', '')
      const lesson = off?.value ? undefined : await notice(tx, event)
      if (!lesson || lesson.from < (off?.updatedAt ?? 0) || !(await isNews(tx, lesson))) return
      const { topic, changes, evidence } = lesson
      const options = { source: { via: 'learned' }, learned: { topic, evidence } } as const
      await Proposals.propose(core, tx, changes.map(Kinds.parse), options)
    },
  }
}

/** Nothing that Bursar learns takes effect by itself: it is proposed, with its evidence. */
export const learning: Feature = (context) => ({ followers: [watch(context, 'learning', learners.map(proposing))] })
