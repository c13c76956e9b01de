import { type Address, getAddress, type PublicClient, slice } from 'viem'
import { z } from 'zod'
import * as f from '../../shared/api/fields.ts'
import { isCodeOf } from '../../shared/contract-code.ts'
import { contractCode } from '../../shared/generated/abi.ts'
import type { Sql } from '../db/db.ts'
import * as Meta from '../db/meta.ts'
import type { Chain } from './chain.ts'
import { addressesOf, implementationOf } from './vaults.ts'

/** A move to a factory that the settings did not name. Once they do, logs are read again from `block` to `until`. */
const MissedMove = z.object({ factory: f.knownAddress, block: z.number(), until: z.number().optional() })
export type MissedMove = z.infer<typeof MissedMove>

const stored = Meta.define('missedMoves', z.record(z.string(), MissedMove))

/** The owners for whom nothing may be sent, since the server cannot see which ids their new vault has paid. */
export async function missedMoves(sql: Sql): Promise<Map<Address, MissedMove>> {
  return new Map(Object.entries((await stored.get(sql)) ?? {}) as [Address, MissedMove][])
}

export async function setMissedMove(sql: Sql, owner: Address, move: MissedMove | null): Promise<void> {
  const moves = await missedMoves(sql)
  if (move) moves.set(owner, move)
  else moves.delete(owner)
  await stored.set(sql, Object.fromEntries(moves))
}

/** The cause and the remedy, for the owner to read. */
export function explainMissedMove({ factory, until }: MissedMove): string {
  return until === undefined
    ? `Your vault has moved to a version 2 factory that this server's settings do not name, so an order could be paid twice. Nothing but a pause is sent for you until the server is started with BURSAR_FACTORY2=${factory}.`
    : 'The server is reading what your version 2 vault has paid. Nothing but a pause is sent for you until it has finished.'
}

/**
 * The factory of `vault`, if that is a version 2 vault of this owner whose factory follows this server's. It goes by
 * code, since any contract can claim a predecessor. It throws if the node does not answer for that block.
 */
export async function factoryOfSuccessor(
  chain: Chain,
  { owner, vault, block }: { owner: Address; vault: Address; block: number },
): Promise<Address | undefined> {
  const codeAt = (address: Address): ReturnType<PublicClient['getCode']> =>
    chain.client.getCode({ address, blockNumber: BigInt(block) })
  // An EIP-1167 clone has 45 bytes, with its implementation after the first ten.
  const clone = await codeAt(vault)
  if (clone?.length !== 2 + 2 * 45) return undefined
  const code = await codeAt(getAddress(slice(clone, 10, 30)))
  const [place] = contractCode.Vault2.immutables.FACTORY
  if (!code || code.length < 2 + 2 * (place + 32)) return undefined
  const factory = getAddress(slice(code, place + 12, place + 32))
  if (addressesOf({ factory: chain.factory, factory2: factory }, owner).version2 !== vault) return undefined
  const immutables = { implementation: implementationOf(factory), previousFactory: chain.factory }
  return isCodeOf('VaultFactory2', await codeAt(factory), immutables) ? factory : undefined
}
