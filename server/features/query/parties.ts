import { type Address, getAddress, isAddress } from 'viem'
import { agentActor } from '../../../shared/actor.ts'
import * as Name from '../../../shared/reading/name.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import * as Categories from '../ledger/categories.ts'

/** The chain knows a party by address. A typed entry has only a name, in its note. */
export type Party = { addresses: Address[]; names: string[] }

const TABLES = ['memories', 'earlierMemories'] as const

/** Finds a party by address or by name. A contact's earlier addresses count, since that is where they were paid. */
export async function findParty(at: Scope, party: string): Promise<Party> {
  if (isAddress(party, { strict: false })) {
    const address = getAddress(party)
    const contacts = (await Memories.about(at, [address])).filter(({ kind }) => kind === 'contact')
    return { addresses: [address], names: [address, ...contacts.map(({ subject }) => subject)] }
  }
  const addresses = new Set<Address>()
  for (const table of TABLES) {
    const rows = await at.sql
      .selectFrom(table)
      .select('address')
      .where((eb) => eb.and({ owner: at.owner, subject: Name.key(party) }))
      .where('kind', 'in', ['contact', 'pin'])
      .execute()
    for (const { address } of rows) if (address) addresses.add(address)
  }
  return { addresses: [...addresses], names: [party, ...addresses] }
}

/** Returns a test of whether a typed note names the party. A gift "for Raj" or "Raj's cake" was not paid to Raj. */
export function naming({ names }: Party, direction: 'in' | 'out'): (note: string) => boolean {
  const tests = names.map(Categories.mentioning)
  return (note) => {
    const [head = ''] = note.split(/:|\b(?:for|with)\b/i)
    const words = direction === 'in' ? note : head.replace(/\S+['’]s\b/g, '')
    return tests.some((mentions) => mentions(words))
  }
}

/** The actors of the agents that have or had this name, revoked ones too. */
export async function findAgents(at: Scope, name: string): Promise<string[]> {
  const actors = new Set<string>()
  for (const table of TABLES) {
    const rows = await at.sql
      .selectFrom(table)
      .selectAll()
      .where((eb) => eb.and({ owner: at.owner, kind: 'agent' }))
      .where('value', 'is not', null)
      .execute()
    for (const { subject, value } of rows.map(Memories.present))
      if (Name.key(String(value.name)) === Name.key(name)) actors.add(agentActor(subject))
  }
  return [...actors]
}
