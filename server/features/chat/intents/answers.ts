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
import { openFrame } from '../../intent/follow-up.ts'
import * as Frame from '../../intent/frame.ts'
import type { Understood } from '../../intent/intent.ts'
import { stems } from '../../intent/remembered.ts'
import { named as intentNamed } from '../../intent/request.ts'
import * as Slot from '../../intent/slot.ts'
import { locate } from '../../names/request.ts'
import { answerNudge } from '../after-turn.ts'
import { carryOut } from '../carry-out.ts'
import { type Acting, define, type Outcome, type Turn } from '../definition.ts'
import * as Drafts from '../drafts.ts'
import { nearestAnswer } from '../fixed-answers.ts'
import { merge } from '../reply.ts'
import { refusal } from '../steps.ts'
import { stillWaiting } from '../still-waiting.ts'
import { takeBack } from '../take-back.ts'
import { who } from '../words.ts'
import { GO } from './phrases.ts'
import { dropDraftsOf, Rule } from './rules/drafted.ts'
import { FREEZE } from './switches.ts'

/** A yes or a no answers a nudge only if the last reply left nothing else that it could mean. */
async function toNudge(turn: Turn, understood: Understood): Promise<Outcome | undefined> {
  const { drafts, payments, proposals } = turn.before
  return drafts.length + payments.length === 0 && proposals.length <= 1 ? answerNudge(turn, understood) : undefined
}

/** A guess at a no gives way to a fixed answer that fits this well. */
const PLAINLY = 0.35

const TAP_ONE = 'To be sure, tap Confirm on the draft that you mean.'

/** After a question in between, a yes may answer something else. The draft is shown again, so that the next is about it. */
async function showAgain(turn: Turn): Promise<Outcome | undefined> {
  const { at, unfinished } = turn
  const waiting = (await Drafts.open(at)).filter(({ id }) => unfinished?.cards?.drafts.includes(id))
  if (!waiting[0]) return undefined
  return {
    reply: `${await stillWaiting(turn)}\nIf you mean that, you can also say “yes” again.`,
    drafts: waiting.map(Drafts.present),
  }
}

/** What people put after a yes. Only "send" and "pay" agree to a payment: "yes, log it" asks for no money to move. */
const DO_IT =
  '((paying: pay|send (him|her|them))|send|(unpaying: save|add|update|change|log|record|mark|note|track|create|set|schedule|block|lock)) [it|that|him|her|them] [up]'

/** "Yes" is as good as a tap, but only in so many words, and only when there is one thing that it can mean. */
export const confirm = define({
  name: 'confirm',
  kind: 'confirm',
  help: { group: 'Talk', label: 'Yes', say: 'yes' },
  examples: examples.confirm,
  slots: { urging: Slot.flag('go|do|send|pay'), paying: Slot.flag(), unpaying: Slot.flag() },
  patterns: [
    `(yes|yeah|yep|yup|y|yea|ya) [,] [[please] do [it|that]|confirm|go (ahead|for it)|[that is] (right|correct|it|fine|the one)|i am sure|${DO_IT}]|confirm [it|that]|confirmed|do it|go ahead|that is (right|correct)|correct`,
    `(unsure: ok|sure|fine|alright|sounds good|si|oui|ja|👍|(urging: ${GO}))`,
  ],
  resolve(slots, { last }, intents) {
    const intent = last && intentNamed(intents, last.intent)
    const frame = intent && openFrame(intent, last)
    return { ...slots, question: frame && Frame.obstacle(intent, frame)?.message }
  },
  async respond(turn, { urging, paying, unpaying, question }, understood) {
    const nudged = await toNudge(turn, understood)
    if (nudged) return nudged
    const { drafts, confirmed = [], payments, proposals } = turn.before
    const exact = understood.certainty === 'exact'
    const latest = confirmed.at(-1)
    if (!drafts[0] && latest && exact) {
      // The dialogue counts a yes even where it was turned down for fitting several drafts.
      if ((await Drafts.get(turn.at, latest)).status === 'open') return { reply: TAP_ONE }
      return merge([{ reply: 'You had already confirmed that.' }, await carryOut(turn, latest)])
    }
    if (!drafts[0] && (payments[0] ?? proposals[0]))
      return { reply: 'That takes your wallet’s signature, so use the button on its card.', payments, proposals }
    if (!drafts[0]) {
      if (question) return { reply: `I still need one thing. ${question}` }
      const again = exact && (await showAgain(turn))
      if (again) return again
      const none =
        exact || urging || /\bye(?:s|ah|p)\b/i.test(turn.text)
          ? 'There’s no draft waiting for a yes, so nothing more was done.'
          : 'Okay.'
      return { reply: (await stillWaiting(turn)) ?? none }
    }
    const contents = await Promise.all(drafts.map(async (id) => (await Drafts.get(turn.at, id)).content))
    // "Yes, but later" has changed nothing, and the next yes must not be given in the belief that it has.
    const asItStands = `That takes it as it stands: ${contents.map(({ card }) => `“${card.summary}”`).join(' ')}`
    if (!exact)
      return {
        reply: `To be sure, say “yes” or tap Confirm. ${asItStands} For anything else, tell me the change.`,
        suggestions: ['Yes', 'No'],
      }
    const kinds = new Set(contents.map(({ intent }) => intent.kind))
    if (unpaying && kinds.has('pay')) return { reply: 'That draft would pay now. If you mean that, tap Confirm on it.' }
    if (paying && !kinds.has('pay') && !kinds.has('schedule'))
      return { reply: 'That draft pays nobody. If you mean it all the same, tap Confirm on it.' }
    if (kinds.size > 1) return { reply: TAP_ONE }
    const outcomes = []
    // One that is turned down must not hide what the others did.
    for (const id of drafts) outcomes.push(await carryOut(turn, id).catch(refusal))
    return merge(outcomes)
  },
})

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

async function isDrafted({ at }: Turn, drafts: string[], amount: string): Promise<boolean> {
  const [only, another] = drafts
  return Boolean(only && !another && (await Drafts.get(at, only)).content.card.amount === amount)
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
    all: Slot.flag('all|both|everything'),
    /** `removeRule` fills this when it hands over. */
    rule: Slot.custom({ schema: Rule, read: () => undefined }),
  },
  patterns: [
    '[no|nah|actually|wait|oops|ugh|never mind|nvm] (no|nope|nah|n|(stop: stop) [it|that]|wait|hold on|(outright: (cancel|scrap|drop|forget) (it|that)|cancel [the draft])|never mind|scratch that|do not (do|send|pay) (it|that)|[no] do not freeze [it|anything]|not now|leave it) [wait]',
    "[[actually|wait|oops] no [,]] (cancel|(stop: stop)|reverse|undo|take back|forget|scrap) ([the|that|this|my|a] [last|latest] [{amount}]|{payee:known} 's) (payment: payment|transfer|transaction) [of {amount}] [to {payee}]",
    '(unsure: cancel) the {amount} [one]',
    "(unsure: cancel) {payee:known} ['s]",
  ],
  async respond(turn, { payee, stranger, amount, payment, stop, outright, all, rule }, understood) {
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
    // Whatever else waits is not this conversation's to drop, and must not be taken for dropped.
    if (all && !payee && !amount)
      return {
        reply: 'Nothing is dropped yet. You can drop what I last offered, or reject every payment that waits.',
        suggestions: ['Cancel that', 'Reject all', FREEZE],
      }
    const drafted = amount && (await isDrafted(turn, drafts, amount))
    if (drafted || (!payee && !amount && (!payment || drafts[0] || (payments[0] && exact)))) {
      const nudged = await toNudge(turn, understood)
      if (nudged) return nudged
      // With nothing to drop, "don't count it yet" is about how things work.
      const fitting = !exact && !stop && left === 0 && (await nearestAnswer(turn, [], { other: PLAINLY }))
      if (fitting) return fitting
      // Dropping a draft loses nothing, but a guess ends no payment or proposal.
      if (!exact && left > drafts.length)
        return {
          reply: 'Nothing is dropped yet. To drop what is waiting, say “cancel that”.',
          suggestions: ['Cancel that'],
        }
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
    if (exact || !['held', 'queued'].includes(action.status))
      return { ...(await turn.once((tx) => cancelPayment(turn, tx, action.id))), ...freeze }
    return {
      reply: `Do you mean ${await named(turn.at, action)}?`,
      payments: [action.id],
      suggestions: ['Cancel that payment'],
    }
  },
})
