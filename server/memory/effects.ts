import type { Address } from 'viem'
import { BursarError } from '../../shared/errors.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import * as Name from '../../shared/reading/name.ts'
import type { Changed, Core, Effects } from '../core.ts'
import type { Tx } from '../journal/journal.ts'
import { apply } from './apply.ts'
import { type NameIndex, readNameIndex } from './blocked-names.ts'
import * as Memories from './memories.ts'

// These effects keep one thing true: while a name is blocked, every address that it has had is blocked too.

const source = { via: 'form' } as const

/** A transaction reads the index at most once, however many names it blocks, and the effects keep it up to date. */
const indexes = new WeakMap<Tx, NameIndex>()

async function indexOf(tx: Tx): Promise<NameIndex> {
  const index = indexes.get(tx) ?? (await readNameIndex(tx))
  indexes.set(tx, index)
  return index
}

async function blockAddress(core: Core, tx: Tx, address: Address, name: string): Promise<void> {
  if (await Memories.get(tx, 'block', address)) return
  await apply(core, tx, Kinds.change('block', address, { name }), { source, signed: false })
}

/** An address that is given a blocked name becomes blocked. */
async function nameAddress(core: Core, tx: Tx, change: Changed): Promise<void> {
  const address = Memories.addressOf(change)
  if (!address) return
  const name = Name.key(change.subject)
  indexes.get(tx)?.link(name, address)
  if (await Memories.get(tx, 'blockName', name)) await blockAddress(core, tx, address, name)
}

async function blockName(core: Core, tx: Tx, { subject: name }: Changed): Promise<void> {
  const index = await indexOf(tx)
  index.blocked.add(name)
  for (const address of index.addressesOf(name)) await blockAddress(core, tx, address, name)
}

/** Lifts the blocks that came from this name. An address that has another blocked name stays blocked under that one. */
async function unblockName(core: Core, tx: Tx, { subject: name, signed }: Changed): Promise<void> {
  if (!signed) return
  const index = await indexOf(tx)
  index.blocked.delete(name)
  for (const address of index.addressesOf(name)) {
    if ((await Memories.get(tx, 'block', address))?.name !== name) continue
    const [other] = index.blockedNamesOf(address)
    await apply(core, tx, Kinds.change('block', address, other ? { name: other } : null), { source, signed })
  }
}

/** What one change means for other memories. */
export const memoryEffects: Effects = {
  contact: nameAddress,
  pin: nameAddress,
  blockName: (core, tx, change) => (change.value ? blockName : unblockName)(core, tx, change),
  async block(_, tx, { subject, old, value }) {
    const address = subject as Address
    if (typeof value?.name === 'string') indexes.get(tx)?.link(value.name, address)
    if (value || !old) return
    // Asking to unblock an address also asks to unblock its names, so this stops only a proposal that is out of date.
    const index = await indexOf(tx)
    if (typeof old.name === 'string') index.link(old.name, address)
    const [name] = index.blockedNamesOf(address)
    if (name === undefined) return
    const message = `${address} stays blocked, because the name "${name}" is blocked. Ask again to unblock both.`
    throw new BursarError('PAYEE_BLOCKED', message, 409)
  },
  // A removal hides only the payments made before it, so removing a payee again must move its time.
  async removedPayee(_, { sql, owner, now }, { kind, subject }) {
    await sql
      .updateTable('memories')
      .set({ updatedAt: now })
      .where((eb) => eb.and({ owner, kind, subject }))
      .execute()
  },
  // Forgetting the limit means "ask before every payment", so payees' own limits lose their signatures. After that
  // they can only lower a later general limit.
  async limit(_, tx, { value }) {
    for (const own of value ? [] : await Memories.list(tx, ['payeeLimit']))
      await Memories.write(tx, Kinds.change('payeeLimit', own.subject, own.value), {
        source: own.source,
        signed: false,
      })
  },
}
