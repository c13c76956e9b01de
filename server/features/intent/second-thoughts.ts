import type { Topic } from './dialogue.ts'
import { revise } from './follow-up.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import type { Heard } from './heard.ts'
import { type Reader, sceneOf } from './reader.ts'
import { named, obstacle, type Request } from './request.ts'

// A clause that the grammar reads in full may still not be meant as it stands: "No. Pay Dana 60" corrects something, and
// "and pay Dana 100" after "what if I pay Raj 100" only supposes. What stands around such a clause makes it a guess.

const TAKES_BACK = /^(?:no|nope|nah|wait|stop|hold on|hang on|never mind|nevermind|sorry|oops|actually)\b(?! more)/
const CORRECTS = /^(?:no|nope|sorry|oops|actually)\b|\binstead(?: [.!])?$/
const AGREES = /^(?:yes|yeah|yep|yup|ya)\b/
const GOES_ON = /^(?:(?:ok|oh) (?:, )?)?(?:and|also|plus|then)\b|\b(?:too|as well)(?: [.!])?$/
/** Beside a change, each of these may disown it, or only suppose it. */
const DOUBTS = /^(?:cancel|undo|delete|afford)$/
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

/** Whether the turn before gives a request another meaning than it has alone. */
function restsOnLast({ intent, frames, ranges }: Request, words: string, last: Topic): boolean {
  if (TAKES_BACK.test(words) && ranges?.[0]?.start !== 0) return true
  const isAlike = last.intent === intent.name && isForNow(last)
  if (GOES_ON.test(words) && !(isAlike && last.stage === 'done')) return true
  // After a schedule, a list or a payment that has left, "yes, pay Raj 30" agrees to that, and is no order of its own.
  if (AGREES.test(words) && !(isAlike && last.stage !== 'done' && !last.frames[1])) return true
  // An order may only repeat a schedule, or answer a question about something other than a payment.
  if (intent.check && !isAlike && (last.stage === 'asked' || (!isForNow(last) && isForSame(frames, last)))) return true
  if (intent.name === 'adjustBalance') return NARROWER.test(last.intent)
  // "I paid Dana 30" may be the payment that was just made, which the ledger has already.
  const amounts = last.intent === 'pay' ? last.frames.map(({ slots }) => slots.amount) : []
  return intent.kind === 'record' && frames.some(({ slots }) => slots.amount && amounts.includes(slots.amount))
}

/** Whether another clause of the same message does: "pay Dana 40, undo that", "pay Dana 20 a week, max 100 a month". */
function restsOnOthers(request: Request, all: Request[]): boolean {
  const isRule = ({ intent }: Request): boolean => intent.help.group === 'Rules'
  const isLimited = ({ intent, frames }: Request): boolean =>
    intent.help.group === 'Agents' ||
    /^(?:schedule|setCategoryBudget)$/.test(intent.name) ||
    frames.some(({ slots }) => slots.when)
  return all.some(
    (other) =>
      other.intent !== request.intent && (DOUBTS.test(other.intent.kind) || (isRule(request) && isLimited(other))),
  )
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
  const { last } = reader.dialogue ?? {}
  const words = Line.words(line)
  const changes = requests.filter(
    ({ intent }) => intent.acts && !intent.urgent && !/^(?:confirm|cancel)$/.test(intent.kind),
  )
  if (follows) return heard
  const corrected = last && CORRECTS.test(words) ? correction(reader, changes, last) : undefined
  const joined = corrected ?? (last && dated(reader, changes, last))
  if (joined) return joined
  const isInDoubt = (request: Request): boolean =>
    changes.includes(request) &&
    (restsOnOthers(request, requests) || Boolean(last && restsOnLast(request, words, last)))
  return { ...heard, requests: requests.map((request) => (isInDoubt(request) ? { ...request, guess: true } : request)) }
}
