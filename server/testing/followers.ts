import { setTimeout } from 'node:timers/promises'
import type { Address } from 'viem'
import { MINUTE } from '../../shared/time.ts'
import type { TestServer } from './server.ts'

const FOLLOWERS = ['ledger', 'nudges', 'learning', 'savings']

/** Waits until the ledger and what follows it have seen an owner's whole journal, so that an absence can be tested. */
export async function caughtUp({ context }: TestServer, { address }: { address: Address }): Promise<void> {
  const level = context.db.sql
    .selectFrom('cursors')
    .innerJoin('owners', (join) => join.onRef('address', '=', 'owner').onRef('owners.seq', '=', 'cursors.seq'))
    .select('follower')
    .where('owner', '=', address)
    .where('follower', 'in', FOLLOWERS)
  for (const deadline = Date.now() + MINUTE; (await level.execute()).length < FOLLOWERS.length; await setTimeout(25))
    if (Date.now() > deadline) throw new Error('The followers did not catch up.')
}
