import type { Address } from 'viem'
import { parse } from '../../../shared/address.ts'
import * as Name from '../../../shared/reading/name.ts'
import type { DebtRow } from '../../db/tables/debts.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import { openDebts } from './open.ts'

/** The other side of a debt. It has an address only if it is a contact, or was given as an address. */
export type Party = Pick<DebtRow, 'name' | 'address'>

async function contactAt(at: Scope, address: Address): Promise<Party | undefined> {
  const contact = (await Memories.about(at, [address])).find(({ kind }) => kind === 'contact')
  return contact && { name: String(contact.value.name), address }
}

/** Whom a name stands for today. A contact that has been renamed is found by the address that it had `before`. */
export async function findParty(at: Scope, name: string, before?: Address | null): Promise<Party> {
  if (/^0x[\da-f]{40}$/i.test(name)) {
    const address = parse(name)
    return (await contactAt(at, address)) ?? { name: address, address }
  }
  const contact = await Memories.get(at, 'contact', Name.key(name))
  if (contact) return { name: contact.name, address: contact.address }
  return (before && (await contactAt(at, before))) || { name, address: null }
}

export function keyOf({ name, address }: Party): string {
  return address ?? Name.key(name)
}

/** These debts, each with the name and the address that its other side has today. */
export async function withParties(at: Scope, debts: DebtRow[]): Promise<DebtRow[]> {
  const found = new Map<string, Party>()
  const current = []
  for (const debt of debts) {
    const stored = `${debt.address} ${debt.name}`
    const party = found.get(stored) ?? (await findParty(at, debt.name, debt.address))
    found.set(stored, party)
    current.push({ ...debt, ...party })
  }
  return current
}

/** The open debts between the owner and a party, both ways, oldest first. */
export async function openWith(at: Scope, party: Party): Promise<DebtRow[]> {
  return (await withParties(at, await openDebts(at))).filter((debt) => keyOf(debt) === keyOf(party))
}
