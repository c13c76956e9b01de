import type { Agent } from '../../../../../shared/api/agents.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { snapshotOf } from '../../../../actions/snapshot.ts'
import * as Memories from '../../../../memory/memories.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { define } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { day } from '../../words.ts'
import { SHOW } from '../phrases.ts'
import { limits } from './terms.ts'
import { connected, ofThatAgent } from './which.ts'

const CHANGES = ['connectAgent', 'limitAgent', 'pauseAgent', 'resumeAgent', 'stopAgent']
const STANDINGS: Partial<Record<Agent['status'], string>> = { expired: 'expired', disconnected: 'needs a new token' }

export const listAgents = define({
  name: 'listAgents',
  kind: 'recall',
  help: { group: 'Agents', label: 'See my agents', say: 'list my agents' },
  examples: examples.listAgents,
  slots: {
    agent: Slot.agent(),
    /** Set when the owner asked to connect an agent that already is. */
    already: Slot.flag(),
  },
  sequels: ofThatAgent(
    'is it [still] (connected|paused|active|running)|(how much|what) (can|may) it [still] spend [[right] now|today]|what is the most it can (spend|pay|do) [at once|a day|in one go]|(what (is|are)|show [me]|print|list) its [full] (limit|limits|cap|settings|config)',
  ),
  patterns: [
    `[${SHOW}] [all] [my|the] [connected] (agents|bots)|(what|which) (agents|bots) (are connected|do i have)`,
    "is {agent} (connected|paused|frozen|active)|what (is|are) {agent} 's (limit|limits|budget|allowance)",
  ],
  changedBy: ({ agent }, { subjects }) => new HandOver('limitAgent', { agent: agent ?? subjects?.agent ?? 'agent' }),
  async answer(turn, { agent, already }) {
    const all = await connected(turn)
    const asked = all.filter(({ name }) => agent && Name.key(name).includes(Name.key(agent)))
    const lines = (asked[0] ? asked : all).map((one) => {
      const standing = STANDINGS[one.status] ?? (one.paused ? 'paused' : `until ${day(one.expiresAt, turn.timeZone)}`)
      const month = one.spentInMonth ? `, and ${Money.usdc(one.spentInMonth)} in the last 30 days` : ''
      const sellers = one.anySeller ? ` It may buy from any seller, up to ${Money.usdc(one.anySeller)} a purchase.` : ''
      return `• ${one.name} (${standing}): up to ${limits(one)}. It spent ${Money.usdc(one.spent)} of that in the last 24 hours${month}.${sellers}`
    })
    const drafts = await Drafts.stillDrafts(turn.at, CHANGES)
    if (!lines[0]) return { reply: ['No agent is connected.', ...drafts].join('\n'), suggestions: ['Connect an agent'] }
    const frozen = (await Memories.get(turn.at, 'freeze')) ?? (await snapshotOf(turn.at))?.paused
    const lead = [
      ...(frozen ? ['Payments are frozen, so no agent can spend anything until you unfreeze.'] : []),
      ...(already ? ['You have already connected that agent:'] : []),
    ]
    return { reply: [...lead, ...lines, ...drafts].join('\n'), prompts: ['open:agents'] }
  },
})
