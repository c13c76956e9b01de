import type { Address, Hex } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import type { Relay } from '../../../shared/typed-data/relay.ts'
import type { Core } from '../../core.ts'
import type { CallRow } from '../../db/tables/chain.ts'

const STATUS: Record<CallRow['status'], Relay['status']> = {
  queued: 'queued',
  signed: 'submitted',
  succeeded: 'confirmed',
  failed: 'failed',
  expired: 'expired',
  cancelled: 'expired',
}

/** The transaction in which a call has succeeded. The sender waits for depth, which is too slow for a screen. */
async function minedIn({ db, chain: { transport } }: Core, callId: string): Promise<Hex | undefined> {
  if (!transport) return undefined
  const last = await db.sql
    .selectFrom('attempts')
    .select('hash')
    .where((eb) => eb.and({ callId, lane: transport.lane, empty: 0 }))
    .orderBy('number', 'desc')
    .executeTakeFirst()
  const outcome = last && (await transport.lookup(last.hash).catch(() => null))
  return outcome?.success ? outcome.txHash : undefined
}

export async function get(core: Core, owner: Address, id: Hex): Promise<Relay> {
  const row = await core.db.sql
    .selectFrom('relays')
    .innerJoin('calls', 'calls.id', 'relays.callId')
    .select(['name', 'callId', 'status', 'note', 'txHash'])
    .where('relays.owner', '=', owner)
    .where('relays.id', '=', id)
    .executeTakeFirst()
  if (!row) throw new BursarError('NOT_FOUND', 'Nothing with that id was relayed for you.', 404)
  const { name, status, note, txHash } = row
  const early = status === 'signed' ? await minedIn(core, row.callId) : undefined
  if (early) return { id, name, status: 'confirmed', txHash: early }
  return { id, name, status: STATUS[status], note: note ?? undefined, txHash: txHash ?? undefined }
}
