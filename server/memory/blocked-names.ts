import type { Address } from 'viem'
import * as Name from '../../shared/reading/name.ts'
import type { Scope } from '../journal/journal.ts'

/** Which names and addresses have ever belonged together, and which of the names are blocked. Names are `Name.key`s. */
export type NameIndex = {
  blocked: Set<string>
  link(name: string, address: Address): void
  addressesOf(name: string): Address[]
  blockedNamesOf(address: Address): string[]
}

function addTo<Key, Value>(map: Map<Key, Set<Value>>, key: Key, value: Value): void {
  map.set(key, (map.get(key) ?? new Set<Value>()).add(value))
}

/** Reads every contact, pin and block once. A pin keeps the accents that a blocked name drops, so SQL cannot join them. */
export async function readNameIndex({ sql, owner }: Scope): Promise<NameIndex> {
  const addresses = new Map<string, Set<Address>>()
  const names = new Map<Address, Set<string>>()
  const index: NameIndex = {
    blocked: new Set(),
    link(name, address) {
      addTo(addresses, name, address)
      addTo(names, address, name)
    },
    addressesOf: (name) => [...(addresses.get(name) ?? [])],
    blockedNamesOf: (address) => [...(names.get(address) ?? [])].filter((name) => index.blocked.has(name)),
  }
  for (const table of ['memories', 'earlierMemories'] as const) {
    const rows = await sql
      .selectFrom(table)
      .select(['subject', 'address'])
      .where('owner', '=', owner)
      .where('kind', 'in', ['contact', 'pin'])
      .execute()
    for (const { subject, address } of rows) if (address) index.link(Name.key(subject), address)
  }
  const blocks = await sql
    .selectFrom('memories')
    .select(['kind', 'subject', 'value'])
    .where('owner', '=', owner)
    .where('kind', 'in', ['block', 'blockName'])
    .execute()
  for (const { kind, subject, value } of blocks) {
    if (kind === 'blockName' && value) index.blocked.add(subject)
    else if (typeof value?.name === 'string') index.link(value.name, subject as Address)
  }
  return index
}

/**
 * A blocked name that an address has now, found by index look-ups. Such an address normally has a block of its own
 * too, but release 1 let the owner lift that block and leave the name's in place.
 */
export async function blockedNameOf({ sql, owner }: Scope, address: Address): Promise<string | undefined> {
  const memories = sql.selectFrom('memories').select(['kind', 'subject']).where('owner', '=', owner)
  const about = await memories.where('address', '=', address).execute()
  const names = about.filter(({ kind }) => kind === 'contact' || kind === 'pin').map(({ subject }) => Name.key(subject))
  if (names.length === 0) return undefined
  const blocked = await memories
    .where('kind', '=', 'blockName')
    .where('subject', 'in', names)
    .where('value', 'is not', null)
    .executeTakeFirst()
  return blocked?.subject
}
