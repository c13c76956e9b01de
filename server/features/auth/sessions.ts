import { createHash, randomBytes } from 'node:crypto'
import { agentId } from '../../../shared/actor.ts'
import { BursarError } from '../../../shared/errors.ts'
import type { Actor } from '../../actions/order.ts'
import type { Core } from '../../core.ts'
import { type Scope, scope, type Tx } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'

/** An authenticated actor. `session` is the token's hash, which is all that is stored of it. */
export type Caller = Actor & { session: string }

function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('hex')
}

function unknownToken(): BursarError {
  return new BursarError('UNAUTHORIZED', 'This token is unknown, expired or revoked. Sign in again.', 401)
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
  if (!session) throw unknownToken()
  const caller = { owner: session.owner, id: session.actor, session: session.hash }
  const id = agentId(session.actor)
  if (id === undefined) return caller
  const agent = await Memories.get(scope(core, session.owner), 'agent', id)
  if (!agent || agent.expiresAt <= now)
    throw new BursarError('UNAUTHORIZED', 'This agent was revoked or has expired.', 401)
  return { ...caller, name: agent.name }
}

/** Refuses a request whose session was ended after it was admitted, such as while its body was still arriving. */
export async function assertSignedIn({ sql }: Tx, { session }: Caller): Promise<void> {
  if (!(await sql.selectFrom('sessions').select('hash').where('hash', '=', session).executeTakeFirst()))
    throw unknownToken()
}

/** The owner's actors that have at least one token. */
export async function actorsWithTokens({ sql, owner }: Scope): Promise<Set<string>> {
  const rows = await sql.selectFrom('sessions').select('actor').distinct().where('owner', '=', owner).execute()
  return new Set(rows.map(({ actor }) => actor))
}

/** Ends every token of the owner or of one connected agent. */
export async function endTokens({ sql, owner }: Tx, actor: string): Promise<void> {
  await sql
    .deleteFrom('sessions')
    .where((eb) => eb.and({ owner, actor }))
    .execute()
}

/** Deletes expired sessions and nonces. */
export async function sweep({ db, clock }: Core): Promise<void> {
  for (const table of ['sessions', 'nonces'] as const)
    await db.sql.deleteFrom(table).where('expiresAt', '<=', clock.now()).execute()
}
