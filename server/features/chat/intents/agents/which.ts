import type { Agent } from '../../../../../shared/api/agents.ts'
import { list } from '../../../../../shared/words.ts'
import * as Agents from '../../../agents/agents.ts'
import type { Scene } from '../../../intent/context.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import type { Intent, Sequel } from '../../../intent/intent.ts'
import { fitting, stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import type { Outcome, Turn } from '../../definition.ts'

export const EVERY = '((all [of] [my|the]|my|the) (agents|bots)|(every|any) (agent|bot))'
export const WHICH = `([my|the] [agent] {agent}|(my|the) (agent: agent|bot))`
export const SEVERAL = `(${WHICH}|(agent: ${EVERY}))`

const VERBS = '(pause|suspend|resume|unpause|revoke|disconnect|kill|lower|raise|bump|cap|limit|give)'

export const UNNAMED = /^(?:agent|bot|ai)$|\b(?:agents|bots|(?:every|any) (?:agent|bot))$/i

export function isSame(one: unknown, other: unknown): boolean {
  return stems(String(one)).every((word) => stems(String(other)).includes(word))
}

/** Whether a name is that of the agent that the owner has asked to connect, and has not signed for. */
function isDrafted({ change }: Scene, name: string): boolean {
  return change?.intent === 'connectAgent' && change.stage !== 'done' && isSame(name, change.frames[0]?.slots.name)
}

/** Taking back an agent that is only a draft drops the draft. */
export function connects({ name }: Intent): boolean {
  return name === 'connectAgent'
}

/** The connected agents that some words mean: by a name, "all agents", or "my agent" while there is only one. */
function meant(scene: Scene, words: string): { id: string; name: string }[] {
  const every = /\b(?:agents|bots|(?:every|any) (?:agent|bot))$/i.test(words)
  const unnamed = UNNAMED.test(words)
  const found = unnamed ? scene.memories.filter(({ kind }) => kind === 'agent') : fitting(scene, ['agent'], words)
  const agents = found.map(({ subject, value }) => ({ id: subject, name: String(value.name) }))
  if (!agents[0] && isDrafted(scene, words))
    throw new Question(`“${words}” is not connected until you sign for it, so it can pay nothing yet.`)
  if (!agents[0]) throw new Question(unnamed ? 'No agent is connected.' : `No agent is called “${words}”.`)
  if (agents[1] && !every) throw new Question(`Which agent: ${agents.map(({ name }) => name).join(' or ')}?`)
  return agents
}

/** While the talk is of an agent that is not connected, or of a payment that waits, "it" is none of the connected agents. */
function assertNothingNearer({ line, scene }: Said): undefined {
  const { change, subjects } = scene
  if (scene.amended || !line.tokens.some(({ word }) => word === 'it' || word === 'that')) return
  const name = change?.intent === 'connectAgent' && change.frames[0]?.slots.name
  if (name && !fitting(scene, ['agent'], String(name))[0])
    throw new Question(`“${name}” is not connected, so it can pay nothing. If you mean another agent, give its name.`)
  if (/^(?:pay|schedule)$/.test(change?.intent ?? '') && change?.stage === 'waiting' && !subjects?.agent)
    throw new Question('If you mean the payment that waits, say “cancel that”. If you mean an agent, give its name.')
}

export const agent = Slot.required<string>(
  {
    ...Slot.agent(),
    find: [
      `(@: ${EVERY})`,
      '[my|the] {@:agent}',
      '[my|the] (@: agent|bot|ai)',
      `{start} [ok|now|and|please] ${VERBS} {@:noun}`,
    ],
    // A name that fits no agent, or several, is a fault of the slot, so that the answer can put it right.
    read: (said, name) =>
      said.has(name) && meant(said.scene, said.text(name)) ? said.text(name) : assertNothingNearer(said),
  },
  'Which agent? Give its name.',
)

/** A wording in which "it" is the agent that was last spoken of. */
export function ofThatAgent(pattern: string): Sequel[] {
  const after = [
    'history',
    'listAgents',
    'pauseAgent',
    'resumeAgent',
    'limitAgent',
    'stopAgent',
    'aboutAgentPayees',
  ] as const
  const led = `[honestly|you know what] [,] [just] (${pattern})`
  return [{ after, pattern: led, carry: ({ agent }) => (agent && agent !== '*' ? { agent } : undefined) }]
}

/** The agent that a limit which names none is for: the one that is being connected, or the "it" of the message. */
export function spokenOf(said: Said): string | undefined {
  const { last, subjects, amended } = said.scene
  if (amended) return undefined
  const points = said.line.tokens.some(({ word }) => /^its?$/.test(word))
  const name = last?.intent === 'connectAgent' ? last.frames[0]?.slots.name : points && subjects?.agent
  said.unsure ||= Boolean(name)
  return name ? String(name) : undefined
}

export type Chosen = { ids: string[] }

export function chosen({ agent }: { agent: string }, scene: Scene): Chosen {
  return { ids: meant(scene, agent).map(({ id }) => id) }
}

export async function connected({ at }: Turn, ids?: string[]): Promise<Agent[]> {
  const agents = (await Agents.list(at)).filter(({ id, status }) => status !== 'revoked' && (ids?.includes(id) ?? true))
  if (ids && !agents[0]) throw new Question('That agent is no longer connected.')
  return agents
}

export function names(agents: Agent[]): string {
  return list(agents.map(({ name }) => name))
}

/** The agent that the last change paused or resumed, which a bare "resume" or "is it paused?" is then about. */
export function lastPaused({ change }: Scene): unknown {
  return /^(?:pause|resume)Agent$/.test(change?.intent ?? '') ? change?.frames[0]?.slots.agent : undefined
}

/** Whoever asks about a freeze when there is none may mean an agent that is paused. */
export async function pausedInstead(turn: Turn): Promise<Outcome> {
  const paused = (await connected(turn)).filter((one) => one.paused)
  if (!paused[0]) return { reply: '' }
  return {
    reply: `${names(paused)} ${paused[1] ? 'are' : 'is'} paused.`,
    suggestions: paused.map(({ name }) => `Resume ${name}`),
  }
}
