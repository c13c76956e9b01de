import { isAnswer, isBare } from './bare-answer.ts'
import type { Topic } from './dialogue.ts'
import { revise } from './follow-up.ts'
import * as Frame from './frame.ts'
import { continuing } from './going-on.ts'
import * as Line from './grammar/line.ts'
import type { Heard } from './heard.ts'
import type { Intent } from './intent.ts'
import { restsOnOthers } from './other-clauses.ts'
import { nameOf, Party } from './party.ts'
import { mayMeanAnother } from './pointing.ts'
import { type Reader, sceneOf } from './reader.ts'
import { named, obstacle, type Request } from './request.ts'

// A clause that the grammar reads in full may still not be meant as it stands: "No. Pay Dana 60" corrects something, and
// "and pay Dana 100" after "what if I pay Raj 100" only supposes. What stands around such a clause makes it a guess.

const TAKES_BACK = /^(?:no|nope|nah|wait|stop|hold on|hang on|never mind|nevermind|sorry|oops|actually)\b(?! more)/
const CORRECTS = /^(?:no|nope|sorry|oops|actually)\b|\binstead(?: [.!])?$/
const AGREES = /^(?:yes|yeah|yep|yup|ya)\b/
const GOES_ON = /^(?:(?:ok|oh|so) (?:, )?)?(?:and|also|plus|then|but)\b|\b(?:too|as well)(?: [.!])?$/
/** A rule with none of these may be a remark on the payment before it: "max 100 a month", "hold back 20". */
const OUTRIGHT = /\b(?:i|my|me|you|never|always|spend|limit|budget|reserve|block)\b/
const LETTER = /\b(?:hi|hello|hey|please|kindly|thanks|thank you)\b/
/** An order that ends so was sent before it was finished, and one "from now on" is for more than once. */
const UNFINISHED = /(?:\b(?:and|but|then|also|so|well|hmm|um|uh)|[,…–—-]|\. \.)$|\bfrom now on\b/
/** "I have 40 left" is about all of the ledger only if the talk is of nothing narrower. */
const NARROWER = /budget|goal|setAside|debt|owe|agent/i

function isForNow({ frames }: Topic): boolean {
  return frames.every(({ slots: { when = 'now' } }) => when === 'now')
}

function isForSame(frames: Frame.Frame[], last: Topic): boolean {
  const payees = last.frames.map(({ slots }) => JSON.stringify(slots.payee))
  return frames.some(({ slots }) => payees.includes(JSON.stringify(slots.payee)))
}

/** A whole order in answer to a question about a payment for later keeps that date: "pay Dana on Friday", "pay Dana 50". */
function dated({ intents }: Reader, [request, more]: Request[], last: Topic): Heard | undefined {
  const intent = named(intents, last.intent)
  const [[frame, another], [open, other]] = [request?.frames ?? [], last.frames]
  if (request?.intent.name !== 'pay' || more || !frame || another || !intent?.check || !open || other) return undefined
  const isForLater = last.stage === 'asked' && (intent.name === 'schedule' || !isForNow(last))
  const isOther = open.slots.payee && frame.slots.payee && !isForSame([frame], last)
  if (!isForLater || isOther || Frame.given(frame).includes('when')) return undefined
  return { requests: [{ ...request, intent, frames: [Frame.amend(open, frame)], guess: true }], follows: true }
}

/** Whether an order's verb may mean something else here: "send it to Acme" after an invoice, "give Raj 40" after a limit. */
function mayBeNoPayment({ frames, scene }: Request, words: string, before: Intent): boolean {
  if (/\bpay\b/.test(words) || !/^(?:Debts|Rules|Agents)$/.test(before.help.group)) return false
  if (/\b(?:give|it|that)\b/.test(words)) return true
  const names = frames.flatMap(({ slots }) => Party.safeParse(slots.payee).data ?? []).map(nameOf)
  return before.help.group === 'Debts' && names.some((name) => scene.subjects?.people?.includes(name))
}

/** Whether the turn before gives a request another meaning than it has alone. */
function restsOnLast(request: Request, words: string, last: Topic, before: Intent): boolean {
  const { intent, frames, ranges } = request
  if (TAKES_BACK.test(words) && ranges?.[0]?.start !== 0) return true
  const isAlike = last.intent === intent.name && isForNow(last)
  const wasPlainQuestion = /^(?:balance|history|income)$/.test(last.intent) && !last.frames[0]?.slots.supposed
  if (GOES_ON.test(words) && !wasPlainQuestion && !(isAlike && last.stage === 'done')) return true
  if (intent.kind === 'pay' && mayBeNoPayment(request, words, before)) return true
  // After a schedule, a list or a payment that has left, "yes, pay Raj 30" agrees to that, and is no order of its own.
  if (AGREES.test(words) && !(isAlike && last.stage !== 'done' && !last.frames[1])) return true
  // An order may only repeat a schedule, or answer a question about something other than a payment.
  if (intent.check && !isAlike && (last.stage === 'asked' || (!isForNow(last) && isForSame(frames, last)))) return true
  // While the difference of a mistake waits as a draft, a whole order may only restate what was due.
  if (
    intent.check &&
    last.stage === 'waiting' &&
    last.frames.some(({ slots }) => slots.mistake) &&
    isForSame(frames, last)
  )
    return true
  // "Send only 40" is about the payment that is open, and no limit.
  const isOpen = last.stage === 'asked' || (last.stage === 'waiting' && last.guess)
  const isRule = intent.help.group === 'Rules' || (intent.name === 'block' && /\bagain\b/.test(words))
  if (isRule && /^(?:pay|schedule)$/.test(last.intent) && (isOpen || !OUTRIGHT.test(words))) return true
  if (intent.name === 'adjustBalance') return NARROWER.test(last.intent)
  // "I paid Dana 30" may be the payment that was just made, which the ledger has already.
  const amounts = last.intent === 'pay' ? last.frames.map(({ slots }) => slots.amount) : []
  return intent.kind === 'record' && frames.some(({ slots }) => slots.amount && amounts.includes(slots.amount))
}

/** Whether an order may be text that the owner only passes on: what a note should say, or a message that they doubt. */
function isPassedOn({ intents, dialogue }: Reader, { frames }: Request, words: string): boolean {
  const { last, subject, offer } = dialogue ?? {}
  if (last?.stage === 'waiting' && named(intents, last.intent)?.help.group === 'Safety') return true
  if (/^(?:note|schedule)$/.test(offer?.intents[0] ?? '')) return true
  const isToStranger = frames.some(({ slots }) => {
    const party = Party.safeParse(slots.payee).data
    return party && !('name' in party)
  })
  const isLetter = LETTER.test(words) && Boolean(offer ?? named(intents, subject)?.aside)
  return isToStranger && (isLetter || subject === 'aboutScams')
}

/**
 * Whether an answer may leave the order other than it was meant: "2" for the second of two amounts, "80" for what is
 * halved, one share of a total, "today" for what was to repeat, or any word in place of a stranger's name.
 */
function isDoubtfulAnswer({ frames }: Request, last: Topic): boolean {
  return last.frames.some(({ slots, faults }, at) => {
    const { payee, amount, ...others } = faults
    const answered = frames[at]
    if (last.stage !== 'asked' || !answered) return false
    if (Object.keys(others)[0] || (payee && answered.faults.payee)) return true
    if (amount) return !amount.message.includes('more than one amount') || /^[12]$/.test(String(answered.slots.amount))
    return slots.amount === undefined && last.frames.length > 1
  })
}

/** "No, I owe Priya 15" after "I owe Priya 12" corrects that record, and makes no second one. */
function correction(reader: Reader, [request, more]: Request[], last: Topic): Heard | undefined {
  const [frame, another] = request?.frames ?? []
  if (!request || more || !frame || another || last.stage !== 'done' || last.intent !== request.intent.name)
    return undefined
  const isAdded = request.intent.help.group === 'Debts' || request.intent.name === 'setAside'
  if (!isAdded || !request.intent.correct || obstacle(request)) return undefined
  const found = revise(reader.intents, last, frame, sceneOf(reader), { correction: true, more: false, unsure: true })
  return found && { requests: [found.request], follows: true }
}

/** What was heard, with each change that is in such doubt made a guess. */
export function reconsider(reader: Reader, line: Line.Line, heard: Heard): Heard {
  const { requests, follows } = heard
  const { last, digressed } = reader.dialogue ?? {}
  const before = named(reader.intents, last?.intent)
  const words = Line.words(line)
  const changes = requests.filter(({ intent }) => intent.acts && !intent.urgent)
  const corrected = !follows && last && CORRECTS.test(words) ? correction(reader, changes, last) : undefined
  const joined = corrected ?? (!follows && last && dated(reader, changes, last))
  if (joined) return joined
  const astray = follows ? [] : requests.filter((request) => mayMeanAnother(reader, line, request, requests))
  // To remove what is only asked for is to drop that.
  const dropped = astray[0] && !requests[1] ? continuing(reader, line, [{ ...astray[0], guess: true }]) : undefined
  if (dropped?.requests[0]?.intent.kind === 'cancel') return dropped
  const isInDoubt = (request: Request): boolean => {
    const isOrder = request.intent.kind === 'pay'
    if (isAnswer(request)) return !request.guess && !isBare(reader, line, request, requests)
    if (astray.includes(request)) return true
    if (!changes.includes(request)) return false
    if (isOrder && UNFINISHED.test(words)) return true
    // After a sum or a side question, "no, 4" and "and pay Dana 100" may go on from that.
    if (digressed && (follows || GOES_ON.test(words))) return true
    if (follows) return isOrder && Boolean(last && isDoubtfulAnswer(request, last))
    if (isOrder && isPassedOn(reader, request, words)) return true
    return (
      restsOnOthers(line, request, requests) || Boolean(last && before && restsOnLast(request, words, last, before))
    )
  }
  return { ...heard, requests: requests.map((request) => (isInDoubt(request) ? { ...request, guess: true } : request)) }
}
