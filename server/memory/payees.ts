import type { Address } from 'viem'
import { CHAIN } from '../../shared/actor.ts'
import { looksLike } from '../../shared/address.ts'
import type { Scope, Tx } from '../journal/journal.ts'

function ends(address: Address): { head: string; tail: string } {
  return { head: address.slice(2, 6).toLowerCase(), tail: address.slice(-4).toLowerCase() }
}

/** Records an address that the owner has named or trusted. With `lastPaidAt`, it records a payment to it. */
export async function know({ sql, owner }: Tx, address: Address, lastPaidAt: number | null = null): Promise<void> {
  await sql
    .insertInto('payees')
    .values({ owner, address, ...ends(address), lastPaidAt })
    .onConflict((conflict) =>
      lastPaidAt === null ? conflict.doNothing() : conflict.columns(['owner', 'address']).doUpdateSet({ lastPaidAt }),
    )
    .execute()
}

/** When each of these addresses was last paid. One that never was is missing, and so is a seller that only an agent chose. */
export async function lastPaid({ sql, owner }: Scope, addresses: Address[]): Promise<Map<Address, number>> {
  if (addresses.length === 0) return new Map()
  const rows = await sql
    .selectFrom('payees')
    .select(['address', 'lastPaidAt'])
    .where('owner', '=', owner)
    .where('address', 'in', addresses)
    .execute()
  return new Map(rows.flatMap(({ address, lastPaidAt }) => (lastPaidAt === null ? [] : [[address, lastPaidAt]])))
}

/** When an agent last bought from each of these addresses. This is only for showing: it makes no address known. */
export async function lastBought({ sql, owner }: Scope, addresses: Address[]): Promise<Map<Address, number>> {
  if (addresses.length === 0) return new Map()
  const latest = sql
    .selectFrom('actions')
    .select((eb) => eb.fn.max('seq').as('seq'))
    .where((eb) => eb.and({ owner, status: 'confirmed' }))
    .where('to', 'in', addresses)
    .groupBy('to')
  const rows = await sql
    .selectFrom('actions')
    .select(['to', 'countedAt'])
    .where((eb) => eb.and({ owner, kind: 'x402' }))
    .where('actor', '!=', CHAIN)
    .where('seq', 'in', latest)
    .execute()
  return new Map(rows.flatMap(({ to, countedAt }) => (countedAt === null ? [] : [[to, countedAt]])))
}

/** A known address that `address` resembles. Seven shared digits put at least four at one end, which is indexed. */
export async function lookalike({ sql, owner }: Scope, address: Address): Promise<Address | undefined> {
  const { head, tail } = ends(address)
  const known = sql.selectFrom('payees').select('address').where('owner', '=', owner)
  const rows = await known
    .where('head', '=', head)
    .unionAll(known.where('tail', '=', tail))
    .execute()
  return rows.find((row) => looksLike(row.address, address))?.address
}
