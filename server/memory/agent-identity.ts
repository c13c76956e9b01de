import { createHash } from 'node:crypto'
import type { Change, Source } from '../../shared/api/changes.ts'
import { BursarError } from '../../shared/errors.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import * as Name from '../../shared/reading/name.ts'
import type { Scope } from '../journal/journal.ts'

type Terms = Kinds.Value<'agent'>

/** An agent that the server knows of. A revoked one has its last terms, and a wiped one has none. */
type Identity = { id: string; nameHash: string; terms?: Terms; ended: boolean }

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex')
}

function hashName(name: string): string {
  return sha256(Name.key(name))
}

/**
 * Every agent that the owner has had. Where several share a name, the name means the first of them: agents that
 * can still pay come first, then expired, revoked and wiped ones, and within each group the latest change.
 */
export async function identities({ sql, owner, now }: Scope): Promise<Identity[]> {
  const rowsOf = (table: 'memories' | 'earlierMemories'): Promise<Pick<Change, 'subject' | 'value'>[]> =>
    sql
      .selectFrom(table)
      .select(['subject', 'value'])
      .where((eb) => eb.and({ owner, kind: 'agent' }))
      .orderBy('version', 'desc')
      .execute()
  const lastTerms = new Map((await rowsOf('earlierMemories')).reverse().map(({ subject, value }) => [subject, value]))
  const remembered = (await rowsOf('memories')).flatMap(({ subject: id, value }) => {
    const terms = (value ?? lastTerms.get(id)) as Terms | undefined
    return terms ? { id, nameHash: hashName(terms.name), terms, ended: !value } : []
  })
  const rank = ({ ended, terms }: Required<Identity>): number => (ended ? 2 : terms.expiresAt <= now ? 1 : 0)
  remembered.sort((one, other) => rank(one) - rank(other))

  const ids = new Set(remembered.map(({ id }) => id))
  const wiped = await sql.selectFrom('wipedAgents').selectAll().where('owner', '=', owner).orderBy('rank').execute()
  return [...remembered, ...wiped.flatMap(({ id, nameHash }) => (ids.has(id) ? [] : { id, nameHash, ended: true }))]
}

/**
 * An id that no known agent has. It is derived from the name, so that a server which has lost its database gives
 * the same id again, and with it the same payment ids.
 */
export async function unusedId(at: Scope, name: string): Promise<string> {
  const taken = new Set((await identities(at)).map(({ id }) => id))
  let id = Name.key(name)
  do id = sha256(id).slice(0, 16)
  while (taken.has(id))
  return id
}

/** Where changes come from. For an import, `agentsInFile` has the name of every agent in the file, by its id. */
export type Origin = { source: Source; agentsInFile?: Map<string, string> | undefined }

/** Whether a file shows that one of its agents is not the known one: it holds that one too, or a namesake. */
function isAnotherAgent({ agentsInFile }: Origin, subject: string, named: Identity): boolean {
  return [...(agentsInFile ?? [])].some(
    ([id, name]) => id !== subject && (id === named.id || hashName(name) === named.nameHash),
  )
}

function resolve({ now }: Scope, known: Identity[], change: Change, origin: Origin): Change[] {
  if (change.kind !== 'agent' || !change.value) return [change]
  const terms = change.value as Terms
  const nameHash = hashName(terms.name)
  const named = known.find((one) => one.nameHash === nameHash)
  const own = known.find(({ id }) => id === change.subject)
  if (!named || own?.nameHash === nameHash) return [change]
  // An export from release 1 can hold two agents with one name.
  if (own && (named.ended || origin.source.via === 'import')) return [change]
  if (isAnotherAgent(origin, change.subject, named)) return [change]
  if (own) throw new BursarError('NAME_TAKEN', `Another agent is called "${terms.name}". Choose another name.`, 409)

  const connect = Kinds.change('agent', named.id, terms)
  if (named.ended) return [connect]
  // An expired agent's tokens would otherwise start to work again.
  const replace = (named.terms?.expiresAt ?? 0) <= now
  return [connect, Kinds.change('agentToken', named.id, { name: terms.name, replace })]
}

/**
 * Takes the changes of proposals that are about to be made. Connecting a known name under an unknown id becomes a
 * connection of that known agent, whichever route, screen, message or file it came from.
 */
export async function resolveAgents(at: Scope, groups: Change[][], origin: Origin): Promise<Change[][]> {
  if (!groups.flat().some(({ kind }) => kind === 'agent')) return groups
  const known = await identities(at)
  return groups.map((group) => group.flatMap((change) => resolve(at, known, change, origin)))
}
