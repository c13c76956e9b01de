import { agentActor, agentId } from '../../../shared/actor.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Name from '../../../shared/reading/name.ts'
import { DAY, PERIODS } from '../../../shared/time.ts'
import * as Spending from '../../actions/spending.ts'
import type { Feature } from '../../context.ts'
import type { Effects } from '../../core.ts'
import type { Tx } from '../../journal/journal.ts'
import { identities } from '../../memory/agent-identity.ts'
import { apply } from '../../memory/apply.ts'
import * as Memories from '../../memory/memories.ts'
import * as Proposals from '../../memory/proposals.ts'
import * as SearchIndex from '../../memory/search-index.ts'
import { actorsWithTokens, endTokens, issue } from '../auth/sessions.ts'

/** The token itself never expires, so that renewing the agent keeps it working. */
function issueToken(tx: Tx, id: string): Promise<string> {
  return issue(tx, agentActor(id), Number.MAX_SAFE_INTEGER)
}

/** Whether an agent that has just been connected was never connected before, as far as this database knows. */
async function isNew({ sql, owner }: Tx, id: string): Promise<boolean> {
  const earlier = sql
    .selectFrom('earlierMemories')
    .select('subject as id')
    .where((eb) => eb.and({ owner, kind: 'agent', subject: id }))
  const wiped = sql
    .selectFrom('wipedAgents')
    .select('id')
    .where((eb) => eb.and({ owner, id }))
  return !(await earlier.unionAll(wiped).executeTakeFirst())
}

/**
 * A name that seems new may belong to an agent that was renamed after the restored backup was made, or whose name
 * release 1's wipe deleted. So that its budgets do not start afresh, it takes on what such agents spent.
 */
async function inheritSpending(tx: Tx, id: string): Promise<void> {
  const accountedFor = await actorsWithTokens(tx)
  for (const one of await identities(tx)) if (one.ended || one.id === id) accountedFor.add(agentActor(one.id))
  const spent = Spending.reader(tx)
  // The last day is taken apart from the rest of the month, so that older spending is not in the daily budget.
  const periods = [
    { since: tx.now - PERIODS.month, until: tx.now - DAY },
    { since: tx.now - DAY, until: Number.MAX_SAFE_INTEGER },
  ]
  for (const { since, until } of periods) {
    const totals = await tx.sql
      .selectFrom('spending')
      .select(['scope', (eb) => eb.fn.max('at').as('at')])
      .where('owner', '=', tx.owner)
      .where('at', '>', since)
      .where('at', '<=', until)
      .groupBy('scope')
      .execute()
    for (const { scope, at } of totals) {
      if (agentId(scope) === undefined || accountedFor.has(scope)) continue
      const [all, later] = [await spent(scope, since), await spent(scope, until)]
      await Spending.add(tx, agentActor(id), at, { amount: all.amount - later.amount, count: all.count - later.count })
    }
  }
}

/** Ends the open proposals that would give this name to a second agent. An import may hold two that share one. */
async function reserveName(tx: Tx, id: string, name: string): Promise<void> {
  for (const proposal of await Proposals.open(tx)) {
    const clashes = proposal.changes.some(
      ({ kind, subject, value }) => kind === 'agent' && subject !== id && Name.key(`${value?.name}`) === Name.key(name),
    )
    if (clashes && proposal.source.via !== 'import') await Proposals.close(tx, proposal, 'expired')
  }
}

const effects: Effects = {
  async agent(core, tx, { subject: id, old, value }) {
    if (!value) {
      await endTokens(tx, agentActor(id))
      // Only a signature connects it again, so no verdict becomes milder by this.
      await apply(core, tx, Kinds.change('agentPause', id, null), { source: { via: 'form' }, signed: false })
      return {}
    }
    if (value.name !== old?.name) await reserveName(tx, id, `${value.name}`)
    if (old) return {}
    if (await isNew(tx, id)) await inheritSpending(tx, id)
    return { token: await issueToken(tx, id) }
  },

  async agentToken(_, tx, { kind, subject: id, value }) {
    if (!value) return {}
    if ((await Memories.get(tx, 'agent', id))?.name !== value.name)
      throw new BursarError('PROPOSAL_EXPIRED', 'This agent has been renamed or revoked. Ask again.', 409)
    // The journal keeps the event. As a memory it would be listed, exported and proposed again by an import.
    await SearchIndex.remove(tx, kind, id)
    await tx.sql
      .deleteFrom('memories')
      .where((eb) => eb.and({ owner: tx.owner, kind, subject: id }))
      .execute()
    if (value.replace) await endTokens(tx, agentActor(id))
    return { token: await issueToken(tx, id) }
  },

  async wipe(_, tx, { value }) {
    if (!value) return
    const { sql, owner } = tx
    const known = await identities(tx)
    await sql.deleteFrom('wipedAgents').where('owner', '=', owner).execute()
    for (const [rank, { id, nameHash }] of known.entries()) {
      const orders = sql.selectFrom('actions').select('id')
      const ordered = await orders
        .where((eb) => eb.and({ owner, actor: agentActor(id) }))
        .limit(1)
        .executeTakeFirst()
      if (ordered) await sql.insertInto('wipedAgents').values({ owner, id, nameHash, rank }).execute()
    }
  },
}

export const agents: Feature = () => ({ effects })
