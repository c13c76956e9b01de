import { z } from 'zod'
import { agentActor } from '../../../../shared/actor.ts'
import * as f from '../../../../shared/api/fields.ts'
import * as Kinds from '../../../../shared/kinds/index.ts'
import * as Money from '../../../../shared/money.ts'
import * as Name from '../../../../shared/reading/name.ts'
import { counted, list } from '../../../../shared/words.ts'
import { rejectIn } from '../../../actions/answer.ts'
import { preview } from '../../../actions/judge.ts'
import { payeeCards } from '../../../actions/present.ts'
import { warningIn } from '../../../actions/stop.ts'
import type { ActionRow } from '../../../db/tables/core.ts'
import type { Scope } from '../../../journal/journal.ts'
import * as Proposals from '../../../memory/proposals.ts'
import type { Scene } from '../../intent/context.ts'
import { examples } from '../../intent/examples/index.ts'
import { Question } from '../../intent/grammar/question.ts'
import { nameOf, Party } from '../../intent/party.ts'
import { fitting } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { locate } from '../../names/request.ts'
import { define, type Outcome, type Turn } from '../definition.ts'
import * as Drafts from '../drafts.ts'
import { stored } from '../once.ts'
import { who } from '../words.ts'
import { SHOW } from './phrases.ts'
import { noException } from './rules/slots.ts'

const MAX_CARDS = 3
const MAX_DRAFTS = 6
const OPEN = ['open:approvals']

const PAYMENT = '(payment|request|transfer|one)'
const HELD = '[held|waiting|pending]'
const WHOSE = "({agent}|{payee:known}|{stranger:word}) 's"
const TO = 'to ({payee:known}|{stranger:word})'
const SOME = `(
  (all: all|both|everything|them all) [of them|[of] [the|my] ${HELD} (payments|requests)|[that is] waiting]
  |it|that|(the|that|this) ${HELD} ${PAYMENT} [of {amount}] [${TO}]|the {amount} [${TO}]
  |${WHOSE} [${PAYMENT}]|{payee:known}|[all [of]] ${WHOSE} (all: payments|requests))`

const slots = {
  agent: Slot.text(["{@:agent} ['s]"]),
  payee: Slot.payee(["[to|for] {@:known} ['s [payment|request]]"]),
  /** A name that no contact has, though an order may have given it. */
  stranger: Slot.text(["{@:noun} 's", 'to {@:proper}']),
  amount: Slot.amount(),
  all: Slot.flag('all|both|everything|every'),
}

/** Which of the held payments are meant. `until` keeps a draft from reaching those that came after it. */
type Filter = {
  payee?: Party
  name?: string
  amount?: string
  actors?: string[]
  all?: true
  total?: true
  until: number
  words: string
}

function filterOf({ agent, payee, stranger, amount, all }: Slot.Values<typeof slots>, scene: Scene): Filter {
  const to = payee ? nameOf(payee) : stranger
  const words = [amount && ` of ${Money.usdc(amount)}`, to && ` to ${to}`, agent && ` from ${agent}`]
  const actors = agent ? fitting(scene, ['agent'], agent).map(({ subject }) => agentActor(subject)) : undefined
  return { payee, name: stranger && Name.key(stranger), amount, actors, all, until: scene.now, words: words.join('') }
}

async function held(turn: Turn, { payee, name, amount, actors, until }: Filter): Promise<ActionRow[]> {
  const { sql, owner, now } = turn.at
  const to = payee && (await locate(turn, payee)).to
  const rows = await sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner, status: 'held', ...(to && { to }), ...(amount && { amount: Money.from(amount) }) }))
    .where('expiresAt', '>', now)
    .where('createdAt', '<=', until)
    .orderBy('seq', 'desc')
    .execute()
  return rows.filter(
    ({ actor, detail }) => (actors?.includes(actor) ?? true) && (!name || Name.key(detail?.name ?? '') === name),
  )
}

function total(actions: ActionRow[]): string {
  return Money.usdc(Money.sum(actions.map(({ amount }) => amount)))
}

/** The drafts that wait for a tap, which are in no queue but the chat. */
async function drafted({ at }: Turn, { payee, name, amount, actors }: Filter): Promise<string[]> {
  const wanted = [payee && nameOf(payee), name, amount && Money.display(Money.from(amount))]
  const summaries = (actors ? [] : await Drafts.open(at))
    .filter(({ content }) => content.intent.intent !== 'reportFraud')
    .map(({ content }) => content.card.summary)
    .filter((summary) => wanted.every((words) => !words || Name.key(summary).includes(Name.key(words))))
  return [...new Set(summaries)].slice(-MAX_DRAFTS).map((summary) => `${Drafts.STILL_A_DRAFT} “${summary}”`)
}

const DraftedPayments = z.object({ payments: z.array(z.object({ to: Party, amount: f.amount })) })

/** A line for each drafted payment that would go on to wait for a signature. */
async function toBeHeld(turn: Turn): Promise<string[]> {
  const [latest] = (await Drafts.open(turn.at)).slice(-1)
  const lines = []
  for (const { to, amount } of DraftedPayments.safeParse(latest?.content.intent.args).data?.payments ?? []) {
    if ('ens' in to) continue
    const request = { kind: 'payment', ...(await locate(turn, to)), amount: Money.from(amount) } as const
    const { verdict, reasons } = await preview(turn.context, turn.caller, request)
    const why = reasons.map(({ message }) => message).join(' ')
    if (verdict === 'hold')
      lines.push(`Once you confirm, ${Money.usdc(amount)} to ${nameOf(to)} needs your signature. ${why}`)
  }
  return lines
}

/** What waits, with the first few cards. `next` says what to do with them. */
async function showWaiting(turn: Turn, filter: Filter, next = ''): Promise<Outcome> {
  const actions = await held(turn, filter)
  const proposals = filter.words ? [] : await Proposals.open(turn.at)
  const drafts = await drafted(turn, filter)
  if (!actions[0] && !proposals[0] && drafts[0])
    return {
      reply: [...drafts, 'Nothing waits for your signature yet.', ...(filter.words ? [] : await toBeHeld(turn))].join(
        '\n',
      ),
    }
  if (!actions[0] && !proposals[0])
    return { reply: filter.words ? `No payment${filter.words} is waiting for you.` : 'Nothing is waiting for you.' }
  const parts = [
    ...(actions[0] ? [`${counted(actions.length, 'payment')}${filter.words}`] : []),
    ...(proposals[0] ? [counted(proposals.length, 'change')] : []),
  ]
  const sum = actions[filter.total ? 0 : 1] ? ` That is ${total(actions)} in all.` : ''
  const payments = actions.slice(0, MAX_CARDS).map(({ id }) => id)
  // Without their cards, the changes would be only a number.
  const changes = (next ? [] : proposals.slice(0, MAX_DRAFTS)).map(
    ({ changes }) => `• ${changes.map((one) => Kinds.describe(one)).join('; ')}`,
  )
  return {
    reply: [`Waiting for you: ${list(parts)}.${sum}${next}`, ...changes, ...drafts].join('\n'),
    payments,
    proposals: next ? proposals.slice(0, MAX_CARDS - payments.length).map(({ id }) => id) : [],
    prompts: OPEN,
  }
}

export const waiting = define({
  kind: 'waiting',
  name: 'waiting',
  help: { group: 'Questions', label: 'See what is waiting', say: 'what’s waiting?' },
  examples: examples.waiting,
  slots: { ...slots, total: Slot.flag('(how much|what) is (that|it) [all] [in total|in all|altogether|together]') },
  patterns: [
    '(what [payments] (is|are)|[is [there]] anything) [still] (waiting|pending|held|on hold) [for (me|[my] approval)]',
    '(what|[does] anything) (needs|need) (me|my (approval|signature))|(what do i|do i) (need|have) to (approve|sign) [anything]',
    `[${SHOW}|any] [my|the] ([pending] approvals|(held|pending|waiting) payments)`,
  ],
  resolve: (said, scene) => ({ ...filterOf(said, scene), total: said.total }),
  answer: (turn, filter) => showWaiting(turn, filter),
})

export const approve = define({
  kind: 'waiting',
  name: 'approve',
  help: { group: 'Paying', label: 'Approve a payment', say: 'approve all' },
  examples: examples.approve,
  slots,
  patterns: [`approve [${SOME}]`],
  resolve: filterOf,
  answer: (turn, filter) =>
    showWaiting(turn, filter, ' Nothing is approved yet: that takes your wallet’s signature, on each card.'),
})

/** The payments to reject. Several are meant only in so many words. */
async function toReject(turn: Turn, filter: Filter, justShown: string[] = []): Promise<ActionRow[]> {
  const actions = await held(turn, filter)
  if (!actions[0]) {
    const drafts = await drafted(turn, filter)
    const none = `No payment${filter.words} is waiting for ${drafts[0] ? 'your signature' : 'you'}, so I rejected nothing.`
    throw new Question([none, ...drafts].join('\n'))
  }
  if (filter.all || !actions[1]) return actions
  const shown = actions.filter(({ id }) => justShown.includes(id))
  if (shown.length === 1) return shown
  throw new Question(
    `${counted(actions.length, 'payment')}${filter.words} are waiting. Say which, as in “reject the ${Money.format(actions[0].amount)}”, or say “reject all”.`,
  )
}

async function inWords(at: Scope, actions: ActionRow[]): Promise<string> {
  if (actions.length > MAX_CARDS) return `${counted(actions.length, 'payment')}, ${total(actions)} in all`
  const cardOf = await payeeCards(
    at,
    actions.map(({ to }) => to),
  )
  return list(actions.map(({ to, amount }) => `${Money.usdc(amount)} to ${who({ to, ...cardOf(to) })}`))
}

export const reject = define({
  kind: 'waiting',
  name: 'reject',
  help: { group: 'Paying', label: 'Reject a payment', say: 'reject Alice’s payment' },
  examples: examples.reject,
  shownBy: 'waiting',
  slots: { ...slots, noException },
  patterns: [`(reject|deny|decline) ${SOME}|reject`],
  pointsAt: ({ kind }, { cards, frames }) =>
    Boolean(cards?.payments[0]) || kind === 'waiting' || (kind === 'why' && !frames[0]?.slots.payee),
  resolve: (said, scene) => filterOf(said, scene),
  describe: async (turn, filter) => ({ summary: `Reject ${await inWords(turn.at, await toReject(turn, filter))}?` }),
  async act(turn, filter) {
    const earlier = await stored<Outcome>(turn.at, turn.key)
    if (earlier) return earlier
    const actions = await toReject(turn, filter, turn.before.mentioned)
    return turn.once(async (tx) => {
      for (const { id } of actions) await rejectIn(tx, id)
      const outcome = actions.some(warningIn)
        ? 'One was signed earlier, and a node that has it may still pay it.'
        : 'Nothing was paid.'
      return { reply: `I rejected ${await inWords(tx, actions)}. ${outcome}` }
    })
  },
})
