import type { Address } from 'viem'
import type { Recall } from '../../../shared/api/recall.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { DAY } from '../../../shared/time.ts'
import { overview } from '../../actions/overview.ts'
import type { Core } from '../../core.ts'
import { type Scope, transact } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import { rulesForAllPayments } from '../../policy/lists.ts'
import * as Duplicates from '../ledger/duplicates.ts'
import * as Entries from '../ledger/entries.ts'
import * as Goals from '../ledger/goals.ts'
import * as Totals from '../ledger/totals.ts'
import { deniedRuns } from './missed.ts'
import * as Nudges from './nudges.ts'
import { GREETING, GREETING_WHILE_OFF, opener } from './opener.ts'
import { visit } from './visit.ts'

/** These kinds do not make an owner a returning one: they survive a wipe, or the extension sets them without being asked. */
const IMPERSONAL = Object.keys(Kinds.kinds).filter((kind) => Kinds.get(kind).survivesWipe)

/** A denied scheduled payment is mentioned for this long, and at the first visit after it in any case. */
const DENIAL_TOLD_FOR = 7 * DAY

const NO_NUDGES: Nudges.Unseen = { texts: [], proposals: [] }

async function remembersAnything(at: Scope): Promise<boolean> {
  const any = await at.sql
    .selectFrom('memories')
    .select('kind')
    .where('owner', '=', at.owner)
    .where('kind', 'not in', IMPERSONAL)
    .where('value', 'is not', null)
    .limit(1)
    .executeTakeFirst()
  return any !== undefined || (await Entries.lastSeq(at)) > 0
}

/** Everything that a client needs when it opens. It reads running totals, so a long history does not slow it down. */
export async function recall(core: Core, owner: Address): Promise<Recall> {
  const { texts, proposals } = await transact(core, owner, async (tx) =>
    (await Memories.get(tx, 'memoryOff'))
      ? NO_NUDGES
      : Nudges.takeUnseen(core, tx, { via: 'opener', againAfter: (await visit(tx)).at ?? 0 }),
  ).catch((error) => {
    core.log.error({ err: error }, 'A nudge failed')
    return NO_NUDGES
  })
  return transact(core, owner, async (tx) => {
    const rules = await Memories.list(tx, rulesForAllPayments)
    const memoryOff = rules.some(({ kind }) => kind === 'memoryOff')
    const always = { memoryOff, rules, overview: await overview(core, tx) }
    const plain = { ...always, remembers: false, goals: [], moved: null, proposals: [] }
    if (memoryOff) return { ...plain, opener: GREETING_WHILE_OFF }
    const sinceVisit = await visit(tx)
    if (!(await remembersAnything(tx))) return { ...plain, opener: GREETING }

    const today = await localDate(tx)
    const goals = await Goals.list(tx, today)
    const moved = { ...Totals.flow([sinceVisit]), since: sinceVisit.at }
    const [habit] = (await Memories.list(tx, ['habit'])).sort((a, b) => b.version - a.version)
    const line = opener({
      today,
      moved,
      goal: goals[0],
      habit: habit?.value.text,
      nudges: texts,
      name: (await Memories.get(tx, 'identity', 'name'))?.text,
      leads: (await Memories.list(tx, ['lead'])).map(({ value }) => value),
      denied: await deniedRuns(tx, Math.min(sinceVisit.at ?? 0, tx.now - DENIAL_TOLD_FOR)),
      merges: (await Duplicates.offers(tx)).length,
      waiting: always.overview.waiting.payments,
    })
    return { ...always, remembers: true, opener: line, goals, moved, proposals }
  })
}
