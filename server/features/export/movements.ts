import { CHAIN } from '../../../shared/actor.ts'
import type { Row } from '../../../shared/api/export.ts'
import * as Money from '../../../shared/money.ts'
import * as Movements from '../../actions/movements.ts'
import type { Core } from '../../core.ts'
import { type Scope, type Tx, transact } from '../../journal/journal.ts'
import { inSlices } from '../../slices.ts'

const AT_ONCE = 100

async function addSlice(tx: Tx, movements: Movements.Movement[]): Promise<void> {
  await Movements.add(tx, movements)
  // One that this server only found on chain, or has wiped, learns from the file who ordered it and why.
  for (const { key, memo, actor, actorName } of movements.filter(({ actor }) => actor !== null))
    await tx.sql
      .updateTable('movements')
      .set({ memo, actor, actorName })
      .where((eb) => eb.and({ owner: tx.owner, key }))
      .where((eb) =>
        eb('actor', '=', CHAIN).or(eb('actor', '=', actor).and('memo', 'is', null).and('actorName', 'is', null)),
      )
      .execute()
}

/** Adds the movements of the owner's vault that this server has not seen, so that its statements reach as far back. */
export async function add(core: Core, at: Scope, rows: Row<'movements'>[]): Promise<void> {
  const { owner } = at
  const { first } = await at.sql
    .selectFrom('logs')
    .select(({ fn }) => fn.min<number | null>('block').as('first'))
    .where('owner', '=', owner)
    .executeTakeFirstOrThrow()
  const movements = rows.map((row) => ({ ...row, amount: Money.from(row.amount) }))
  const logged = movements.filter(({ kind }) => !Movements.DIFFERENCES.includes(kind))
  // Where this server has read the logs itself, it works out its own differences.
  const differences = movements
    .filter(({ kind, block }) => Movements.DIFFERENCES.includes(kind) && (first === null || block < first))
    .sort((a, b) => a.block - b.block)
  for (const list of [logged, differences])
    await inSlices(list, AT_ONCE, (slice) => transact(core, owner, (tx) => addSlice(tx, slice)))
}
