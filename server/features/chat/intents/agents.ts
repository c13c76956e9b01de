import { z } from 'zod'
import { agentActor } from '../../../../shared/actor.ts'
import type { Agent } from '../../../../shared/api/agents.ts'
import type { Change } from '../../../../shared/api/changes.ts'
import * as Kinds from '../../../../shared/kinds/index.ts'
import * as Money from '../../../../shared/money.ts'
import * as Name from '../../../../shared/reading/name.ts'
import { list } from '../../../../shared/words.ts'
import { changeIn } from '../../../memory/change.ts'
import * as Agents from '../../agents/agents.ts'
import type { Scene } from '../../intent/context.ts'
import { examples } from '../../intent/examples/index.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { HandOver, type Intent, type Sequel } from '../../intent/intent.ts'
import { fitting, stems } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { type Acting, define, type Outcome, type Turn } from '../definition.ts'
import { day } from '../words.ts'
import { SHOW } from './phrases.ts'
import { brief, STAYS } from './rules.ts'
import { adjustable, isAdjusted } from './sums.ts'

const NOUN = '(agent|bot|assistant|script)'
const EVERY = '((all [of] [my|the]|my|the) (agents|bots)|(every|any) (agent|bot))'
const WHICH = `([my|the] [agent] {agent}|(my|the) (agent: agent|bot))`
const SEVERAL = `(${WHICH}|(agent: ${EVERY}))`
const UP_TO = '[up to|at most|no more than|[a] (max|maximum) [of]|only]'
const A_DAY = '((a|per|each|every|/) (per: day)|(per: daily))'
const EACH = '((per|a|each|/) (payment|call|transaction|tx|txn|purchase|request)|at a time|at once|in one go|each)'
const PER = `(${A_DAY}|(per: monthly)|(per|a|each|/) (per: payment|call|transaction|tx|txn|purchase|request|hour|week|month)|at a (per: time))`
const A_MONTH = '((a|per|each|every|/) month|monthly)'
const ALSO = `[,] [and|with|but] ${UP_TO}`
const TERMS = `${UP_TO} ({amount} ${PER}|{amount} ${A_DAY} ${ALSO} {monthly:amount} ${A_MONTH}) [${ALSO} {most:amount} ${EACH} [max]]`

const VERBS = '(pause|suspend|resume|unpause|revoke|disconnect|kill|lower|raise|bump|cap|limit|give)'

const UNNAMED = /^(?:agent|bot)$|\b(?:agents|bots|(?:every|any) (?:agent|bot))$/i

function isSame(one: unknown, other: unknown): boolean {
  return stems(String(one)).every((word) => stems(String(other)).includes(word))
}

/** Whether a name is that of the agent that the owner has asked to connect, and has not signed for. */
function isDrafted({ change }: Scene, name: string): boolean {
  return change?.intent === 'connectAgent' && change.stage !== 'done' && isSame(name, change.frames[0]?.slots.name)
}

/** Taking back an agent that is only a draft drops the draft. */
function connects({ name }: Intent): boolean {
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

const agent = Slot.required<string>(
  {
    ...Slot.agent(),
    find: [
      `(@: ${EVERY})`,
      '[my|the] {@:agent}',
      '[my|the] (@: agent|bot)',
      `{start} [ok|now|and|please] ${VERBS} {@:noun}`,
    ],
    // A name that fits no agent, or several, is a fault of the slot, so that the answer can put it right.
    read: (said, name) => (said.has(name) && meant(said.scene, said.text(name)) ? said.text(name) : undefined),
  },
  'Which agent? Give its name.',
)

/** A wording in which "it" is the agent that was last spoken of. */
function ofThatAgent(pattern: string): Sequel[] {
  const after = ['history', 'listAgents', 'pauseAgent', 'resumeAgent', 'limitAgent', 'stopAgent'] as const
  return [{ after, pattern, carry: ({ agent }) => (agent && agent !== '*' ? { agent } : undefined) }]
}

type Chosen = { ids: string[] }

function chosen({ agent }: { agent: string }, scene: Scene): Chosen {
  return { ids: meant(scene, agent).map(({ id }) => id) }
}

async function connected({ at }: Turn, ids?: string[]): Promise<Agent[]> {
  const agents = (await Agents.list(at)).filter(({ id, status }) => status !== 'revoked' && (ids?.includes(id) ?? true))
  if (ids && !agents[0]) throw new Question('That agent is no longer connected.')
  return agents
}

function names(agents: Agent[]): string {
  return list(agents.map(({ name }) => name))
}

type Amounts = Pick<Agent, 'perPayment' | 'perDay' | 'perMonth'>

function limits({ perPayment, perDay, perMonth }: Amounts): string {
  const month = perMonth ? `${Money.usdc(perMonth)} a month, ` : ''
  return `${month}${Money.usdc(perDay)} a day, and ${Money.usdc(perPayment)} at a time`
}

/** Makes the changes. What is said depends on whether they took effect or wait for a signature. */
function apply(turn: Acting, changes: Change[], words: { done: string; proposed?: string }): Promise<Outcome> {
  return turn.once(async (tx) => {
    const { proposals } = await changeIn(turn.context, tx, changes, { via: 'chat', words: turn.text })
    if (!proposals[0]) return { reply: words.done }
    return { reply: `This needs your signature: ${words.proposed}`, proposals: proposals.map(({ id }) => id) }
  })
}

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
  slots: { agent },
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

export const pauseAgent = define({
  name: 'pauseAgent',
  kind: 'change',
  help: { group: 'Agents', label: 'Pause an agent', say: 'pause Claude' },
  examples: examples.pauseAgent,
  shownBy: 'listAgents',
  slots: { agent },
  sequels: ofThatAgent('(pause|suspend|halt) it [for now]'),
  patterns: [`(pause|suspend|freeze) ${SEVERAL} [for now]`, `put ${SEVERAL} on hold`],
  resolve: chosen,
  describe: async (turn, { ids }) => ({ summary: `Pause ${names(await connected(turn, ids))}?` }),
  async act(turn, { ids }) {
    const agents = await connected(turn, ids)
    const done = `I paused ${names(agents)}, and deny every payment until you say “resume ${agents[1] ? 'all agents' : names(agents)}”.`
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
  slots: { agent, pointed: Slot.flag('it|them|everything|things|payments') },
  sequels: [
    ...ofThatAgent('(resume|unpause|reactivate) it|turn it back on'),
    { after: ['pauseAgent'], pattern: 'resume|unpause', carry: ({ agent }) => ({ agent }) },
  ],
  patterns: [
    `(resume|unpause|unfreeze|reactivate) ${SEVERAL}`,
    `let ${SEVERAL} (pay|spend) again`,
    `unblock ${SEVERAL}`,
  ],
  // Straight after a freeze, "turn it back on" names no agent and means none.
  resolve: ({ agent, pointed }, scene): Chosen | HandOver =>
    pointed && /^(?:freeze|reportFraud)$/.test(scene.change?.intent ?? '')
      ? new HandOver('unfreeze', {})
      : chosen({ agent }, scene),
  describe: async (turn, { ids }) => ({ summary: `Resume ${names(await paused(turn, ids))}?` }),
  async act(turn, { ids }) {
    const agents = await paused(turn, ids)
    const changes = agents.map(({ id }) => Kinds.change('agentPause', id, null))
    return apply(turn, changes, { done: `I resumed ${names(agents)}.`, proposed: `resume ${names(agents)}.` })
  },
})

const amount = Slot.amount({
  find: [`{@:amount} ${A_DAY}`, `{@:amount} [a|per|each|every|/] (per: month|monthly)`, 'to {@:number}', '{@:number}'],
})
/** The limit for each payment, where a sentence gives one for the day or the month as well. */
const most = Slot.amount({ find: [`${UP_TO} {@:amount} ${EACH}`] })
/** The budget for a month, where a sentence gives one for the day as well. */
const monthly = Slot.amount({ find: [`{@:amount} ${A_MONTH}`] })
const per = Slot.choice({
  day: 'day|daily',
  payment: 'payment|call|transaction|tx|txn|purchase|request|time|without asking',
  month: 'month|monthly',
  other: 'hour|hourly|week|weekly|year',
})
const NO_SUCH_PERIOD = 'An agent’s budget is for a day or for a month (any 30 days), and no other period.'

type Spoken = Partial<Record<'amount' | 'per' | 'most' | 'monthly', string | undefined>> & {
  earlier?: Partial<Amounts> | undefined
}

const FIELDS: Record<string, keyof Amounts> = { day: 'perDay', month: 'perMonth', payment: 'perPayment' }

/** The limits that were said, over those that were said `earlier`. */
function amountsOf({ amount, per = '', most, monthly, earlier }: Spoken): Partial<Amounts> {
  const field = FIELDS[per]
  return {
    ...earlier,
    ...(most && { perPayment: most }),
    ...(monthly && { perMonth: monthly }),
    ...(field && amount && { [field]: amount }),
  }
}

type Limits = Chosen & { patch: Partial<Amounts>; remark?: string | undefined }

/** The agents with their new limits. A payment can be no larger than a day's limit, so that is lowered with it. */
async function limited(turn: Turn, { ids, patch }: Limits): Promise<Agent[]> {
  return (await connected(turn, ids)).map((one) => {
    const { perDay, perPayment } = { ...one, ...patch }
    if (patch.perPayment && Money.from(perPayment) > Money.from(perDay))
      throw new Question(
        `${Money.usdc(perPayment)} at a time is more than ${one.name}’s ${Money.usdc(perDay)} a day. Raise that first, or give a smaller amount.`,
      )
    const capped = Money.format(Money.min(Money.from(perPayment), Money.from(perDay)))
    return { ...one, ...patch, perPayment: patch.perPayment ?? capped }
  })
}

function allowances(agents: Agent[]): string {
  return agents.map((one) => `${one.name} may spend up to ${limits(one)}`).join('; ')
}

/** The limit that "double it" goes by: the day's, unless another is named. */
function limitInForce(said: Said): unknown {
  const { scene } = said
  const name = said.text('agent') || String(scene.amended?.agent ?? '')
  const [only, another] = fitting(scene, ['agent'], UNNAMED.test(name) ? '' : name)
  return another ? undefined : only?.value[FIELDS[per.read(said, 'per') ?? 'day'] ?? '']
}

export const limitAgent = define({
  name: 'limitAgent',
  kind: 'change',
  help: { group: 'Agents', label: 'Change an agent’s limits', say: 'limit Claude to 5 a day' },
  examples: examples.limitAgent,
  shownBy: 'listAgents',
  slots: {
    brief,
    // "Claude Code" is not Claude.
    agent: Slot.required<string>(
      {
        ...agent,
        find: ['(@: {agent} {proper})|(add|connect|hook up|set up) (@: {agent} {noun})', ...agent.find],
        read: (said, name) => (UNNAMED.test(said.text(name)) ? agent.read(said, name) : said.text(name) || undefined),
      },
      agent.ask,
    ),
    amount: Slot.required(adjustable(amount, limitInForce), 'Up to how much?'),
    most,
    monthly,
    per: Slot.required<'day' | 'payment' | 'month' | 'other'>(
      {
        ...per,
        read(said, name) {
          if (per.read(said, name) === 'other') throw new Question(`${NO_SUCH_PERIOD} How much a day?`)
          return per.read(said, name) ?? (isAdjusted(said) && !said.scene.amended?.per ? 'day' : undefined)
        },
      },
      'Is that a day, or per payment?',
    ),
  },
  sequels: ofThatAgent(`((cap|limit) it (at|to)|give it) ${TERMS}`),
  patterns: [
    `(limit|cap|restrict|lower|raise|cut) ${SEVERAL} [down|up] (to|at) (${TERMS}|{amount})`,
    `[set|change|raise|lower] ${WHICH} 's (limit|budget|allowance|cap) (is|to) (${TERMS}|{amount})`,
    `(let [my|the] {agent} spend|[my|the] {agent} (can|may) spend|(unsure: give) [my|the] {agent}) ${TERMS}`,
  ],
  resolve: ({ agent, brief, ...said }, scene): Limits | HandOver =>
    UNNAMED.test(agent) || fitting(scene, ['agent'], agent)[0]
      ? { ...chosen({ agent }, scene), patch: amountsOf(said), remark: brief && STAYS }
      : new HandOver('connectAgent', { name: agent, ...said }),
  correct: (_, wanted) => new HandOver('limitAgent', wanted),
  redrafts: ({ agent, amount, per, most, monthly }, other, before) =>
    connects(other) && amount && (!agent || UNNAMED.test(agent) || isSame(agent, before.name))
      ? { amount, per: per ?? before.per, most, monthly, earlier: amountsOf(before) }
      : undefined,
  describe: async (turn, args) => ({ summary: `${allowances(await limited(turn, args))}?` }),
  async act(turn, args) {
    const agents = await limited(turn, args)
    const changes = agents.map((one) => Agents.termsChange(one, {}))
    return apply(turn, changes, { done: `Done: ${allowances(agents)}.`, proposed: `${allowances(agents)}.` })
  },
})

type Terms = Amounts & { name: string }

const NEWCOMER = `(my|the|a|an) [new] (name: [{word}] {word} ${NOUN})`
const CALLED = '((call|name) it|it is called|its name is) {name}'
const GIVEN = `[(cap|limit) it (at|to)|give it|let it spend|it can spend] (${TERMS}|${UP_TO} {amount} (per: without asking))`

export const connectAgent = define({
  name: 'connectAgent',
  kind: 'change',
  help: { group: 'Agents', label: 'Connect an agent', say: 'give my coding agent 20 a day, max 2 per payment' },
  examples: examples.connectAgent,
  shownBy: 'listAgents',
  slots: {
    amount,
    most,
    monthly,
    per,
    name: Slot.text([
      '(called|named|(call|name) it) {@:noun}',
      `(my|the|a|an) [new] (@: [{word}] {word} ${NOUN})`,
      `(connect|give|let|add|${NOUN} for|key for|token for|one for|hook up|set up) ({@:agent}|{@:noun})`,
      `my (@: ${NOUN})`,
    ]),
    earlier: Slot.custom<Partial<Amounts>>({ schema: z.record(z.string(), z.string()), read: () => undefined }),
  },
  sequels: [
    {
      after: ['connectAgent', 'openScreen'],
      pattern: `${CALLED} [[,] [and|with] ${GIVEN}]|${GIVEN} [[,] [and] ${CALLED}]`,
      carry: ({ place = 'connect', ...before }, said) =>
        place === 'connect'
          ? {
              name: before.name,
              ...(!said.amount && { amount: before.amount, per: before.per }),
              earlier: amountsOf(before),
            }
          : undefined,
    },
  ],
  follow: (before, said) =>
    said.per && said.amount ? { name: before.name, ...said, earlier: amountsOf(before) } : { ...before, ...said },
  redrafts: (own, other) =>
    other.name === 'connectAgent' && own.earlier ? { most: amountsOf(own).perPayment, ...own } : undefined,
  patterns: [
    `((give|allow) ${NEWCOMER}|let ${NEWCOMER} spend|(connect|add|set up) ${NEWCOMER} with) ${TERMS}`,
    `(connect|add|create|set up) (a|an) [new] ${NOUN} [(called|named) {name}] [with ${TERMS}]`,
    '[how (do|can) i] (set up|setup|use|connect) mcp',
  ],
  resolve({ name, ...said }, scene): Terms | HandOver {
    const { amount, per, most, monthly } = said
    const isKnown = name && (fitting(scene, ['agent'], name)[0] || /^(?:agent|bot)$/i.test(name))
    const agents = scene.memories.some(({ kind }) => kind === 'agent')
    if (isKnown && agents && amount && per && per !== 'other')
      return new HandOver('limitAgent', { agent: name, amount, per, most, monthly })
    const title = name && name.charAt(0).toUpperCase() + name.slice(1)
    const values = { name: title, ...amountsOf(said) }
    // With only a budget for the month, it may all go in one day.
    const { perMonth, perDay = perMonth, perPayment = perDay } = values
    if (title && perDay && perPayment && per !== 'other') return { name: title, perDay, perPayment, perMonth }
    const remark = amount && per === 'other' ? NO_SUCH_PERIOD : undefined
    return new HandOver('openScreen', { place: 'connect', values, remark })
  },
  correct: (_, wanted) => new HandOver('connectAgent', wanted),
  describe: (_, terms) => ({ summary: `Connect “${terms.name}”, to spend up to ${limits(terms)}?` }),
  async act(turn, terms) {
    const proposed = `connect “${terms.name}”, to spend up to ${limits(terms)}. You then get its token and its MCP settings.`
    return apply(turn, [await Agents.connectChange(turn.at, terms)], { done: 'It is connected already.', proposed })
  },
})

const STANDINGS: Partial<Record<Agent['status'], string>> = { expired: 'expired', disconnected: 'needs a new token' }

export const listAgents = define({
  name: 'listAgents',
  kind: 'recall',
  help: { group: 'Agents', label: 'See my agents', say: 'list my agents' },
  examples: examples.listAgents,
  slots: { agent: Slot.agent() },
  sequels: ofThatAgent(
    'is it [still] (connected|paused|active|running)|how much can it spend|what (is|are) its (limit|limits|cap)',
  ),
  patterns: [
    `[${SHOW}] [all] [my|the] [connected] (agents|bots)|(what|which) (agents|bots) (are connected|do i have)`,
    "is {agent} (connected|paused|frozen|active)|what (is|are) {agent} 's (limit|limits|budget|allowance)",
  ],
  changedBy: ({ agent }, { subjects }) => new HandOver('limitAgent', { agent: agent ?? subjects?.agent ?? 'agent' }),
  async answer(turn, { agent }) {
    const all = await connected(turn)
    const asked = all.filter(({ name }) => agent && Name.key(name).includes(Name.key(agent)))
    const lines = (asked[0] ? asked : all).map((one) => {
      const standing = STANDINGS[one.status] ?? (one.paused ? 'paused' : `until ${day(one.expiresAt, turn.timeZone)}`)
      const month = one.spentInMonth ? `, and ${Money.usdc(one.spentInMonth)} in the last 30 days` : ''
      const sellers = one.anySeller ? ` It may buy from any seller, up to ${Money.usdc(one.anySeller)} a purchase.` : ''
      return `• ${one.name} (${standing}): up to ${limits(one)}. It spent ${Money.usdc(one.spent)} of that in the last 24 hours${month}.${sellers}`
    })
    if (!lines[0]) return { reply: 'No agent is connected.', suggestions: ['Connect an agent'] }
    return { reply: lines.join('\n'), prompts: ['open:agents'] }
  },
})
