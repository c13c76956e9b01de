import { createHash } from 'node:crypto'
import type { ChatReply, ChatRequest } from '../../../shared/api/chat.ts'
import type { ChatTables } from '../../db/tables/chat.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import * as Dialogue from '../intent/dialogue.ts'
import type { Reader } from '../intent/reader.ts'
import * as ReleaseOne from './release-1.ts'

type Row = ChatTables['conversations']

/** The same for equal JSON, whatever the order of its keys. */
export function digest(value: unknown): string {
  const sorted = (_: string, inner: unknown): unknown =>
    inner && typeof inner === 'object' && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner
  return createHash('sha256').update(JSON.stringify(value, sorted)).digest('hex')
}

function find({ sql, owner }: Scope, match: { session: string } | { digest: string }): Promise<Row | undefined> {
  return sql
    .selectFrom('conversations')
    .selectAll()
    .where((eb) => eb.and({ owner, ...match }))
    .executeTakeFirst()
}

/** A dialogue, and the hash by which `take` makes sure that no other message has gone on from it. */
export type Loaded = { dialogue: Dialogue.Dialogue; digest: string | undefined }

/**
 * The dialogue that a message goes on from: the session's or, if the client sent a `pending`, the one that it stands
 * for. A `pending` that is null starts afresh, though "yes" and "no" still reach the last reply's cards. One that is out of
 * date reaches no drafts, since its "yes" was not said of them.
 */
export async function load(at: Scope, session: string, sent: ChatRequest['pending'], reader: Reader): Promise<Loaded> {
  const own = await find(at, { session })
  const row = sent === undefined ? own : sent && (await find(at, { digest: digest(sent) }))
  const cards = own?.cards ?? Dialogue.EMPTY.cards
  const outdated = sent && !row
  if (!row?.pending)
    return { dialogue: { ...Dialogue.EMPTY, cards: outdated ? { ...cards, drafts: [] } : cards }, digest: undefined }
  const dialogue = 'stage' in row.pending ? ReleaseOne.dialogue(row.pending, row.cards, reader) : row.pending
  return { dialogue: { ...dialogue, cards }, digest: row.digest }
}

/** The session's last message and its reply. */
export async function lastExchange(at: Scope, session: string): Promise<Dialogue.Exchange | undefined> {
  const { pending } = (await find(at, { session })) ?? {}
  return pending && !('stage' in pending) ? pending.exchanges?.[0] : undefined
}

/** Uses a dialogue up. False if another message has gone on from it since it was loaded. */
export async function take({ sql, owner }: Tx, loaded: Loaded): Promise<boolean> {
  if (!loaded.digest) return false
  const { numUpdatedRows } = await sql
    .updateTable('conversations')
    .set({ pending: { at: 0 }, digest: '' })
    .where((eb) => eb.and({ owner, digest: loaded.digest }))
    .executeTakeFirst()
  return numUpdatedRows > 0n
}

/** What a client is given to name a dialogue by. Even one with no topic knows who "she" is, and what "that" came to. */
export function pendingFor(key: string): ChatReply['pending'] {
  return { turn: digest(key) }
}

export async function save(
  tx: Tx,
  session: string,
  dialogue: Dialogue.Dialogue,
  pending: ChatReply['pending'],
): Promise<void> {
  const { cards, ...topics } = dialogue
  const fields = {
    pending: { ...topics, turn: pending ? String(pending.turn) : undefined },
    cards,
    digest: pending ? digest(pending) : '',
    createdAt: tx.now,
  }
  await tx.sql
    .insertInto('conversations')
    .values({ owner: tx.owner, session, ...fields })
    .onConflict((conflict) => conflict.columns(['owner', 'session']).doUpdateSet(fields))
    .execute()
}

/**
 * Applies events to the session's dialogue, and gives the `pending` that names it. If a `pending` is passed, it does so
 * only while no later message has replaced that dialogue.
 */
export async function apply(
  tx: Tx,
  session: string,
  events: Dialogue.Event[],
  pending?: ChatReply['pending'],
): Promise<ChatReply['pending']> {
  const row = await find(tx, { session })
  if (!row || (pending !== undefined && row.digest !== (pending ? digest(pending) : ''))) return null
  const topics: Omit<Dialogue.Dialogue, 'cards'> = row.pending && !('stage' in row.pending) ? row.pending : { at: 0 }
  const { cards, ...next } = events.reduce(Dialogue.reduce, { ...topics, cards: row.cards })
  await tx.sql
    .updateTable('conversations')
    .set({ pending: { ...next, turn: topics.turn }, cards })
    .where((eb) => eb.and({ owner: tx.owner, session }))
    .execute()
  return topics.turn ? { turn: topics.turn } : null
}

/** Forgets the session's dialogue, and gives the drafts that it had open. */
export async function reset(tx: Tx, session: string): Promise<string[]> {
  const row = await find(tx, { session })
  await save(tx, session, Dialogue.EMPTY, null)
  const earlier = row?.pending && !('stage' in row.pending) ? row.pending.unfinished?.cards?.drafts : undefined
  return [...(row?.cards.drafts ?? []), ...(earlier ?? [])]
}
