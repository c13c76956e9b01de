import { setTimeout as sleep } from 'node:timers/promises'
import type { Address } from 'viem'
import type { Snapshot } from '../../../shared/api/vault.ts'
import * as Money from '../../../shared/money.ts'
import { SECOND } from '../../../shared/time.ts'
import * as Movements from '../../actions/movements.ts'
import { refresh } from '../../actions/refresh.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import { timeOf } from '../../chain/blocks.ts'
import { indexed } from '../../chain/indexer/indexer.ts'
import { WATCHED } from '../../chain/run.ts'
import type { Core } from '../../core.ts'
import type { LogRow } from '../../db/tables/chain.ts'
import { type Scope, scope, type Tx, transact } from '../../journal/journal.ts'
import { takeTurns } from '../../slices.ts'
import { movementsOf, NO_DETAILS } from './read-log.ts'

const LOGS_AT_ONCE = 100
/** How long a statement waits for the indexer to reach the newest block. */
const PATIENCE = 5 * SECOND
/** Sorts a difference after every log of its block. */
const LAST_IN_BLOCK = 2 ** 31

function unbooked({ sql, owner }: Scope, limit: number): Promise<LogRow[]> {
  return sql
    .selectFrom('logs')
    .selectAll()
    .where((eb) => eb.and({ owner, booked: 0, orphaned: 0 }))
    .orderBy('block')
    .limit(limit)
    .execute()
}

/** Turns the stored logs that are new into movements. Some nodes give a log no time, so its block is asked for. */
async function bookLogs(core: Core, at: Scope, vault: Snapshot): Promise<void> {
  for (let rows = await unbooked(at, LOGS_AT_ONCE); rows.length > 0; rows = await unbooked(at, LOGS_AT_ONCE)) {
    const times = new Map<string, number>()
    for (const { log } of rows)
      if (!times.has(log.blockHash)) times.set(log.blockHash, log.at ?? (await timeOf(core.chain.client, log.block)))
    await transact(core, at.owner, async (tx) => {
      const movements = []
      // Read again, since a reorg or another request may have come between.
      const ready = (await unbooked(tx, LOGS_AT_ONCE)).filter(({ blockHash }) => times.has(blockHash))
      for (const { log } of ready)
        movements.push(...(await movementsOf({ core, tx, log, vault }, times.get(log.blockHash) as number)))
      await Movements.add(tx, movements)
      const keys = ready.map(({ key }) => key)
      if (keys[0])
        await tx.sql
          .updateTable('logs')
          .set({ booked: 1 })
          .where('owner', '=', tx.owner)
          .where('key', 'in', keys)
          .execute()
    })
    await takeTurns()
  }
}

/** What the movements must add up to. Money at the vault's old address is counted from the day it arrived. */
function heldBy({ balance, predecessorBalance = 0n }: Snapshot): bigint {
  return balance + predecessorBalance
}

/** Stores what the vault's real balance differs by from its movements. `time` is that of the snapshot's block. */
async function bookDifference(tx: Tx, vault: Snapshot, time: number): Promise<void> {
  const { block } = vault
  const difference = async (): Promise<bigint> => heldBy(vault) - (await Movements.totalAt(tx, block))
  const unlisted = Movements.select(tx).where('kind', '=', 'unlisted')
  const last = await unlisted.orderBy('block', 'desc').limit(1).executeTakeFirst()
  // A difference that has gone again was a block that a reorg replaced.
  if (last && (last.block >= block || last.amount === -(await difference()))) await Movements.remove(tx, [last.key])

  const amount = await difference()
  const found = { ...NO_DETAILS, block, logIndex: LAST_IN_BLOCK, amount }
  if (await Movements.start(tx)) {
    if (amount !== 0n) await Movements.add(tx, [{ ...found, key: `unlisted:${block}`, kind: 'unlisted', at: time }])
    return
  }
  const first = await Movements.select(tx).orderBy('at').limit(1).executeTakeFirst()
  await Movements.add(tx, [
    { ...found, key: `carried:${block}`, kind: 'carried', at: Math.min(time, first?.at ?? time) },
  ])
}

/**
 * Brings the movements up to the logs that are stored, and checks them against the vault's last known balance. Returns
 * whether they now add up to it, which they cannot until the indexer has reached that balance's block.
 */
export async function book(core: Core, owner: Address): Promise<boolean> {
  const at = scope(core, owner)
  const vault = await snapshotOf(at)
  if (!vault) return true
  const isRead = ((await indexed(core.db)) ?? -1) >= vault.block
  await bookLogs(core, at, vault)
  if (!isRead) return false
  const difference = heldBy(vault) - (await Movements.totalAt(at, vault.block))
  if (difference === 0n && (await Movements.start(at))) return true
  if (difference > 1000n * Money.MAX) return false

  const time = await timeOf(core.chain.client, vault.block)
  return transact(core, owner, async (tx) => {
    const now = await snapshotOf(tx)
    if (now?.block !== vault.block || (await unbooked(tx, 1)).length > 0) return false
    await bookDifference(tx, now, time)
    return true
  })
}

/** Whether the records have a beginning, and reach past a time. */
async function reachPast(at: Scope, time: number): Promise<boolean> {
  const later = Movements.select(at).where('at', '>=', time).limit(1)
  return Boolean((await Movements.start(at)) && (await later.executeTakeFirst()))
}

/** Books all that the chain has before a time. Returns false if the chain could not be read that far. */
export async function bookUpTo(core: Core, at: Scope, time: number): Promise<boolean> {
  const deadline = performance.now() + PATIENCE
  try {
    await book(core, at.owner)
    if (await reachPast(at, time)) return true
    const { block = -1 } = (await refresh(core, at.owner)) ?? {}
    core.db.publish(WATCHED)
    for (; performance.now() < deadline; await sleep(50)) {
      const isRead = ((await indexed(core.db)) ?? -1) >= block
      // A busy vault has a newer balance by now, and is checked against that one later.
      if (isRead && ((await book(core, at.owner)) || (await Movements.start(at)))) return true
    }
  } catch (error) {
    core.log.warn({ err: error }, 'The vault’s movements could not be brought up to date')
  }
  return false
}
