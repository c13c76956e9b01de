import { createHash } from 'node:crypto'
import type { Change } from '../../../shared/api/changes.ts'
import type { Draft } from '../../../shared/api/chat.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { MINUTE } from '../../../shared/time.ts'
import type { ChatTables, DraftContent } from '../../db/tables/chat.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import type { Drafted } from '../intent/context.ts'
import { stems } from '../intent/remembered.ts'

const OPEN_FOR = 30 * MINUTE
const MAX_QUOTED = 3

export const STILL_A_DRAFT = 'This is still a draft, and counts only once you tap Confirm on its card:'

export const ID = /^draft_[\da-f]{32}$/

/** Its id comes from the message's `key`, so a message that is read again after a restore drafts the same order. */
export async function make(tx: Tx, key: string, content: DraftContent): Promise<Draft> {
  const id = `draft_${createHash('sha256').update(key).digest('hex').slice(0, 32)}`
  await tx.sql
    .insertInto('drafts')
    .values({ owner: tx.owner, id, content, digest: '', status: 'open', createdAt: tx.now })
    .execute()
  return present({ id, content, createdAt: tx.now })
}

export function present({ id, content, createdAt }: Pick<ChatTables['drafts'], 'id' | 'content' | 'createdAt'>): Draft {
  return { id, ...content.card, expiresAt: createdAt + OPEN_FOR }
}

export async function get({ sql, owner }: Scope, id: string): Promise<ChatTables['drafts']> {
  const row = await sql
    .selectFrom('drafts')
    .selectAll()
    .where((eb) => eb.and({ owner, id }))
    .executeTakeFirst()
  if (!row) throw new BursarError('NOT_FOUND', 'There is no such draft.', 404)
  return row
}

/** The drafts that can still be confirmed, oldest first. */
export function open({ sql, owner, now }: Scope): Promise<ChatTables['drafts'][]> {
  return sql
    .selectFrom('drafts')
    .selectAll()
    .where((eb) => eb.and({ owner, status: 'open' }))
    .where('createdAt', '>', now - OPEN_FOR)
    .orderBy('createdAt')
    .execute()
}

/** What the open drafts would remember of these kinds, oldest first, unless that memory has changed since. */
export async function remembering(at: Scope, kinds: readonly string[]): Promise<Drafted[]> {
  const drafted: Drafted[] = []
  for (const { id, content, createdAt } of await open(at)) {
    const { changes = [] } = (content.intent.args ?? {}) as { changes?: Change[] }
    for (const { kind, subject, value } of changes) {
      if (!value || !kinds.includes(kind)) continue
      const key = Kinds.parse({ kind, subject, value }).subject
      const stored = await Memories.row(at, kind, key)
      if (!stored || stored.updatedAt < createdAt) drafted.push({ id, kind, subject: key, value })
    }
  }
  return drafted
}

/** A line for each of the latest open drafts of these intents that holds all of some words. */
export async function stillDrafts(at: Scope, intents: readonly string[], about = ''): Promise<string[]> {
  const rows = await open(at)
  const summaries = rows
    .flatMap(({ content }) => (intents.includes(String(content.intent.intent)) ? content.card.summary : []))
    .filter((summary) => stems(about).every((word) => stems(summary).includes(word)))
  return [...new Set(summaries)].slice(-MAX_QUOTED).map((summary) => `${STILL_A_DRAFT} “${summary}”`)
}

/** Those of these drafts that were confirmed or dropped. */
export async function closedAmong({ sql, owner }: Scope, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return []
  const rows = await sql
    .selectFrom('drafts')
    .select('id')
    .where('owner', '=', owner)
    .where('id', 'in', ids)
    .where('status', '!=', 'open')
    .execute()
  return rows.map(({ id }) => id)
}

async function mark({ sql, owner }: Tx, id: string, status: 'confirmed' | 'withdrawn'): Promise<void> {
  await sql
    .updateTable('drafts')
    .set({ status })
    .where((eb) => eb.and({ owner, id }))
    .execute()
}

/** Marks a draft as confirmed, unless it is dead. Confirming it again is a retry. */
export async function claim(tx: Tx, id: string): Promise<DraftContent> {
  const { status, createdAt, content } = await get(tx, id)
  if (status === 'withdrawn')
    throw new BursarError('DRAFT_CLOSED', 'That draft was corrected or dropped, so nothing was done.', 409)
  if (status === 'open' && createdAt + OPEN_FOR <= tx.now)
    throw new BursarError('DRAFT_EXPIRED', 'That draft has expired, so nothing was done. Say it again.', 409)
  await mark(tx, id, 'confirmed')
  return content
}

/** Ends a draft. False if it was confirmed first. */
export async function withdraw(tx: Tx, id: string): Promise<boolean> {
  if ((await get(tx, id)).status === 'confirmed') return false
  await mark(tx, id, 'withdrawn')
  return true
}
