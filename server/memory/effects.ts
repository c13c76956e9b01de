import type { Address } from 'viem'
import * as Kinds from '../../shared/kinds/index.ts'
import * as Name from '../../shared/reading/name.ts'
import type { Changed, Core, Effects } from '../core.ts'
import type { Tx } from '../journal/journal.ts'
import { apply } from './apply.ts'
import * as Memories from './memories.ts'

const source = { via: 'form' } as const

/** Every address that a name has had. A pin's subject keeps the accents that a blocked name drops. */
async function addressesOf({ sql, owner }: Tx, name: string): Promise<Address[]> {
  const found = []
  for (const table of ['memories', 'earlierMemories'] as const) {
    const rows = sql.selectFrom(table).select(['subject', 'address'])
    found.push(
      ...(await rows.where((eb) => eb.and({ owner, kind: 'contact', subject: name })).execute()),
      ...(await rows.where((eb) => eb.and({ owner, kind: 'pin' })).execute()),
    )
  }
  return found.flatMap(({ subject, address }) => (address && Name.key(subject) === name ? address : []))
}

async function blockAddresses(core: Core, tx: Tx, { subject }: Changed): Promise<void> {
  const name = Name.key(subject)
  if (!(await Memories.get(tx, 'blockName', name))) return
  for (const address of await addressesOf(tx, name))
    if (!(await Memories.get(tx, 'block', address)))
      await apply(core, tx, Kinds.change('block', address, { name }), { source, signed: false })
}

/** An address that another blocked name has had passes to that name, and stays blocked. */
async function unblockAddresses(core: Core, tx: Tx, { subject: name, signed }: Changed): Promise<void> {
  if (!signed) return
  const heirs = new Map<string, { name: string }>()
  for (const { subject } of await Memories.list(tx, ['blockName']))
    for (const address of await addressesOf(tx, subject)) heirs.set(address, { name: subject })
  for (const { subject, value } of await Memories.list(tx, ['block']))
    if (value.name === name)
      await apply(core, tx, Kinds.change('block', subject, heirs.get(subject) ?? null), { source, signed })
}

/** What one change means for other memories. */
export const memoryEffects: Effects = {
  contact: blockAddresses,
  pin: blockAddresses,
  blockName: (core, tx, change) => (change.value ? blockAddresses : unblockAddresses)(core, tx, change),
  // "Ask before every payment" means every one: payees' own limits then only ever narrow a later general limit.
  async limit(_, tx, { value }) {
    for (const own of value ? [] : await Memories.list(tx, ['payeeLimit']))
      await Memories.write(tx, Kinds.change('payeeLimit', own.subject, own.value), {
        source: own.source,
        signed: false,
      })
  },
}
