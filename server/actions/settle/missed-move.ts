import { type Address, type Hex, pad } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import { newest } from '../../chain/blocks.ts'
import { indexed, readAgainFrom } from '../../chain/indexer/indexer.ts'
import { reader } from '../../chain/indexer/logs.ts'
import type { Found } from '../../chain/indexer/record.ts'
import { explainMissedMove, factoryOfSuccessor, missedMoves, setMissedMove } from '../../chain/missed-moves.ts'
import { NodeError } from '../../chain/rpc.ts'
import { addressesOf } from '../../chain/vaults.ts'
import type { Core } from '../../core.ts'
import { type Tx, transact } from '../../journal/journal.ts'
import * as Movements from '../movements.ts'
import { refresh } from '../refresh.ts'
import { INHERITED, partyOf, REVOKED, WITHDRAWN } from './move.ts'
import { inChunks } from './route.ts'

/**
 * Looks among logs, in the chain's order, for an owner's first version 2 vault being one that the server does not
 * follow. If the node fails, this throws, and the same logs are read again.
 */
export async function noticeMissedMoves(core: Core, found: Found[]): Promise<void> {
  const { chain, db } = core
  const followed = new Set<Address>()
  for (const { owner, log } of found) {
    const { version1, version2 } = addressesOf(chain, owner)
    const inherits = log.topics[0] === INHERITED
    if (!inherits && (log.topics[0] !== WITHDRAWN || log.address !== version1)) continue
    const vault = inherits ? log.address : partyOf(log, 2)
    if (inherits && vault === version2) followed.add(owner)
    if (vault === version2 || followed.has(owner) || (await missedMoves(db.sql)).has(owner)) continue
    const row = await db.sql.selectFrom('owners').select('vault').where('address', '=', owner).executeTakeFirst()
    if (version2 && row?.vault === version2) continue

    // Most nodes keep no old state, and one that lags would show no code.
    const block = Math.max(log.block, (await newest(chain.client)).number)
    const factory = await factoryOfSuccessor(chain, { owner, vault, block })
    if (!factory) continue
    const move = { factory, block: log.block }
    await transact(core, owner, async (tx) => {
      await setMissedMove(tx.sql, owner, move)
      await tx.record({ type: 'vault.moveMissed', summary: explainMissedMove(move), data: { vault, factory } })
    })
  }
}

function refused(error: unknown): never {
  if (!(error instanceof NodeError)) throw error
  const message = `The node will not list logs by topic alone (${error.message}), so moves to version 2 cannot be found. Restore with another node.`
  throw new BursarError('LOGS_REFUSED', message)
}

/** The owners, by their version 1 vault as a topic, whose mandate has ended. No other vault can have a successor. */
async function mayHaveMoved({ chain, db }: Core, from: number, head: number): Promise<Map<Hex, Address>> {
  const rows = await db.sql.selectFrom('owners').select(['address', 'snapshot']).execute()
  const vaults = rows.flatMap(({ address: owner, snapshot }) => {
    const { version1 } = addressesOf(chain, owner)
    return version1 ? [{ owner, vault: version1, ended: snapshot?.address === version1 && !snapshot.mandate }] : []
  })
  const revoked = new Set<Address>()
  for (const address of inChunks(vaults.map(({ vault }) => vault)))
    for (const log of await reader(chain.client).read({ address, topics: [REVOKED] }, from, head))
      revoked.add(log.address)
  const retired = vaults.filter(({ vault, ended }) => ended || revoked.has(vault))
  return new Map(retired.map(({ vault, owner }) => [pad(vault.toLowerCase() as Hex), owner]))
}

/**
 * Looks for successors made since a backup. One that `createVault` made may have had no withdrawal to name it. Some
 * nodes refuse this search, so it is made only where there may be one.
 */
export async function findMissedMoves(core: Core, head: number): Promise<void> {
  const { chain, db } = core
  const from = (await indexed(db)) ?? head
  const owners = await mayHaveMoved(core, from, head)
  // Anyone can emit this event, and must not be able to stop a restore with it.
  const onFlood = (party: Hex, block: number): void =>
    core.log.warn({ owner: owners.get(party), block }, 'A block has too many logs to be searched for a move')
  for (const vaults of inChunks([...owners.keys()])) {
    const logs = await reader(chain.client)
      .read({ topics: [INHERITED, vaults] }, from, head, { onFlood })
      .catch(refused)
    const found = logs.flatMap((log) => {
      const owner = owners.get(log.topics[1] as Hex)
      return owner ? [{ owner, log }] : []
    })
    await noticeMissedMoves(core, found)
  }
}

/** Has statements book withdrawals anew, since those to the new vault were taken for money that left. */
async function unbookWithdrawals(tx: Tx, fromBlock: number): Promise<void> {
  const { sql, owner } = tx
  const logs = sql.selectFrom('logs').select(['key', 'log']).where('owner', '=', owner)
  for (const { key, log } of await logs.where('block', '>=', fromBlock).execute()) {
    if (log.topics[0] !== WITHDRAWN) continue
    await Movements.remove(tx, [key])
    await sql
      .updateTable('logs')
      .set({ booked: 0 })
      .where((eb) => eb.and({ owner, key }))
      .execute()
  }
}

/** Once the settings name a missed move's factory, has the logs since then read again, and only then lifts the hold. */
export async function followMissedMoves(core: Core, head: number): Promise<void> {
  const { chain, db } = core
  for (const [owner, move] of await missedMoves(db.sql)) {
    if (move.factory !== chain.factory2) continue
    if (move.until === undefined) {
      await readAgainFrom(db, move.block)
      await setMissedMove(db.sql, owner, { ...move, until: Math.max(head, move.block) })
    } else if (((await indexed(db)) ?? -1) >= move.until) {
      // This turns whatever waits for the old vault to the new one.
      if ((await refresh(core, owner))?.address !== addressesOf(chain, owner).version2) continue
      await transact(core, owner, async (tx) => {
        await unbookWithdrawals(tx, move.block)
        await setMissedMove(tx.sql, owner, null)
      })
    }
  }
}
