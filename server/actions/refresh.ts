import type { Address } from 'viem'
import type { Snapshot } from '../../shared/api/vault.ts'
import { SECOND } from '../../shared/time.ts'
import { indexed } from '../chain/indexer/indexer.ts'
import { ChainUnavailableError, unwrap } from '../chain/rpc.ts'
import type { Core } from '../core.ts'
import { scope, transact } from '../journal/journal.ts'
import { readHoldings } from './holdings.ts'
import { kindsWhere } from './kinds/index.ts'
import { readVault } from './read-vault.ts'
import { redirect } from './redirect.ts'
import { snapshotOf } from './snapshot.ts'

/** The most ids to ask the vault about. Further actions still count as on their way out, which is the safe side. */
const MAX_IDS = 500

const CONFIRMED_BY_CALL = kindsWhere(({ confirmedLater }) => !confirmedLater)

function unavailable(error: unknown): never {
  const cause = unwrap(error)
  if (cause instanceof ChainUnavailableError) throw cause
  throw Object.assign(new ChainUnavailableError('the vault could not be read'), { cause })
}

/**
 * Reads an owner's vault at one block, and stores that unless a later one is stored. Returns the later of the two, or
 * null when there is no vault. Call it outside any transaction.
 */
export async function refresh(core: Core, owner: Address): Promise<Snapshot | null> {
  const { db, chain } = core
  const inFlight = await db.sql
    .selectFrom('actions')
    .select(['id', 'seenBlock'])
    .where('owner', '=', owner)
    .where('status', 'in', ['queued', 'submitted'])
    // For the other kinds, a used id does not mean that the money has left.
    .where('kind', 'in', CONFIRMED_BY_CALL)
    .orderBy('seq')
    .limit(MAX_IDS)
    .execute()
  const known = await snapshotOf(scope(core, owner))
  const reading = await readVault(chain, owner, { ids: inFlight.map(({ id }) => id), known }).catch(unavailable)
  if (!reading) return known && unavailable(new Error(`The node shows no vault at ${known.address}.`))

  const { status, ...identity } = reading
  const { address } = identity
  const before = known?.markets ?? []
  const { perPayment, perDay, expiry, allowlistOnly } = status.mandate
  const snapshot: Snapshot = {
    ...identity,
    block: Number(status.blockNumber),
    balance: status.balance,
    paused: status.paused,
    epoch: status.epoch,
    mandate: expiry === 0 ? null : { perPayment, perDay, expiresAt: expiry * SECOND, allowlistOnly },
    allowlist: [...status.allowlist],
    window: status.window.map(({ amount, returnsAt }) => ({ amount, returnsAt: Number(returnsAt) * SECOND })),
    markets: await readHoldings(chain, { vault: address, status, before }),
  }

  // The indexer learns of a move from its logs, in their order. This is for one whose logs it has passed unseen.
  const isRead = known?.predecessor && known.address === address && ((await indexed(db)) ?? -1) >= known.block

  return transact(core, owner, async (tx) => {
    const { sql } = tx
    const stored = await snapshotOf(tx)
    if (stored && stored.block > snapshot.block) return stored
    await sql
      .updateTable('owners')
      .set((eb) => ({ snapshot, vault: isRead ? address : eb.fn.coalesce('vault', eb.val(address)) }))
      .where('address', '=', owner)
      .execute()
    if (stored && stored.address !== address) await redirect(core, tx, { from: stored.address, to: address })

    await sql
      .updateTable('actions')
      .set({ seenBlock: snapshot.block })
      .where((eb) => eb.and({ owner, status: 'confirmed' }))
      .where('seenBlock', 'is', null)
      .where('block', '<=', snapshot.block)
      .execute()
    // If the vault showed an id as used and no longer does, a reorg has undone that action.
    for (const used of [true, false]) {
      const ids = inFlight.filter(({ seenBlock }, i) => status.used[i] === used && (seenBlock === null) === used)
      if (ids.length === 0) continue
      await sql
        .updateTable('actions')
        .set({ seenBlock: used ? snapshot.block : null })
        .where(
          'id',
          'in',
          ids.map(({ id }) => id),
        )
        .where('status', 'in', ['queued', 'submitted'])
        .execute()
    }
    return snapshot
  })
}
