import type { Address, Hex } from 'viem'
import type { Change } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import type { Actor } from '../../actions/order.ts'
import type { Core } from '../../core.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import { type Scope, transact } from '../../journal/journal.ts'
import { changeIn } from '../../memory/change.ts'
import * as Memories from '../../memory/memories.ts'

/** The changes that pin a name to an address. If the name has moved, contacts that were saved by it move too. */
export async function pinning(at: Scope, name: string, address: Address): Promise<Change[]> {
  const old = await Memories.get(at, 'pin', name)
  if (old?.address === address) return []
  const contacts = (await Memories.about(at, old ? [old.address] : [])).filter(({ value }) => value.ens === name)
  const moved = contacts.map(({ kind, subject, value }) => ({ kind, subject, value: { ...value, address } }))
  return [Kinds.change('pin', name, { address }), ...moved]
}

/** Pins the names that the owner has just paid. A name that has moved becomes a proposal, which takes a signature. */
export async function pin(
  core: Core,
  actor: Actor,
  actions: ActionRow[],
): Promise<{ notes: string[]; proposals: Hex[] }> {
  const named = new Map<string, Address>()
  for (const { detail, to } of actor.id === 'owner' ? actions : []) {
    const name = detail?.name
    if (name) named.set(name, to)
  }
  const notes = [...named].map(([name, address]) => `${name} is ${address}.`)
  if (named.size === 0) return { notes, proposals: [] }
  return transact(core, actor.owner, async (tx) => {
    if (await Memories.get(tx, 'memoryOff')) return { notes, proposals: [] }
    const changes = []
    for (const [name, address] of named) changes.push(...(await pinning(tx, name, address)))
    const { proposals } = await changeIn(core, tx, changes, { via: 'chain' })
    if (proposals[0]) notes.push('If the move is real, sign to pin the new address. Until then I’ll keep asking.')
    return { notes, proposals: proposals.map(({ id }) => id) }
  })
}
