import type { Address } from 'viem'
import type { Change, Memory, Source } from '../../shared/api/changes.ts'
import { BursarError } from '../../shared/errors.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import type { MemoryRow } from '../db/tables/core.ts'
import type { Scope, Tx } from '../journal/journal.ts'
import * as Payees from './payees.ts'

/** How many subjects of one kind an owner may have. */
const MAX_PAYEES = 10_000
const MAX_OTHERS = 500

export type Typed<Name extends Kinds.KindName> = {
  [One in Name]: Omit<Memory, 'value'> & { kind: One; value: Kinds.Value<One> }
}[Name]

export function present(row: MemoryRow): Memory {
  const { kind, subject, text, version, source, updatedAt } = row
  return { kind, subject, value: row.value ?? {}, text, version, signed: row.signed === 1, source, updatedAt }
}

/** A subject's row, also when it is forgotten. */
export function row({ sql, owner }: Scope, kind: string, subject: string): Promise<MemoryRow | undefined> {
  return sql
    .selectFrom('memories')
    .selectAll()
    .where((eb) => eb.and({ owner, kind, subject }))
    .executeTakeFirst()
}

export async function get<Name extends Kinds.KindName>(
  scope: Scope,
  kind: Name,
  subject = '',
): Promise<Kinds.Value<Name> | undefined> {
  const found = await row(scope, kind, subject)
  return (found?.value ?? undefined) as Kinds.Value<Name> | undefined
}

/** The current memories of these kinds, or of all. */
export async function list<Name extends Kinds.KindName>(
  { sql, owner }: Scope,
  kinds?: readonly Name[],
): Promise<Typed<Name>[]> {
  const query = sql.selectFrom('memories').selectAll().where('owner', '=', owner).where('value', 'is not', null)
  const rows = await (kinds ? query.where('kind', 'in', kinds) : query).orderBy('kind').orderBy('subject').execute()
  return rows.map(present) as Typed<Name>[]
}

/** The current memories about these addresses: names, trust, blocks and limits. */
export async function about({ sql, owner }: Scope, addresses: Address[]): Promise<(Memory & { address: Address })[]> {
  if (addresses.length === 0) return []
  const rows = await sql
    .selectFrom('memories')
    .selectAll()
    .where('owner', '=', owner)
    .where('address', 'in', addresses)
    .execute()
  return rows.map((found) => ({ ...present(found), address: found.address as Address }))
}

/** The payee that a change is about, if it is about one. */
export function addressOf({ kind, subject, value }: Change): Address | null {
  return (value && Kinds.get(kind).address?.(value, subject)) ?? null
}

/** Refuses so many more memories of a kind, if they do not fit. Returns the room that is left after them. */
export async function assertRoom({ sql, owner }: Scope, kind: string, adding: number): Promise<number> {
  const max = Kinds.get(kind).address ? MAX_PAYEES : MAX_OTHERS
  const { count } = await sql
    .selectFrom('memories')
    .select((eb) => eb.fn.count<number>('value').as('count'))
    .where((eb) => eb.and({ owner, kind }))
    .executeTakeFirstOrThrow()
  if (count + adding > max)
    throw new BursarError('TOO_MANY', `Bursar keeps at most ${max} of "${kind}". Forget some.`, 409)
  return max - count - adding
}

/** The room that each transaction is known to have left for each kind, so that it counts once and not for each write. */
const roomLeft = new WeakMap<Tx, Record<string, number>>()

async function takeRoom(tx: Tx, kind: string): Promise<void> {
  const room = roomLeft.get(tx) ?? {}
  roomLeft.set(tx, room)
  room[kind] = room[kind] ? room[kind] - 1 : await assertRoom(tx, kind, 1)
}

export type WriteOptions = { source: Source; signed: boolean }

/** Stores a change and keeps the value before it. It checks no signature, so only `apply` and effects may call it. */
export async function write(tx: Tx, change: Change, { source, signed }: WriteOptions): Promise<void> {
  const { kind, subject, value } = change
  const old = await row(tx, kind, subject)
  const same = JSON.stringify(value) === JSON.stringify(old?.value ?? null)
  if (same && (value === null || signed === (old?.signed === 1))) return
  if (!old?.value) await takeRoom(tx, kind)
  else await tx.sql.insertInto('earlierMemories').values(old).execute()

  const text = Kinds.describe(change)
  const version = await tx.record({
    type: value ? 'memory.set' : 'memory.forgotten',
    subject: `${kind}:${subject}`,
    summary: text,
    data: { ...change, signed, source },
  })
  const address = addressOf(change)
  const fields = { value, text, address, version, signed: signed ? 1 : 0, source } as const
  await tx.sql
    .insertInto('memories')
    .values({ owner: tx.owner, kind, subject, ...fields, updatedAt: tx.now })
    .onConflict((conflict) =>
      conflict.columns(['owner', 'kind', 'subject']).doUpdateSet({ ...fields, updatedAt: tx.now }),
    )
    .execute()
  if (address && kind !== 'block') await Payees.know(tx, address)
}
