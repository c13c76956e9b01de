import { createHash, randomBytes } from 'node:crypto'
import { agentId } from '../../../shared/actor.ts'
import { BursarError } from '../../../shared/errors.ts'
import type { Actor } from '../../actions/order.ts'
import type { Core } from '../../core.ts'
import { scope, type Tx } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'

/** An actor that showed a token. `session` is the token's hash, which is all that is stored of it. */
export type Caller = Actor & { session: string }

function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('hex')
}

/** Makes a bearer token for the owner or a connected agent. */
export async function issue({ sql, owner }: Tx, actor: string, expiresAt: number): Promise<string> {
  const token = `bursar_${randomBytes(32).toString('base64url')}`
  await sql
    .insertInto('sessions')
    .values({ hash: hashOf(token), owner, actor, expiresAt })
    .execute()
  return token
}

export async function authenticate(core: Core, token: string): Promise<Caller> {
  const now = core.clock.now()
  const session = await core.db.sql
    .selectFrom('sessions')
    .selectAll()
    .where('hash', '=', hashOf(token))
    .where('expiresAt', '>', now)
    .executeTakeFirst()
  if (!session) throw new BursarError('UNAUTHORIZED', 'This token is unknown, expired or revoked. Sign in again.', 401)
  const caller = { owner: session.owner, id: session.actor, session: session.hash }
  const id = agentId(session.actor)
  if (id === undefined) return caller
  const agent = await Memories.get(scope(core, session.owner), 'agent', id)
  if (!agent || agent.expiresAt <= now)
    throw new BursarError('UNAUTHORIZED', 'This agent was revoked or has expired.', 401)
  return { ...caller, name: agent.name }
}

/** Ends this session or, with `everywhere`, all of the owner's own. Connected agents go on. */
export async function end({ db }: Core, { owner, session }: Caller, { everywhere = false }): Promise<void> {
  const own = db.sql.deleteFrom('sessions').where((eb) => eb.and({ owner, actor: 'owner' }))
  await (everywhere ? own : own.where('hash', '=', session)).execute()
  db.publish(owner)
}

/** Deletes expired sessions and nonces. */
export async function sweep({ db, clock }: Core): Promise<void> {
  for (const table of ['sessions', 'nonces'] as const)
    await db.sql.deleteFrom(table).where('expiresAt', '<=', clock.now()).execute()
}
