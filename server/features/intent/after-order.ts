import { When } from '../../../shared/api/when.ts'
import type { Topic } from './dialogue.ts'
import { find } from './finders.ts'
import * as Line from './grammar/line.ts'
import type { Said } from './grammar/said.ts'
import { everywhere, seek } from './grammar/seek.ts'
import { holds } from './grammar/terms.ts'
import type { Heard } from './heard.ts'
import { asking, inClauses, matched } from './order-clauses.ts'
import { nameOf, Party } from './party.ts'
import { type Reader, sceneOf, topicsOf } from './reader.ts'
import { named } from './request.ts'

// A payment that rests on what came before: one that was wrong, turned down or only told of, or one of a schedule.

type Sent = { payee: Party; amount: string; memo?: unknown }

const WRONG_PAYEE = /\bwrong (?:person|guy|girl|one|name|contact|payee|friend)\b/
const DID_IT = '(no|wait|sorry|oops|actually) [,|.|!] {known} (did|made) (that|those|these|them|it) [one|ones] {end}'
const ONLY_A_NAME = '(no|wait|sorry|oops|ugh|,|.|!)* (no|sorry|oops) [wait] [,|.|!] [to] {known}'
const COST =
  '(was|were|cost|(came|comes) (to|out at)|should have been|agreed [on]|(supposed|meant) to be|(quoted|invoiced|billed|charged) [me]) (actually|really|only|just|more like)* {amount:number}'
const DIFFERENCE =
  '(send|pay|give) [{payee:pronoun}|{payee:known}] (the (difference|extra|rest)|what is missing) [to {payee:known}] [now]'
const ABOUT_THAT =
  /\b(?:it|that|they|those|(?:my|the) (?:share|half|part|extra|difference)|says|said|agreed|turns out|s?he (?:invoiced|billed|charged))\b/
const PAYMENT_ID = /^0x[\da-f]{64}$/

/** The one payment that was just made, or that the last answer was about. */
function lastSent(reader: Reader): Sent | undefined {
  const [{ intent = '', stage, frames: [frame, another] = [] } = {}] = topicsOf(reader) as Partial<Topic>[]
  const { payee: party, amount, memo, when = 'now', instalment, mistake } = frame?.slots ?? {}
  const payee = Party.safeParse(party).data
  if (!payee || another || stage !== 'done') return undefined
  if (intent === 'pay')
    return when === 'now' && !instalment && !mistake ? { payee, amount: String(amount), memo } : undefined
  const { mentioned: [id = '', more] = [], shown } = reader.dialogue?.cards ?? {}
  // An entry that was only typed is corrected in the ledger.
  const isOnePayment = /^(?:history|paymentStatus|why)$/.test(intent) && PAYMENT_ID.test(id) && !more
  // After "the largest" or "the first", the figure that was shown is a total.
  const isPicked = frame?.slots.measure ?? (frame?.slots.shape as { limit?: number } | undefined)?.limit
  return isOnePayment && shown && !isPicked ? { payee, amount: shown.amount } : undefined
}

/** News that a payment was wrong: "not Sam, Raj flew it", "he says they were 42". What is missing becomes a draft. */
export function ofSent(reader: Reader, line: Line.Line): Heard | undefined {
  const sent = lastSent(reader)
  if (!sent || line.text.includes('?')) return undefined
  const mistake = { payee: sent.payee, amount: sent.amount }
  const message = { line, scene: sceneOf(reader) }
  const isOld = (said: Said): boolean => nameOf(said.payee().party) === nameOf(sent.payee)
  const others = everywhere(message, '{payee:known}').filter((said) => !isOld(said))
  const figures = everywhere(message, '{amount:number}').filter((said) => said.amount() !== sent.amount)
  const words = Line.words(line)
  const isDenied = WRONG_PAYEE.test(words) || everywhere(message, '(not|was not) [to|for] {payee:known}').some(isOld)
  const memo = sent.memo ? { memo: sent.memo } : {}
  const isRenamed = isDenied || seek(message, DID_IT) || matched(reader, line, ONLY_A_NAME)
  if (isRenamed && others[0] && !others[1] && !figures[0])
    return asking(reader, 'pay', { ...mistake, ...memo, payee: others[0].payee().party, mistake })

  const [cost] = everywhere(message, COST).filter((said) => said.amount() !== sent.amount)
  // "The taxi was 20" is about something else.
  const isThat = ABOUT_THAT.test(words)
  const hasOwnRequest =
    /\b(?:owes?|split|record|log|note|invoice|request|another|also|too|total|altogether|between|how|what|why|did)\b/.test(
      words,
    )
  if (!cost || figures[1] || others[0] || !isThat || hasOwnRequest) return undefined
  return asking(reader, 'pay', { ...mistake, ...memo, amount: cost.amount(), mistake })
}

const SEND_IT = '(send|pay) (it|that) [over] to ({payee:pronoun}|{payee:known}) [now]'

/** "Send it to her" and "send the difference" ask for the payment that already waits, and for no second one. */
export function urging(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const { payee, mistake, when = 'now' } = topic.frames[0]?.slots ?? {}
  if (topic.stage !== 'waiting' || topic.frames[1] || when !== 'now' || topicsOf(reader)[0] !== topic) return undefined
  const [said] = inClauses(line, (clause) => matched(reader, clause, mistake ? `${SEND_IT}|${DIFFERENCE}` : SEND_IT))
  const [theirs, meant] = [Party.safeParse(payee).data, said?.partyIfAny()]
  return said && theirs && nameOf(meant ?? theirs) === nameOf(theirs)
    ? asking(reader, 'confirm', { urging: true })
    : undefined
}

const ANYWAY =
  '[yes|yeah|fine] [,] [just] (go ahead|(pay|send) (it|that|{pronoun}) [now|today|anyway]|(make it|send|pay|do) {amount} [in (dollars|usdc)] [now|today] [as a deposit|up front])'

/** After words that were taken for no order, "pay it" or "make it 54" is one, for the payee whom they named with an amount. */
export function ofRefused(reader: Reader, line: Line.Line): Heard | undefined {
  const { subject, last, unfinished, figure } = reader.dialogue ?? {}
  const payee = Party.safeParse(figure?.party).data
  if (subject !== 'pay' || last || unfinished || !payee) return undefined
  const [said, more] = inClauses(line, (clause) => matched(reader, clause, ANYWAY))
  const amount = said?.amountIfAny() ?? figure?.amount
  return said && !more && amount ? asking(reader, 'pay', { payee, amount }) : undefined
}

const PAY_THAT =
  '[yes|yeah|yep|fine] [,] [just|go ahead and] (pay|send) [{payee:pronoun}] (it|that [amount]) [over] [to ({payee:known}|{payee:pronoun})] [now|today|(due: on the due date|when it is due|automatically|from here|for me)]'

/** The order that a message would be, had it asked for one: 'Bob wrote "all done, 85 when you can"'. */
function toldOf(reader: Reader, text: string): Record<string, unknown> {
  const [intent, line] = [named(reader.intents, 'pay'), Line.of(text.replace(/["“”]/g, ' '), reader)]
  const all = [{ start: 0, end: line.tokens.length }]
  const [frame, another] = intent ? find({ ...intent, check: undefined }, line, all, sceneOf(reader)).frames : []
  return another || frame?.faults.payee ? {} : (frame?.slots ?? {})
}

/** "Pay it" means the sum that was just told of, in a bill or in a message that asked for nothing. */
export function ofTold(reader: Reader, line: Line.Line): Heard | undefined {
  const { offer, figure, last, payee: lastParty } = reader.dialogue ?? {}
  const bill =
    last?.intent === 'addBill' && last.stage !== 'asked' && !last.frames[1] ? last.frames[0]?.slots : undefined
  if (!bill && (!offer || topicsOf(reader)[0])) return undefined
  const [said, more] = inClauses(line, (clause) => matched(reader, clause, PAY_THAT))
  if (!said || more) return undefined
  const { payee: theirs, amount, sum, memo = bill?.name, when } = bill ?? toldOf(reader, offer?.text ?? '')
  const payee = said.partyIfAny() ?? theirs ?? (bill ? figure?.party : lastParty)
  const isLater = said.has('due') && (bill || /due/.test(said.word('due')))
  if (!payee || !amount || (isLater && !when)) return undefined
  const slots = JSON.parse(
    JSON.stringify({ payee, amount, memo, sum: bill ? undefined : sum, when: isLater ? when : undefined }),
  )
  const heard = asking(reader, 'pay', slots)
  return heard && { ...heard, replaces: isLater && last?.stage === 'waiting' ? last : undefined }
}

const SAME = '[send|pay|do] [the] same [again|amount] (to|for) {payee:known} ([,] {payee:known})* [,] and {payee:known}'

/** "The same to Raj and Priya" is a payment to each. */
export function forOthers(reader: Reader, line: Line.Line, { frames, stage }: Topic): Heard | undefined {
  const [frame, another] = frames
  const { amount, memo, when, instalment, mistake } = frame?.slots ?? {}
  const said =
    amount && !another && !instalment && !mistake && stage !== 'asked' ? matched(reader, line, SAME) : undefined
  const same = { amount, ...(memo ? { memo } : {}), ...(when ? { when } : {}) }
  return said && asking(reader, 'pay', ...said.each('payee').map((one) => ({ ...same, payee: one.payee().party })))
}

const THIS_PERIOD =
  "({date}|this (month|week)) 's|this (months|weeks)|(paid|owe|missed) [for] ({date}|this (month|week))"

/** "Send January's now", after a schedule that starts later, is one payment besides it. */
export function catchingUp(reader: Reader, line: Line.Line, { frames: [frame, another] }: Topic): Heard | undefined {
  const when = When.safeParse(frame?.slots.when).data
  const words = Line.words(line)
  const isOrder =
    /\b(?:send|pay|do)\b.* (?:now|today|right away)\b/.test(words) && !/\bnot\b(?! (?:yet )?paid)|\?/.test(words)
  if (!frame || another || !when?.every || when.date <= sceneOf(reader).today.toString()) return undefined
  if (!isOrder || holds(line, 'number') || holds(line, 'known') || !seek({ line, scene: sceneOf(reader) }, THIS_PERIOD))
    return undefined
  const { payee, amount, memo } = frame.slots
  return payee && amount ? asking(reader, 'pay', { payee, amount, ...(memo ? { memo } : {}) }) : undefined
}
