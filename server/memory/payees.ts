import type { Address } from 'viem'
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

/** When each of these addresses was last paid; one that never was is missing. */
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
