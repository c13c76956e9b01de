import type { Applied, Change } from '../../../../shared/api/changes.ts'
import { BursarError } from '../../../../shared/errors.ts'
import * as Kinds from '../../../../shared/kinds/index.ts'
import { snapshotOf } from '../../../actions/snapshot.ts'
import { changeIn } from '../../../memory/change.ts'
import * as Memories from '../../../memory/memories.ts'
import { PERSONAL } from '../../intent/rules/personal.ts'
import { withAddresses } from '../../names/changes.ts'
import type { Handler, IntentOf, Turn } from '../handler.ts'
import { sentence } from '../words.ts'

/** With memory off nothing personal is kept. Rules still change, and anything can still be forgotten. */
async function changesOf(turn: Turn, { changes }: IntentOf<'change'>): Promise<Change[]> {
  const kept = changes.filter(
    ({ kind, value }) => !(turn.memoryOff && value && PERSONAL.includes(kind as Kinds.KindName)),
  )
  if (kept.length === 0)
    throw new BursarError('MEMORY_OFF', 'Memory is off, so I didn’t keep that. Say “memory on” to turn it back on.')
  return (await withAddresses(turn, kept)).map(Kinds.parse)
}

function tell({ kind, value, text }: Applied): string {
  if (kind === 'freeze' && value)
    return 'Frozen. Nothing more leaves your vault until you unfreeze it with your wallet.'
  if (kind === 'memoryOff' && value)
    return 'Memory is off. I’ll recall and learn nothing, and ask before every payment.'
  return sentence(`${value && PERSONAL.includes(kind as Kinds.KindName) ? 'I’ll remember' : 'Done'}: ${text}`)
}

export const change: Handler<'change'> = {
  async describe(turn, intent) {
    return { summary: `${(await changesOf(turn, intent)).map(Kinds.describe).join('; ')}?` }
  },

  async act(turn, intent) {
    const changes = await changesOf(turn, intent)
    return turn.once(async (tx) => {
      const { applied, proposals } = await changeIn(turn.context, tx, changes, { via: 'chat', words: turn.text })
      const asks = proposals.map(({ summary }) => sentence(`This needs your signature: ${summary}`))
      if (changes.some(({ kind }) => kind === 'wipe')) asks.push('It can’t be undone, so export a copy first.')
      return { reply: [...applied.map(tell), ...asks].join('\n'), proposals: proposals.map(({ id }) => id) }
    })
  },
}

/** A paused vault takes the owner's `unpause`. A freeze that never reached the vault takes a signature. */
export const unfreeze: Handler<'unfreeze'> = {
  describe: () => ({ summary: 'Unfreeze payments?' }),
  act: (turn) =>
    turn.once(async (tx) => {
      const vault = await snapshotOf(tx)
      const flagged = await Memories.get(tx, 'freeze')
      if (!vault?.paused && !flagged) return { reply: 'Payments aren’t frozen.' }
      const pausing = await tx.sql
        .selectFrom('calls')
        .select('id')
        .where('status', 'in', ['queued', 'signed'])
        .where((eb) => eb.and({ owner: tx.owner, urgent: 1 }))
        .executeTakeFirst()
      if (vault?.paused || (pausing && turn.context.chain.agent))
        return { reply: 'Only your wallet can unfreeze the vault. Confirm it there.', prompts: ['unfreeze'] }
      const { proposals } = await changeIn(turn.context, tx, [Kinds.change('freeze', '', null)], { via: 'chat' })
      return { reply: 'Unfreezing needs your signature.', proposals: proposals.map(({ id }) => id) }
    }),
}
