import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import type { Status } from '../../../../../shared/api/payments.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { preview } from '../../../../actions/judge.ts'
import { presentOne } from '../../../../actions/present.ts'
import type { ActionRow } from '../../../../db/tables/core.ts'
import { examples } from '../../../intent/examples/index.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { isSlip } from '../../../intent/grammar/slip.ts'
import { HandOver } from '../../../intent/intent.ts'
import { Party } from '../../../intent/party.ts'
import { named } from '../../../intent/request.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Entries from '../../../ledger/entries.ts'
import { locate } from '../../../names/request.ts'
import { Span } from '../../../query/query.ts'
import { define, type Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { stillWaiting } from '../../still-waiting.ts'
import { who } from '../../words.ts'
import { ON_ENTRIES } from '../ledger/which.ts'
import { isFromPayee } from './direction.ts'
import { filterSlots } from './filter.ts'
import { nearest } from './nearest.ts'
import { oneAmount, recentPayments, type Which } from './payments.ts'
import { describePurpose, describeStatus, describeVerdict, GOING, tellIfOnce } from './status.ts'
import { spanOf } from './time.ts'

const STATUSES = {
  held: 'held|on hold|waiting|pending|hold|stuck|ask|not paid|not pay|not go through|not sent',
  denied: 'denied|refused|declined|blocked|rejected|deny|refuse|decline|block',
  failed: 'failed|fail',
  paid: 'paid|sent|approved|allowed|pay|send|approve|allow|go through',
}
const STATUS_NAMES = ['held', 'denied', 'failed', 'paid'] as const
const STATUS = STATUS_NAMES.map((name) => `(${name}: ${STATUSES[name]})`).join('|')
const PAYMENT = `(that|it|this|[that|this|the|my] [last] (payment|transfer|one) [to {payee:known}]|[paying] {payee:known} ['s payment])`

const MAX_PURPOSES = 5
const Order = z.object({ payee: Party, amount: f.amount })

const OPEN: Status[] = ['held', 'queued', 'submitted']
const payee = Slot.knownPayee(["{@:known} 's [{about:topic}]", '[to|for|from] {@:mention}', '{@:person}'])

function isOwnAntecedent(said: Said): boolean {
  return !said.scene.lastParty && /^(?:s?he|him|her|his)$/.test(said.word('payee')) && !said.scene.subjects?.people?.[1]
}

const which = {
  span: Slot.custom({ schema: Span, read: spanOf, find: ['{span}'] }),
  agent: filterSlots.agent,
  payee: {
    ...payee,
    // With nobody spoken of, the "him" of "did my son get what I sent him?" is no contact.
    read: (said: Said, name: string) => (isOwnAntecedent(said) ? undefined : payee.read(said, name)),
  },
  amount: { ...Slot.amount({ find: ['{@:money}', '{@:number}'] }), read: oneAmount },
  about: Slot.custom({
    schema: f.text(500),
    // A name that is no contact's may stand in a memo or a note.
    read: (said, name) =>
      said.stranger() ??
      (['that', 'this'].some((word) => isSlip(said.word(name), word)) ? undefined : said.thing(name)),
    answer: '{@:phrase}',
    find: [
      '(payment|transfer|pay|paid|sent) [{known}|{pronoun}] for [my|the] {@:topic}',
      '(for|about|and) (my|the) {@:topic}',
      '(did|was|is|has) [not] [my|the] {@:topic} [payment] (go|gone|get|been|paid|sent|held|denied|fail)',
      '(the|my) {@:topic} (payment|money|one)',
    ],
  }),
}

/** The payments that fit, with those that the last reply spoke of first. */
async function candidates(turn: Turn, said: Which): Promise<ActionRow[]> {
  const mentioned = (action: ActionRow): number => Number(turn.before.mentioned?.includes(action.id) ?? false)
  return (await recentPayments(turn, said)).sort((a, b) => mentioned(b) - mentioned(a))
}

/** A question that names no payment is about the one that the conversation has left waiting, if there is one. */
async function unconfirmed(turn: Turn, { payee, ...rest }: Which): Promise<string | undefined> {
  const waiting = named(turn.intents, turn.unfinished?.intent)
  const vague = Object.keys(rest).length === 0 && (!payee || /\b(?:s?he|him|her)\b/i.test(turn.text))
  return waiting?.check && vague && !turn.unfinished?.cards?.payments[0] && !turn.before.mentioned?.[0]
    ? stillWaiting(turn)
    : undefined
}

/** Why the order that the conversation is on has not gone: it is a schedule or a guess, and may break a rule too. */
async function whyItWaits(turn: Turn, order: z.infer<typeof Order> | undefined): Promise<string> {
  if (turn.unfinished?.intent === 'schedule')
    return 'A schedule pays later without asking you, so it takes your signature once.'
  const guessed = 'I ask first whenever I had to guess at some of your words.'
  if (!order) return guessed
  const request = { kind: 'payment', ...(await locate(turn, order.payee)), amount: Money.from(order.amount) } as const
  const { verdict, reasons } = await preview(turn.context, turn.caller, request)
  const then = { approve: 'need no signature', hold: 'also wait for your signature', deny: 'be refused' }[verdict]
  return [guessed, `Once you confirm it, it would ${then}.`, ...reasons.map(({ message }) => message)].join(' ')
}

export const why = define({
  kind: 'why',
  name: 'why',
  help: { group: 'Questions', label: 'Explain a payment', say: 'why was that held?' },
  examples: examples.why,
  slots: {
    ...which,
    status: Slot.custom({
      schema: z.enum(STATUS_NAMES),
      read: (said) => STATUS_NAMES.find((name) => said.has(name)),
      find: [
        `(denied: ${STATUSES.denied})|(failed: ${STATUSES.failed})`,
        '(paid: without (asking|my approval))',
        `(held: ${STATUSES.held})`,
      ],
    }),
  },
  patterns: [
    `why [is|was|did|has] ${PAYMENT} [get|been|still] (${STATUS})`,
    `why [did|do|are] [you] (${STATUS}) [me [about]] [${PAYMENT}]`,
    `why (did|was|is|has) (held: not) [you (pay|send)] ${PAYMENT} [go through|paid|sent]`,
    'why (denied: can not i|can i not) pay ({payee:known}|{payee:pronoun})',
    `why [not]|what happened [(to|with) ${PAYMENT}]|explain [${PAYMENT}]|how come`,
  ],
  resolve(slots, { change }) {
    const isOneOrder = change?.intent === 'pay' && change.stage === 'waiting' && !change.frames[1]
    return { ...slots, order: isOneOrder ? Order.safeParse(change.frames[0]?.slots).data : undefined }
  },
  async answer(turn, { status, order, ...said }) {
    const waiting = await unconfirmed(turn, said)
    if (waiting) return { reply: `${await whyItWaits(turn, order)}\n${waiting}` }
    const recent = await candidates(turn, said)
    const fitting = recent.find((action) => {
      if (status === 'held') return action.verdict === 'hold'
      if (status === 'paid') return GOING.includes(action.status)
      return action.status === (status ?? action.status)
    })
    // People say "failed" and "blocked" of anything that did not go through.
    const action = fitting ?? (status === 'paid' ? undefined : recent.find((one) => !GOING.includes(one.status)))
    if (!action) return nearest(turn, said, { ending: status && `that ${status === 'failed' ? '' : 'was '}${status}` })
    return { reply: describeVerdict(await presentOne(turn.context, turn.caller, action), turn), payments: [action.id] }
  },
})

/** What the entries and payments that the last reply spoke of were for. */
async function purposes(turn: Turn): Promise<string[]> {
  const ids = turn.memoryOff ? [] : (turn.before.mentioned ?? []).slice(0, MAX_PURPOSES)
  const found = await Entries.findAll(turn.at, ids)
  const rows = ids.flatMap((id) => found.get(id) ?? []).filter(({ state }) => state === 'live')
  return (await Entries.present(turn.at, rows)).map(({ amount, type, party, name, note, date }) => {
    const whom = party ? ` ${type === 'income' ? 'from' : 'to'} ${who({ to: party, name })}` : ''
    return describePurpose(`The ${Money.usdc(amount)}${whom} on ${Dates.format(date)}`, note)
  })
}

export const paymentStatus = define({
  kind: 'why',
  name: 'paymentStatus',
  help: { group: 'Questions', label: 'See where a payment is', say: 'did my payment go through?' },
  examples: examples.paymentStatus,
  slots: {
    either: Slot.flag('me or|or me|who|which'),
    /** Takes the figure of "all three", which is no amount. */
    several: Slot.flag('(all|those|these) (two|three|four|five|2|3|4|5)'),
    once: Slot.flag('once|twice|double|duplicate|two times'),
    /** Set for the payment that a held one repeats. */
    original: Slot.flag('the (first|earlier|original|other|previous) (one|payment)'),
    ...which,
    purpose: Slot.flag(),
    listed: Slot.flag(),
    incoming: Slot.custom({ schema: z.literal(true), read: (said) => isFromPayee(said) || undefined }),
  },
  sequels: [
    {
      after: ['paymentStatus', 'pay'],
      pattern: `[(was|is) (it|that)|did (it|that) [only] (go|send) [out|through]|it (only|just) went [out|through]]
        (once: [only|just] [the] once|[not] twice) [[,] right]`,
      carry: () => ({}),
    },
    {
      after: ['paymentStatus', 'history', 'pay'],
      pattern: `[but] (he|she|they) (says|said|say|(is|are) saying) ((he|she|they) (did not|has not|have not|never|can not) (get|got|gotten|see|seen|receive|received) [it|anything|the money]
        |(it|nothing) [never|has not|did not] (arrived|arrive|came)) [yet]`,
      carry: () => ({}),
    },
    {
      after: ['history', 'income'],
      pattern: 'how much was (it|that [one])',
      carry: () => ({ purpose: true, listed: true }),
    },
    {
      after: ['paymentStatus'],
      pattern: '(when|(what|which) (day|date)) [was (it|that)]',
      carry: (slots) => ({ ...slots, purpose: undefined }),
    },
    {
      after: [...ON_ENTRIES],
      pattern: 'show [me] (that|the) entry|(when|(what|which) (day|date)) was (it|that)',
      carry: () => ({ purpose: true, listed: true }),
    },
    { after: ['paymentStatus'], pattern: 'for what|what for', carry: () => ({ purpose: true }) },
    {
      after: ['history', 'income'],
      pattern: '[{figure} (?|!)*] (for what|what for|why)',
      carry: () => ({ purpose: true, listed: true }),
    },
  ],
  patterns: [
    '(unsure: did (both|they [both|all]|those|all of them) (go [through|thru|out]|arrive|send))',
    `(did ${PAYMENT} (go (through|thru)|arrive|work)|did {payee:known} get (it|the money)|(is|was) ${PAYMENT} (paid|sent)) [yet]`,
    "did {payee:known} 's [{about:topic}] (money|payment) (go (out|through|thru)|arrive) [yet]",
    '(purpose: what (was|is|were|are) (that|it|this|those|they) [one|payment|money] for) [again]',
    '(purpose: (what|wtf) (is|was) (this|that|the)) {amount} [payment] to {payee:known} [for|about]',
  ],
  resolve({ agent, either, several, incoming, ...rest }, { lastParty, change }) {
    const { payee, amount, about, span } = rest
    if (incoming) {
      const shape = { type: 'list', limit: MAX_PURPOSES }
      return new HandOver('income', { payee, amount, about: about && [about], spans: span && [span], shape })
    }
    return {
      ...rest,
      // "Was that me or Claude?" asks who it was, and does not narrow the search.
      ...(agent && !either && { agent }),
      lastParty,
      ...(change?.intent === 'pay' && change.stage === 'asked' && { unanswered: true }),
    }
  },
  async answer(turn, { purpose, listed, once, original, lastParty, unanswered, ...said }) {
    // The latest payment has nothing to do with an order that still lacks a part.
    if (unanswered && !purpose && Object.keys(said).length === 0 && !turn.before.mentioned?.[0])
      return { reply: 'I have paid nothing for that, since I still need your answer to my question about it.' }
    // A draft of a contact or a rule has no transaction to ask about.
    const isOfChain = /\b(?:hash|tx|txid|transaction)\b/i.test(turn.text) && turn.unfinished?.intent !== 'pay'
    const drafted = turn.before.drafts[0] && turn.unfinished?.intent !== 'reportFraud' && !isOfChain
    if (!purpose && drafted && Object.keys(said).length === 0)
      return { reply: 'Not yet: that was only a draft, and it needs your confirmation on its card.' }
    const waiting = await unconfirmed(turn, said)
    if (waiting) return { reply: waiting }
    const told = purpose && Object.keys(said).length === 0 ? await purposes(turn) : []
    if (told[0] && told.length === Math.min(turn.before.mentioned?.length ?? 0, MAX_PURPOSES))
      return { reply: told.join('\n'), mentioned: turn.before.mentioned }
    if (listed && !turn.before.mentioned?.[0])
      return { reply: 'Which payment do you mean? Name its payee or its purpose.' }
    const vague = Object.keys(said).length === 0 && !turn.before.mentioned?.[0] && /\b(?:it|that)\b/i.test(turn.text)
    const meant = vague ? { payee: lastParty } : said
    const recent = await candidates(turn, meant)
    const action =
      recent.find(({ id, status }) => turn.before.mentioned?.includes(id) || OPEN.includes(status)) ?? recent[0]
    // The last reply spoke of entries that are no payments, and the latest payment has nothing to do with them.
    const isOfEntries = Object.keys(said).length === 0 && !recent.some(({ id }) => turn.before.mentioned?.includes(id))
    const entries = isOfEntries && /\b(?:it|that|those)\b/i.test(turn.text) ? await purposes(turn) : []
    if (entries[0]) return { reply: entries.join('\n'), mentioned: turn.before.mentioned }
    if (!action) return nearest(turn, meant, { once })
    const repeated =
      original &&
      action.verdict === 'hold' &&
      recent.find((one) => one !== action && one.to === action.to && one.amount === action.amount)
    if (repeated) return describeStatus(turn, repeated, purpose)

    const others = Object.keys(said)[0] ? [] : recent.filter(({ id }) => turn.before.mentioned?.includes(id))
    const each = await Promise.all(
      (others[1] ? others.slice(0, MAX_PURPOSES) : [action]).map((one) => describeStatus(turn, one, purpose)),
    )
    return merge(once ? [await tellIfOnce(turn, action), ...each] : each)
  },
})
