import { agentActor } from '../../../../../shared/actor.ts'
import type { Agent } from '../../../../../shared/api/agents.ts'
import * as Kinds from '../../../../../shared/kinds/index.ts'
import * as Agents from '../../../agents/agents.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { define, type Turn } from '../../definition.ts'
import { brief } from '../rules/periods.ts'
import { noException } from '../rules/slots.ts'
import { apply } from './apply.ts'
import { amount, monthly, most, per } from './terms.ts'
import { agent, type Chosen, chosen, connected, connects, EVERY, names, ofThatAgent, SEVERAL } from './which.ts'

/** A payment that was signed before its agent was stopped can still be mined. */
async function stillUnderWay({ at }: Turn, agents: Agent[]): Promise<string> {
  const signed = await at.sql
    .selectFrom('actions')
    .select('id')
    .where((eb) => eb.and({ owner: at.owner, status: 'submitted' }))
    .where(
      'actor',
      'in',
      agents.map(({ id }) => agentActor(id)),
    )
    .executeTakeFirst()
  return signed ? ' A payment that was already signed may still be paid: see Activity.' : ''
}

export const stopAgent = define({
  name: 'stopAgent',
  kind: 'change',
  help: { group: 'Agents', label: 'Stop an agent', say: 'revoke Claude' },
  examples: examples.stopAgent,
  shownBy: 'listAgents',
  slots: { noException, agent },
  sequels: ofThatAgent('(revoke|disconnect|kill|block) (it|its (key|token|access)) [for now]|cut it off'),
  patterns: [
    `(stop|revoke|disconnect|kill|cut off|shut down) ${SEVERAL} ['s (key|token|access)|from paying]`,
    '(unsure: stop paying) {agent}',
    `(block|ban|remove|delete) ((agent: ${EVERY})|(my|the) (agent: agent|bot)|[my|the] agent {agent})`,
  ],
  removes: connects,
  resolve: chosen,
  describe: async (turn, { ids }) => ({ summary: `Revoke ${names(await connected(turn, ids))}?` }),
  async act(turn, { ids }) {
    const agents = (await Agents.list(turn.at)).filter(({ id }) => ids.includes(id))
    const done = `I revoked ${names(agents)}, which can order no more payments.${await stillUnderWay(turn, agents)}`
    return apply(
      turn,
      ids.map((id) => Kinds.change('agent', id, null)),
      { done },
    )
  },
})

const NO_TIMER = 'A pause has no end date, so it won’t lift by itself: tell me to resume the agent then, and sign.'

export const pauseAgent = define({
  name: 'pauseAgent',
  kind: 'change',
  help: { group: 'Agents', label: 'Pause an agent', say: 'pause Claude' },
  examples: examples.pauseAgent,
  shownBy: 'listAgents',
  slots: { noException, agent, brief },
  sequels: [
    ...ofThatAgent('(pause|suspend|halt) it [for now]|(turn|switch) it off [for now]'),
    { after: ['pauseAgent'], pattern: '[just|only] (until|till|til) {phrase}', carry: ({ agent }) => ({ agent }) },
  ],
  redrafts: ({ agent, brief }, other, before) =>
    other.name === 'pauseAgent' && brief && agent === before.agent ? { brief } : undefined,
  patterns: [`(pause|suspend|freeze) ${SEVERAL} [for now]`, `put ${SEVERAL} on hold`],
  resolve: (said, scene) => ({ ...chosen(said, scene), remark: said.brief && NO_TIMER }),
  describe: async (turn, { ids }) => ({ summary: `Pause ${names(await connected(turn, ids))}?` }),
  async act(turn, { ids }) {
    const agents = await connected(turn, ids)
    const done = `I paused ${names(agents)}, and deny ${agents[1] ? 'their' : 'its'} payments until you say “resume ${agents[1] ? 'all agents' : names(agents)}”.`
    const changes = agents.map(({ id }) => Kinds.change('agentPause', id, {}))
    return apply(turn, changes, { done: done + (await stillUnderWay(turn, agents)) })
  },
})

async function paused(turn: Turn, ids: string[]): Promise<Agent[]> {
  const agents = await connected(turn, ids)
  if (agents.some(({ paused }) => paused)) return agents.filter(({ paused }) => paused)
  throw new Question(agents[1] ? 'No agent is paused.' : `${names(agents)} isn’t paused.`)
}

export const resumeAgent = define({
  name: 'resumeAgent',
  kind: 'change',
  help: { group: 'Agents', label: 'Resume an agent', say: 'resume Claude' },
  examples: examples.resumeAgent,
  shownBy: 'listAgents',
  slots: { noException, agent, amount, most, monthly, per, pointed: Slot.flag('it|them|everything|things|payments') },
  sequels: [
    ...ofThatAgent('(resume|unpause|reactivate) it|turn it back on'),
    { after: ['pauseAgent'], pattern: 'resume|unpause', carry: ({ agent }) => ({ agent }) },
  ],
  patterns: [
    `(resume|unpause|unfreeze|reactivate) ${SEVERAL}`,
    `let ${SEVERAL} (pay|spend) again`,
    `unblock ${SEVERAL}`,
  ],
  resolve({ agent, pointed, ...terms }, scene): Chosen | HandOver {
    // Straight after a freeze, "turn it back on" names no agent and means none.
    if (pointed && /^(?:freeze|reportFraud)$/.test(scene.change?.intent ?? '')) return new HandOver('unfreeze', {})
    const isLimited = terms.amount && terms.per && terms.per !== 'other'
    return isLimited ? new HandOver('limitAgent', { agent, ...terms, resumes: true }) : chosen({ agent }, scene)
  },
  describe: async (turn, { ids }) => ({ summary: `Resume ${names(await paused(turn, ids))}?` }),
  async act(turn, { ids }) {
    const agents = await paused(turn, ids)
    const changes = agents.map(({ id }) => Kinds.change('agentPause', id, null))
    return apply(turn, changes, { done: `I resumed ${names(agents)}.`, proposed: `resume ${names(agents)}.` })
  },
})
