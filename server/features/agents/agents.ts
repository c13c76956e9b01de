import { createHash } from 'node:crypto'
import type { Address } from 'viem'
import { agentActor, agentId } from '../../../shared/actor.ts'
import type { Agent, AgentRequest, Budget } from '../../../shared/api/agents.ts'
import type { Proposal } from '../../../shared/api/changes.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import * as Name from '../../../shared/reading/name.ts'
import { DAY } from '../../../shared/time.ts'
import { agentAllowance } from '../../actions/allowance.ts'
import { fundsOf } from '../../actions/funds.ts'
import type { Actor } from '../../actions/order.ts'
import type { Feature } from '../../context.ts'
import type { Core } from '../../core.ts'
import type { MemoryRow } from '../../db/tables/core.ts'
import { type Scope, transact } from '../../journal/journal.ts'
import { change, changeIn } from '../../memory/change.ts'
import * as Memories from '../../memory/memories.ts'
import { issue } from '../auth/sessions.ts'

const USUAL_LIFE = 90 * DAY

/**
 * An agent that is connected again under its name keeps its id, even if the database was lost, so that an order which
 * it then retries is the same order. Only an active agent of that name makes it another.
 */
async function idFor(at: Scope, name: string): Promise<string> {
  const agents = await list(at)
  const ended = agents.find((one) => one.status !== 'active' && Name.key(one.name) === Name.key(name))
  if (ended) return ended.id
  const taken = new Set(agents.map(({ id }) => id))
  let id = Name.key(name)
  do id = createHash('sha256').update(id).digest('hex').slice(0, 16)
  while (taken.has(id))
  return id
}

/** Proposes to connect an agent. Accepting gives its token. */
export async function connect(core: Core, owner: Address, request: AgentRequest): Promise<Proposal> {
  const { expiresAt = core.clock.now() + USUAL_LIFE } = request
  if (expiresAt <= core.clock.now()) throw new BursarError('INVALID_REQUEST', 'expiresAt: That time has passed.')
  return transact(core, owner, async (tx) => {
    const id = await idFor(tx, request.name)
    // What is left of an expired or disconnected one ends first, since only a new agent is given a token.
    if (await Memories.get(tx, 'agent', id))
      await changeIn(core, tx, [Kinds.change('agent', id, null)], { via: 'form' })
    const agent = Kinds.change('agent', id, { ...request, expiresAt })
    return (await changeIn(core, tx, [agent], { via: 'form' })).proposals[0] as Proposal
  })
}

/** Every agent that the owner has connected, the latest change first. A revoked one shows its last terms. */
export async function list(at: Scope): Promise<Agent[]> {
  const { sql, owner, now } = at
  const values = (table: 'memories' | 'earlierMemories'): Promise<Pick<MemoryRow, 'subject' | 'value'>[]> =>
    sql
      .selectFrom(table)
      .select(['subject', 'value'])
      .where((eb) => eb.and({ owner, kind: 'agent' }))
      .orderBy('version', 'desc')
      .execute()
  const earlier = new Map((await values('earlierMemories')).reverse().map(({ subject, value }) => [subject, value]))
  const tokens = await sql.selectFrom('sessions').select('actor').distinct().where('owner', '=', owner).execute()
  const { spent } = await fundsOf(at)

  const agents: Agent[] = []
  for (const { subject: id, value } of await values('memories')) {
    const terms = (value ?? earlier.get(id)) as Kinds.Value<'agent'> | undefined
    if (!terms) continue
    const connected = tokens.some(({ actor }) => actor === agentActor(id))
    const status = !value ? 'revoked' : terms.expiresAt <= now ? 'expired' : connected ? 'active' : 'disconnected'
    agents.push({ id, ...terms, status, spent: Money.format((await spent(agentActor(id), DAY)).amount) })
  }
  return agents
}

export async function revoke(core: Core, at: Scope, id: string): Promise<Agent> {
  await change(core, at.owner, [Kinds.change('agent', id, null)], { via: 'form' })
  const agent = (await list(at)).find((one) => one.id === id)
  if (!agent) throw new BursarError('NOT_FOUND', 'There is no such agent.', 404)
  return agent
}

export async function budgetOf(core: Core, at: Scope, actor: Actor): Promise<Budget> {
  const terms = await Memories.get(at, 'agent', agentId(actor.id))
  if (!terms) throw new BursarError('NOT_AN_AGENT', "This is for a connected agent. The owner's is /v1/overview.", 403)
  const { amount: spent } = await (await fundsOf(at)).spent(actor.id, DAY)
  const { maySpend, frozen } = await agentAllowance(core, at, actor)
  const left = Money.left(Money.from(terms.perDay), spent)
  const figures = { spent: Money.format(spent), left: Money.format(left) }
  return { ...terms, ...figures, maySpend, frozen }
}

export const agents: Feature = () => ({
  effects: {
    async agent(_, tx, { subject, old, value }) {
      const actor = agentActor(subject)
      // The token itself never expires, so that the agent's expiry can be moved.
      if (value) return old ? {} : { token: await issue(tx, actor, Number.MAX_SAFE_INTEGER) }
      await tx.sql
        .deleteFrom('sessions')
        .where((eb) => eb.and({ owner: tx.owner, actor }))
        .execute()
      return {}
    },
  },
})
