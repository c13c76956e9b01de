import type { Agent } from '../../../../../shared/api/agents.ts'
import * as Kinds from '../../../../../shared/kinds/index.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Agents from '../../../agents/agents.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { brief, stays } from '../rules/periods.ts'
import { disliked, noException } from '../rules/slots.ts'
import { adjustable, isAdjusted, remarkOn } from '../sums.ts'
import { apply } from './apply.ts'
import {
  type Amounts,
  added,
  amount,
  amountsOf,
  earlier,
  FIELDS,
  limits,
  monthly,
  most,
  NO_SUCH_PERIOD,
  ONE_MORE,
  per,
  remarkOnWeek,
  TERMS,
} from './terms.ts'
import {
  agent,
  type Chosen,
  chosen,
  connected,
  connects,
  isSame,
  names,
  ofThatAgent,
  SEVERAL,
  spokenOf,
  UNNAMED,
  WHICH,
} from './which.ts'

const LEAST = '0.01'

type Limits = Chosen & { patch: Partial<Amounts>; resumes?: true | undefined; remark?: string | undefined }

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

/** A new limit resumes nothing by itself. */
function stillPaused(agents: Agent[]): Pick<Outcome, 'reply' | 'suggestions'> {
  const paused = agents.filter((one) => one.paused)
  return {
    reply: paused.map(({ name }) => `${name} stays paused until you say “resume ${name}”.`).join(' '),
    suggestions: paused.map(({ name }) => `Resume ${name}`),
  }
}

/** The limit that "double it" goes by: the day's, unless another is named. */
function limitInForce(said: Said): unknown {
  const { scene } = said
  const name = said.text('agent') || String(scene.amended?.agent ?? '')
  const [only, another] = fitting(scene, ['agent'], UNNAMED.test(name) ? '' : name)
  return another ? undefined : only?.value[FIELDS[per.read(said, 'per') ?? 'day'] ?? '']
}

/** The slots that a further limit takes over: the agent, and the limits that were said before. */
function goingOn({ agent, ...before }: Record<string, unknown>): Record<string, unknown> | undefined {
  return agent && agent !== '*' ? { agent, earlier: before.per ? amountsOf(before) : undefined } : undefined
}

const adjusted = adjustable(amount, limitInForce)

export const limitAgent = define({
  name: 'limitAgent',
  kind: 'change',
  help: { group: 'Agents', label: 'Change an agent’s limits', say: 'limit Claude to 5 a day' },
  examples: examples.limitAgent,
  shownBy: 'listAgents',
  slots: {
    noException,
    brief,
    // "Claude Code" is not Claude.
    agent: Slot.required<string>(
      {
        ...agent,
        find: ['(@: {agent} {proper})|(add|connect|hook up|set up) (@: {agent} {noun})', ...agent.find],
        read: (said, name) =>
          UNNAMED.test(said.text(name)) ? agent.read(said, name) : said.text(name) || spokenOf(said),
      },
      agent.ask,
    ),
    disliked,
    amount: Slot.required(adjusted.amount, 'Up to how much?'),
    sum: adjusted.sum,
    most,
    monthly,
    per: Slot.required<'day' | 'payment' | 'week' | 'month' | 'other'>(
      {
        ...per,
        read(said, name) {
          if (per.read(said, name) === 'other') throw new Question(`${NO_SUCH_PERIOD} How much a day?`)
          return per.read(said, name) ?? (isAdjusted(said) && !said.scene.amended?.per ? 'day' : undefined)
        },
      },
      'Is that a day, or per payment?',
    ),
    earlier,
    resumes: Slot.flag('resume|unpause|reactivate|back on|(spend|pay|run|go) again'),
    /** Set if what was taken for a reason holds a figure, and so may be a further limit. */
    unread: Slot.custom({ ...Slot.flag(), read: (said) => /\d/.test(said.text('reason')) || undefined }),
  },
  sequels: [
    ...ofThatAgent(`((cap|limit) it (at|to)|give it|let it (spend|have)) ${TERMS} [(for|on) {phrase}]`).map((one) => ({
      ...one,
      carry: goingOn,
    })),
    {
      after: ['limitAgent', 'connectAgent', 'listAgents', 'aboutAgentPayees'],
      pattern: `${ONE_MORE} [, {reason:sentence}]`,
      carry: ({ name, ...before }, { unread }) => (unread ? undefined : goingOn({ agent: name, ...before })),
    },
  ],
  follow: (before, said) =>
    said.agent && !isSame(said.agent, before.agent) ? { ...before, earlier: undefined, ...said } : added(before, said),
  patterns: [
    `(limit|cap|restrict|lower|raise|cut) ${SEVERAL} [down|up] (to|at) (${TERMS}|{amount})`,
    `[set|change|raise|lower] ${WHICH} 's (limit|budget|allowance|cap) (is|to) (${TERMS}|{amount})`,
    `(let [my|the] {agent} spend|[my|the] {agent} (can|may) spend|(unsure: give) [my|the] {agent}) ${TERMS}`,
    `(unsure: give [my|the] {agent} ${TERMS} (for|on|to) {phrase})`,
    '(unsure: give) [my|the] {agent} ({step:amount} more|(another|an extra) {step:amount}) (a|per) (per: day|month)',
  ],
  resolve({ agent, brief, sum, resumes, ...given }, scene): Limits | HandOver {
    // "Ask me every time" is a limit of 0, which an agent cannot have.
    const said = given.amount === '0' ? { ...given, amount: LEAST } : given
    if (!UNNAMED.test(agent) && !fitting(scene, ['agent'], agent)[0])
      return new HandOver('connectAgent', { name: agent, ...said })
    const least =
      said !== given &&
      `An agent’s limit can’t be 0. At ${LEAST}, a payment of ${LEAST} or less can still go without asking. A larger one waits for you, unless another rule denies it. To stop every payment, pause the agent.`
    const remarks = [least, remarkOnWeek(said), brief && stays('limit')].filter(Boolean).join(' ')
    const remark = remarkOn({ amount: said.amount, sum }, remarks)
    return { ...chosen({ agent }, scene), patch: amountsOf(said), resumes, remark }
  },
  correct: (_, wanted) => new HandOver('limitAgent', wanted),
  redrafts({ agent, amount, per, most, monthly, earlier }, other, before) {
    const adds = connects(other) || (other.name === 'limitAgent' && earlier)
    if (!adds || !amount || (agent && !UNNAMED.test(agent) && !isSame(agent, before.name ?? before.agent)))
      return undefined
    // These are laid over the old slots, so each of those must be given its newest value.
    const old = amountsOf(before)
    return {
      amount,
      per: per ?? before.per,
      most: most ?? old.perPayment,
      monthly: monthly ?? old.perMonth,
      earlier: old,
    }
  },
  async describe(turn, args) {
    const agents = await limited(turn, args)
    const resumed = agents.filter((one) => args.resumes && one.paused)
    if (resumed[0]) return { summary: `Resume ${names(resumed)}; ${allowances(agents)}?` }
    const { reply } = stillPaused(agents)
    return { summary: `${allowances(agents)}?`, ...(reply && { reply: `${reply} Nothing changes until you confirm.` }) }
  },
  async act(turn, args) {
    const agents = await limited(turn, args)
    const changes = agents.map((one) => Agents.termsChange(one, {}))
    const words = { done: `Done: ${allowances(agents)}.`, proposed: `${allowances(agents)}.` }
    const resumed = agents.filter((one) => args.resumes && one.paused)
    if (!resumed[0]) return merge([await apply(turn, changes, words), stillPaused(agents)])
    const both = [...changes, ...resumed.map(({ id }) => Kinds.change('agentPause', id, null))]
    const partly = `${words.done} This needs your signature: resume ${names(resumed)}.`
    return apply(turn, both, { ...words, partly, proposed: `${words.proposed} So does resuming ${names(resumed)}.` })
  },
})
