import type { Address } from 'viem'
import { agentActor, agentId } from '../../../shared/actor.ts'
import type { Agent, AgentRequest, Agents, Budget } from '../../../shared/api/agents.ts'
import type { Change, Proposal } from '../../../shared/api/changes.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { DAY, PERIODS } from '../../../shared/time.ts'
import { agentAllowance } from '../../actions/allowance.ts'
import { type Funds, fundsOf } from '../../actions/funds.ts'
import type { Actor } from '../../actions/order.ts'
import { lostOrders } from '../../actions/retries.ts'
import type { Core } from '../../core.ts'
import { type Scope, transact } from '../../journal/journal.ts'
import { identities, unusedId } from '../../memory/agent-identity.ts'
import { change, changeIn } from '../../memory/change.ts'
import * as Memories from '../../memory/memories.ts'
import { actorsWithTokens } from '../auth/sessions.ts'

const DEFAULT_LIFETIME = 90 * DAY

/** The change that connects an agent by name. If the name is known, `change` turns it into one for that agent. */
export async function connectChange(at: Scope, request: AgentRequest): Promise<Change> {
  const { expiresAt = at.now + DEFAULT_LIFETIME } = request
  if (expiresAt <= at.now) throw new BursarError('INVALID_REQUEST', 'expiresAt: That time has passed.')
  return Kinds.change('agent', await unusedId(at, request.name), { ...request, expiresAt })
}

/** The change that renames or renews an agent, or changes its limits. Its identity and its tokens stay. */
export function termsChange(agent: Agent, patch: Partial<AgentRequest>): Change {
  const { name = agent.name, perPayment = agent.perPayment, perDay = agent.perDay } = patch
  const { perMonth = agent.perMonth, payees = agent.payees, anySeller = agent.anySeller } = patch
  const { expiresAt = agent.expiresAt } = patch
  const optional = { ...(perMonth && { perMonth }), ...(payees && { payees }), ...(anySeller && { anySeller }) }
  return Kinds.change('agent', agent.id, { name, perPayment, perDay, ...optional, expiresAt })
}

function propose(core: Core, owner: Address, changeFor: (at: Scope) => Promise<Change>): Promise<Proposal> {
  return transact(core, owner, async (tx) => {
    const { proposals } = await changeIn(core, tx, [await changeFor(tx)], { via: 'form' })
    return proposals[0] as Proposal
  })
}

/** Proposes to connect an agent. Accepting the proposal returns a token. */
export function connect(core: Core, owner: Address, request: AgentRequest): Promise<Proposal> {
  return propose(core, owner, (at) => connectChange(at, request))
}

/** What counts against each of an agent's budgets. */
async function spending(
  funds: Funds,
  actor: string,
  { perMonth }: Kinds.Value<'agent'>,
): Promise<Pick<Agent, 'spent' | 'spentInMonth'>> {
  const spentIn = async (span: number): Promise<string> => Money.format((await funds.spent(actor, span)).amount)
  return { spent: await spentIn(DAY), ...(perMonth && { spentInMonth: await spentIn(PERIODS.month) }) }
}

/** Every agent that the owner has connected since the last wipe. A revoked one shows its last terms. */
export async function list(at: Scope): Promise<Agent[]> {
  const connected = await actorsWithTokens(at)
  const paused = new Set((await Memories.list(at, ['agentPause'])).map(({ subject }) => subject))
  const funds = await fundsOf(at)

  const agents: Agent[] = []
  for (const { id, terms, ended } of await identities(at)) {
    if (!terms) continue
    const actor = agentActor(id)
    const live = connected.has(actor) ? 'active' : 'disconnected'
    const status = ended ? 'revoked' : terms.expiresAt <= at.now ? 'expired' : live
    agents.push({ id, ...terms, status, paused: paused.has(id), ...(await spending(funds, actor, terms)) })
  }
  return agents
}

/** The agents, and the payments of which one of them could be sending a retry that the server cannot recognise. */
export async function listWithLostOrders(at: Scope): Promise<Agents> {
  const lost = await lostOrders(at)
  const before = lost.reduce((latest, { createdAt }) => Math.max(latest, createdAt + 1), 0)
  return { items: await list(at), lostOrders: lost.length > 0 ? { count: lost.length, before } : undefined }
}

async function get(at: Scope, id: string): Promise<Agent> {
  const agent = (await list(at)).find((one) => one.id === id)
  if (!agent) throw new BursarError('NOT_FOUND', 'There is no such agent.', 404)
  return agent
}

async function getUnrevoked(at: Scope, id: string): Promise<Agent> {
  const agent = await get(at, id)
  if (agent.status !== 'revoked') return agent
  throw new BursarError('AGENT_ENDED', 'This agent was revoked. Connect it again under its name.', 409)
}

export async function revoke(core: Core, at: Scope, id: string): Promise<Agent> {
  await change(core, at.owner, [Kinds.change('agent', id, null)], { via: 'form' })
  return get(at, id)
}

export function pause(core: Core, owner: Address, id: string): Promise<Agent> {
  return transact(core, owner, async (tx) => {
    const agent = await getUnrevoked(tx, id)
    await changeIn(core, tx, [Kinds.change('agentPause', id, {})], { via: 'form' })
    return { ...agent, paused: true }
  })
}

export function resume(core: Core, owner: Address, id: string): Promise<Proposal> {
  return propose(core, owner, async (at) => {
    if (!(await getUnrevoked(at, id)).paused) throw new BursarError('NOT_PAUSED', 'This agent is not paused.', 409)
    return Kinds.change('agentPause', id, null)
  })
}

/** Proposes a new token in place of all the agent's tokens. They work until the proposal is accepted. */
export function replaceTokens(core: Core, owner: Address, id: string): Promise<Proposal> {
  return propose(core, owner, async (at) => {
    const { name } = await getUnrevoked(at, id)
    return Kinds.change('agentToken', id, { name, replace: true })
  })
}

export async function budgetOf(core: Core, at: Scope, actor: Actor): Promise<Budget> {
  const id = agentId(actor.id)
  const terms = await Memories.get(at, 'agent', id)
  if (!terms) throw new BursarError('NOT_AN_AGENT', "This is for a connected agent. The owner's is /v1/overview.", 403)
  const paused = (await Memories.get(at, 'agentPause', id)) !== undefined
  const spent = await spending(await fundsOf(at), actor.id, terms)
  const { maySpend, frozen } = await agentAllowance(core, at, actor)
  const leftOf = (budget: string, used = '0'): bigint => Money.left(Money.from(budget), Money.from(used))
  const today = leftOf(terms.perDay, spent.spent)
  const left = terms.perMonth ? Money.min(today, leftOf(terms.perMonth, spent.spentInMonth)) : today
  return {
    ...terms,
    ...spent,
    left: Money.format(left),
    maySpend,
    paused,
    frozen,
  }
}
