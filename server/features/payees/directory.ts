import type { Address } from 'viem'
import type { KnownPayee } from '../../../shared/api/payees.ts'
import { hasLapsed } from '../../../shared/kinds/limit.ts'
import * as Name from '../../../shared/reading/name.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import * as Payees from '../../memory/payees.ts'
import { inSlices } from '../../slices.ts'

const alphabet = new Intl.Collator('en', { numeric: true })

function isOnlyPaid({ names, ens, trusted, blocked, limit }: KnownPayee): boolean {
  return names.length === 0 && ens.length === 0 && !trusted && !blocked && limit === undefined
}

/**
 * Every address that the owner has a memory about, or has paid and not removed since: contacts by name, then the
 * others, latest paid first.
 */
export async function directory(at: Scope): Promise<KnownPayee[]> {
  const payees = new Map<string, KnownPayee>()
  function entry(address: string): KnownPayee {
    const payee = payees.get(address) ?? {
      address: address as Address,
      names: [],
      ens: [],
      trusted: false,
      blocked: false,
    }
    payees.set(address, payee)
    return payee
  }

  const contacts = (await Memories.list(at, ['contact'])).sort((a, b) => alphabet.compare(a.subject, b.subject))
  for (const { value } of contacts) entry(value.address).names.push(value.name)
  for (const { subject, value } of await Memories.list(at, ['pin'])) entry(value.address).ens.push(subject)
  const paid = await at.sql
    .selectFrom('payees')
    .select(['address', 'lastPaidAt'])
    .where('owner', '=', at.owner)
    .where('lastPaidAt', 'is not', null)
    .orderBy('lastPaidAt', 'desc')
    .execute()
  for (const { address, lastPaidAt } of paid) entry(address).lastPaidAt = lastPaidAt ?? undefined
  const general = await Memories.get(at, 'limit')
  for (const memory of await Memories.list(at, ['trust', 'block', 'payeeLimit'])) {
    const payee = entry(memory.subject)
    if (memory.kind === 'payeeLimit') {
      payee.limit = memory.value.amount
      if (hasLapsed({ ...memory.value, signed: memory.signed }, general)) payee.limitLapsed = true
    } else payee[memory.kind === 'trust' ? 'trusted' : 'blocked'] = true
  }
  const unpaid = [...payees.values()].flatMap(({ address, lastPaidAt }) => (lastPaidAt ? [] : address))
  await inSlices(unpaid, 1000, async (addresses) => {
    for (const [address, time] of await Payees.lastBought(at, addresses)) entry(address).lastPaidAt = time
  })
  const blockedNames = new Set((await Memories.list(at, ['blockName'])).map(({ subject }) => subject))
  for (const payee of blockedNames.size > 0 ? payees.values() : [])
    payee.blocked ||= [...payee.names, ...payee.ens].some((name) => blockedNames.has(Name.key(name)))
  for (const { subject, updatedAt } of await Memories.list(at, ['removedPayee'])) {
    const payee = payees.get(subject)
    if (payee && isOnlyPaid(payee) && (payee.lastPaidAt ?? 0) <= updatedAt) payees.delete(subject)
  }
  return [...payees.values()]
}
