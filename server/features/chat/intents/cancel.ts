import { isDeepStrictEqual } from 'node:util'
import type { Hex } from 'viem'
import * as f from '../../../../shared/api/fields.ts'
import * as Money from '../../../../shared/money.ts'
import { get } from '../../../actions/list.ts'
import { payeeCards } from '../../../actions/present.ts'
import { mayStillBePaid, stop } from '../../../actions/stop.ts'
import type { ActionRow } from '../../../db/tables/core.ts'
import type { Scope, Tx } from '../../../journal/journal.ts'
import type { Cards } from '../../intent/dialogue.ts'
import { examples } from '../../intent/examples/index.ts'
import type { Party } from '../../intent/party.ts'
import { stems } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { locate } from '../../names/request.ts'
import { type Acting, define, type Outcome, type Turn } from '../definition.ts'
import * as Drafts from '../drafts.ts'
import { nearestAnswer } from '../fixed-answers.ts'
import { merge } from '../reply.ts'
import { describeOpen } from '../still-waiting.ts'
import { takeBack } from '../take-back.ts'
import { who } from '../words.ts'
import { toNudge } from './answers.ts'
import { dropDraftsOf, Rule } from './rules/drafted.ts'
import { FREEZE } from './switches.ts'

/** A guess at a no gives way to a fixed answer that fits this well. */
const PLAINLY = 0.35

async function named(at: Scope, { to, amount }: ActionRow): Promise<string> {
  return `${Money.usdc(amount)} to ${who({ to, ...(await payeeCards(at, [to]))(to) })}`
}

const TOO_LATE: Partial<Record<ActionRow['status'], string>> = {
  submitted: 'was already signed. I no longer send it, but a node that has it may still pay it.',
  confirmed: 'was already paid, and a payment on the chain can’t be reversed. Only the payee can send it back.',
}

/** Cancels a payment if it has not left, and says what became of it. */
async function cancelPayment(turn: Acting, tx: Tx, id: Hex): Promise<Outcome> {
  const before = await get(tx, id)
  await stop(turn.context, tx, {
    statuses: ['held', 'queued'],
    where: (action) => action.id === id,
    note: 'You cancelled it.',
  })
  const after = await get(tx, id)
  const fate =
    TOO_LATE[mayStillBePaid(after) ? 'submitted' : after.status] ??
    (after.status === before.status
      ? 'had already ended unpaid, so there is nothing to cancel.'
      : 'is cancelled. Nothing was paid.')
  return { reply: `${await named(tx, before)} ${fate}`, payments: [id] }
}

const TO_STOP_ALL = 'To stop all payments, tap Freeze.'

function paymentsAmong({ sql, owner }: Scope, ids: string[], statuses: ActionRow['status'][]): Promise<ActionRow[]> {
  return sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner, kind: 'payment' }))
    .where('status', 'in', statuses)
    .where('id', 'in', ['0x', ...ids] as Hex[])
    .execute()
}

/** After a payment that has just left, "okay" would sound as though it were called back. */
async function tooLateFor(at: Scope, mentioned: string[]): Promise<string | undefined> {
  const [action, another] = await paymentsAmong(at, mentioned, ['submitted', 'confirmed'])
  if (!action || another) return undefined
  return `${await named(at, action)} has already gone, and I can’t take it back. Only the payee can return it.`
}

/** A "no" takes back no payment that was only spoken of, so the owner is told that it still waits. */
async function stillHeld(at: Scope, mentioned: string[]): Promise<Outcome> {
  const [action, another] = await paymentsAmong(at, mentioned, ['held'])
  if (!action) return { reply: '' }
  if (another) return { reply: 'Those payments are still waiting for you. Say which one to reject.' }
  const reply = `${await named(at, action)} is still waiting for you.`
  return { reply, payments: [action.id], suggestions: ['Cancel that payment'] }
}

/**
 * What a "no" is about: the last reply's cards or, if it left none, those that a question interrupted. Of these, a bare
 * "no" reaches only drafts, since it may well answer something else.
 */
async function meantBy({ at, before, unfinished }: Turn, outright: boolean): Promise<Cards> {
  // A yes that was turned down has left its drafts open.
  const refused = (await Drafts.open(at)).map(({ id }) => id).filter((id) => before.confirmed?.includes(id))
  if (refused[0]) return { ...before, drafts: [...before.drafts, ...refused] }
  const earlier = unfinished?.cards
  if (!earlier || before.drafts[0] || before.payments[0] || before.proposals[0]) return before
  return outright ? earlier : { ...before, drafts: earlier.drafts }
}

/** A guess ends no payment or proposal. Dropping a draft loses nothing, and leaves none for a later yes. */
async function dropOnlyDrafts(turn: Acting, { drafts, payments, proposals }: Cards, button: string): Promise<Outcome> {
  return turn.once(async (tx) => {
    const dropped = await takeBack(turn.context, tx, { drafts }, 'You cancelled it.')
    const rest = await describeOpen(tx, { payments, proposals })
    if (!rest) return { reply: dropped ? 'Okay, I dropped that.' : 'Okay. Anything that I had already done stands.' }
    const lead = dropped ? 'I dropped only the draft.' : 'Nothing is dropped yet.'
    return {
      reply: `${lead} ${rest} To drop it, say “${button.toLowerCase()}”.`,
      mentioned: payments,
      suggestions: [button],
    }
  })
}

/** Whether the payment that a message names is the one draft. */
async function isDrafted(turn: Turn, [only, another]: string[], payee?: Party, amount?: string): Promise<boolean> {
  if (!only || another || !(payee ?? amount)) return false
  const { card } = (await Drafts.get(turn.at, only)).content
  return (!amount || card.amount === amount) && (!payee || card.to === (await locate(turn, payee)).to)
}

/** Whatever else waits is not this conversation's to drop, and must not be taken for dropped. */
function dropAll(turn: Acting, { drafts, payments, proposals }: Cards): Promise<Outcome> {
  return turn.once(async (tx) => {
    const dropped = await takeBack(turn.context, tx, { drafts }, 'You cancelled it.')
    const what = dropped > 1 ? 'those drafts' : 'that draft'
    const lead = dropped ? `I dropped ${what}, and nothing else.` : 'Nothing is dropped yet.'
    const more = (payments[0] ?? proposals[0]) ? ['Cancel that'] : []
    return {
      reply: `${lead} You can ${more[0] ? 'drop what I last offered, or ' : ''}reject every payment that waits.`,
      suggestions: [...more, 'Reject all', FREEZE],
    }
  })
}

/** Of several drafts, those that a message names, as "moved off Vercel, drop it" does. Empty if it names none or all. */
async function namedDrafts({ at, text }: Turn, drafts: string[]): Promise<{ id: string; summary: string }[]> {
  const rows = await Promise.all(drafts.map((id) => Drafts.get(at, id)))
  const all = rows.map(({ id, content }) => ({ id, summary: content.card.summary, words: stems(content.card.summary) }))
  const telling = stems(text).filter((word) => !all.every(({ words }) => words.includes(word)))
  const named = all.filter(({ words }) => telling.some((word) => words.includes(word)))
  return named.length < all.length ? named : []
}

export const cancel = define({
  name: 'cancel',
  kind: 'cancel',
  help: { group: 'Paying', label: 'Cancel a payment', say: 'cancel that payment' },
  examples: examples.cancel,
  slots: {
    payee: Slot.knownPayee(['[to|for] {@:mention}', 'to {@:pronoun}']),
    stranger: Slot.custom({ schema: f.text(500), read: (said) => said.stranger() }),
    amount: Slot.amount(),
    payment: Slot.flag('payment|transfer|transaction'),
    stop: Slot.flag('stop'),
    outright: Slot.flag(),
    waits: Slot.flag(),
    all: Slot.flag('all|both|everything'),
    /** `removeRule` fills this when it hands over. */
    rule: Slot.custom({ schema: Rule, read: () => undefined }),
  },
  patterns: [
    '[no|nah|actually|wait|oops|ugh|never mind|nvm] (no|nope|nah|n|(stop: stop) [it|that]|(waits: wait|hold on)|(outright: (cancel|scrap|drop|forget) (it|that)|cancel [the draft])|never mind|scratch that|do not (do|send|pay) (it|that)|[no] do not freeze [it|anything]|not now|leave it) [wait]',
    "[[actually|wait|oops] no [,]] (cancel|(stop: stop)|reverse|undo|take back|forget|scrap) ([the|that|this|my|a] [last|latest] [{amount}]|{payee:known} 's) (payment: payment|transfer|transaction) [of {amount}] [to {payee}]",
    '(unsure: cancel) the {amount} [one]',
    "(unsure: cancel) {payee:known} ['s]",
  ],
  sequels: [
    {
      after: ['pay'],
      pattern: '(cancel|(stop: stop)|delete) the {payee:known} (payment: payment|transfer)',
      carry: ({ payee, when = 'now' }, said) =>
        when === 'now' && isDeepStrictEqual(payee, said.payee) ? {} : undefined,
    },
  ],
  resolve(slots, { last }) {
    const { payee, amount, payment, stop, waits } = slots
    const isTheirs = last?.frames.some((frame) => isDeepStrictEqual(frame.slots.payee, payee))
    return {
      ...slots,
      /** Set where the talk is of something that the words fit as well as they do the latest payment. */
      hasRival: (payment && !amount && last && (!payee || (isTheirs && last.stage !== 'done'))) || undefined,
      /** Set for a "wait" or a "stop" straight after an order, which may not have left yet. */
      halts: ((waits ?? stop) && last?.intent === 'pay') || undefined,
    }
  },
  async respond(turn, { payee, stranger, amount, payment, stop, outright, all, rule, hasRival, halts }, understood) {
    if (rule) return dropDraftsOf(turn, rule)
    if (stranger)
      return {
        reply: `“${stranger}” is none of your contacts, so I cancelled nothing. I can cancel only a payment from your vault that has not left yet.`,
        suggestions: ['See what is waiting'],
      }
    const cards = await meantBy(turn, Boolean(outright) || understood.certainty === 'guess')
    const { drafts, payments, proposals } = cards
    const { mentioned = [] } = turn.before
    const left = drafts.length + payments.length + proposals.length
    const freeze = stop ? { suggestions: [FREEZE] } : {}
    const exact = understood.certainty === 'exact'
    if (all && !payee && !amount) return dropAll(turn, cards)
    // "That payment" is what the last reply left, unless that is several payments, or a change of another kind.
    const isOrder = payments.length === 1 || (!payments[0] && /^(?:pay|schedule)$/.test(turn.unfinished?.intent ?? ''))
    const drafted = left === 1 && (await isDrafted(turn, drafts, payee, amount))
    if (drafted || (!payee && !amount && (!payment || drafts[0] || (isOrder && left > 0 && (exact || !payments[0]))))) {
      const nudged = await toNudge(turn, understood)
      if (nudged) return nudged
      // With nothing to drop, "don't count it yet" is about how things work.
      const fitting = !exact && !stop && left === 0 && (await nearestAnswer(turn, [], { other: PLAINLY }))
      if (fitting) return fitting
      // After talk of something else, "that" may be no payment at all.
      const isFar = payments.some((id) => !turn.before.payments.includes(id) && !mentioned.includes(id))
      if ((!exact || isFar) && left > drafts.length)
        return dropOnlyDrafts(turn, cards, exact ? 'Cancel that payment' : 'Cancel that')
      const [queued, another] = left === 0 && halts && exact ? await paymentsAmong(turn.at, mentioned, ['queued']) : []
      if (queued && !another) return { ...(await turn.once((tx) => cancelPayment(turn, tx, queued.id))), ...freeze }
      const some = left === drafts.length ? await namedDrafts(turn, drafts) : []
      if (some[0])
        return turn.once(async (tx) => {
          const dropped = await takeBack(turn.context, tx, { drafts: some.map(({ id }) => id) }, 'You cancelled it.')
          const what = some.map(({ summary }) => `“${summary}”`).join(' ')
          return {
            reply: dropped === some.length ? `I dropped only this: ${what}` : 'Some of that was no longer waiting.',
          }
        })
      return turn.once(async (tx) => {
        const dropped = await takeBack(turn.context, tx, cards, 'You cancelled it.')
        if (dropped === 0) {
          const stands = 'Anything that I had already done stands.'
          const gone = await tooLateFor(tx, mentioned)
          const reply = stop ? `${TO_STOP_ALL} ${stands}` : gone ? `${gone} ${stands}` : `Okay. ${stands}`
          return merge([{ reply, ...freeze }, await stillHeld(tx, mentioned)])
        }
        const reply =
          dropped === left ? 'Okay, I dropped that.' : 'I dropped what was still waiting. The rest was already done.'
        return { reply: stop ? `${reply} ${TO_STOP_ALL}` : reply, ...freeze }
      })
    }

    let latest = turn.at.sql
      .selectFrom('actions')
      .selectAll()
      .where((eb) => eb.and({ owner: turn.at.owner, kind: 'payment' }))
    if (payee) latest = latest.where('to', '=', (await locate(turn, payee)).to)
    if (amount) latest = latest.where('amount', '=', Money.from(amount))
    const recent = await latest.orderBy('seq', 'desc').limit(50).execute()
    const action = recent.find(({ id }) => mentioned.includes(id)) ?? recent[0]
    if (!action)
      return { reply: 'I find no such payment, so there is nothing to cancel.', suggestions: ['See what is due'] }
    const inView = mentioned[0] ? mentioned : (turn.unfinished?.cards?.payments ?? [])
    const isShown = inView.includes(action.id) && (Boolean(payee ?? amount) || !inView[1])
    if ((exact && (isShown || !hasRival)) || !['held', 'queued'].includes(action.status))
      return { ...(await turn.once((tx) => cancelPayment(turn, tx, action.id))), ...freeze }
    return {
      reply: `Do you mean ${await named(turn.at, action)}?`,
      payments: [action.id],
      // While the last reply's cards stand, "that payment" would mean those.
      suggestions: [
        left > 1 || (left > 0 && !payments.includes(action.id))
          ? `Cancel the ${Money.format(action.amount)} payment`
          : 'Cancel that payment',
      ],
    }
  },
})
