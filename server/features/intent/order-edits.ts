import { isDeepStrictEqual } from 'node:util'
import { When } from '../../../shared/api/when.ts'
import { catchingUp, forOthers, ofRefused, ofSent, ofTold, urging } from './after-order.ts'
import { isConditional } from './checks.ts'
import type { Topic } from './dialogue.ts'
import { find } from './finders.ts'
import { followUp } from './follow-up.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import type { Said } from './grammar/said.ts'
import type { Heard } from './heard.ts'
import { builtIn, opinionOf } from './opinion.ts'
import { asking, changedBy, inClauses, matched, replacing, sparing } from './order-clauses.ts'
import { noting } from './order-notes.ts'
import { inParts, repriced, sharedOut } from './order-prices.ts'
import { afterFirst, eachTime, fromThen, ofSigned } from './order-repeats.ts'
import { nameOf, Party } from './party.ts'
import { type Reader, sceneOf, topicsOf } from './reader.ts'
import { named, obstacle, type Request } from './request.ts'
import { orNothing } from './slot.ts'

// Follow-ups on an order that need all of it in view: one payment of a list, the list's total, or a schedule's dates.
// Every change is a guess.

const MAX_TOKENS = 40
const ONE = "{payee:known} ['s [one|payment|share|part]]"
const SOME = `${ONE} [and ${ONE}]`
const LATER = '[for now|yet|today|this time|(from|off) (that|it|the list)]'
const PRICE = '{amount} [[,] not {old:amount}] [for {memo:phrase}]'

const EDITS = `(drop: (drop|remove|skip|cancel|scratch|scrap|forget|reject|without|not|except|hold [off [on|paying]]|(leave|take) (out|off)|do not (pay|send)) ${SOME}
    |(take|leave) ${SOME} (off|out) [the list|it]|${SOME} can wait|i [have] already (paid|gave) ${SOME} [in cash|cash]|[pay|send] (everyone|all [of them]) (but|except) ${SOME}) ${LATER}
  |(only: [pay|send|do] (just|only) [pay|send|do] ${SOME}) ${LATER}
  |(add: (add|i forgot|forgot) ({payee:known} [for|at|:] ${PRICE}|{amount} (for|to) {payee:known} [for {memo:phrase}]))
  |(set: [make|change|bump|give] ${ONE} [should (be|get|have been)|is|was|gets|to|up to] [actually|only] ${PRICE}|{amount} for ${ONE} [not {old:amount}])
  |(swap: (swap|replace) {payee:known} (for|with) {next:known}|{next:known} [,] (not|instead of) {payee:known}
    |not {payee:known} [,] {next:known} (did|made) (that|those|it|them) [one])
  |(each: [give them] {amount} each|[they are|those are|it is] all for {memo:phrase})`
const TOTAL = `(what|how much) (is|was|does|did|do|will|would) ((the|my) total [(on|of|for) (that|those|them|it)]
    |[all [of]] (that|those|they|it) [all] [be] (come to|add up to|in total|total|in all|altogether|all together)) [in total|altogether]|total`
const TO_SIGN =
  '(which [one|ones|of (those|them|these)]|(do|will|does) any [of (those|them|these)]) [will] (need|needs) (me to sign|signing|(a|my) signature|[my] approval)'
const THE_REST = '(go ahead with|send|pay|do) the (rest|others|other (two|three|four|ones)) [now]'
/** Words before a schedule's new dates. */
const MOVING =
  /^(?:(?:can|could) (?:you|u|we) |let'?s )?(?:(?:move|push|change|switch|make|do|run|have|send|pay) (?:it|that|them(?: all)?|those)(?: back)?(?: to)? |(?:do|try) |(?:s?he|they) (?:only |actually )?(?:comes?|works?) |(?:no )?(?:wait )?(?:s?he|they) needs? it |(?:the |my )?(?:lease|contract|term|semester|course|project) (?=ends )|only )/i

/** A step from the old date, which keeps its verb: without that, "push it a week" would be a rhythm. */
const STEPPING =
  /^(?:(?:can|could) (?:you|we) |let's )?(?=(?:move|push) (?:it|that)(?: back)?(?: by)? (?!next|every|each)\w+ (?:day|week|month)s?\b|push (?:it|that)(?: back)? to \w+(?<!to)day\W*$)/i
const LATER_PART = /^(?:(?:ok|and|pay|send),? )*the (?:rest|remainder|other half) (?:is due )?/i
const VISITS = /(?<=\d )(?:lessons|sessions|classes|visits)\b/i
const PAUSED = /^(?:pause|suspend) (?:it|that) (?:until|till) /i
/** "From March make it the 3rd" is "the 3rd from March". */
const FROM_FIRST = /^((?:from|starting) .+?)(?: on(?:wards)?)?,? (?:make|move|change) (?:it|that)(?: to)? (.+)/i
const AT_ONCE =
  "[yes|yeah] [just] (pay|send|do) (it|that) ([right] now|today|right away) [[,] and (cancel|drop|forget) (tomorrows|{date} 's|the (schedule|(scheduled|other) one))]"

function isFor({ slots }: Frame.Frame, payees: Party[]): boolean {
  const own = Party.safeParse(slots.payee).data
  return payees.some((payee) => own && nameOf(own) === nameOf(payee))
}

/** A list after one edit. Undefined if that names somebody who is not on it, or is on it twice. */
function edited(frames: Frame.Frame[], said: Said): Frame.Frame[] | undefined {
  const payees = said.each('payee').map((one) => one.payee().party)
  const memo = said.text('memo')
  const given = Object.entries({ amount: said.amountIfAny(), memo, payee: said.partyIfAny('next') })
  const update = { slots: Object.fromEntries(given.filter(([, value]) => value)), faults: {} }
  const when = frames[0]?.slots.when
  if (said.has('each')) return frames.map((frame) => Frame.amend(frame, update))
  const theirs = frames.filter((frame) => isFor(frame, payees))
  const isMore = said.has('add') || (said.has('more') && !said.has('correction'))
  if (isMore && said.has('amount'))
    return theirs[0]
      ? undefined
      : [...frames, Frame.amend({ slots: { payee: payees[0], ...(when ? { when } : {}) }, faults: {} }, update)]
  if (theirs.length !== payees.length) return undefined
  if (said.has('set') || said.has('swap'))
    return frames.map((frame) => (frame === theirs[0] ? Frame.amend(frame, update) : frame))
  return frames.filter((frame) => theirs.includes(frame) === said.has('only'))
}

/** Once a list is ordered, a new amount can only make up a difference. */
function afterwards(reader: Reader, topic: Topic, said: Said): Heard | undefined {
  const payee = said.partyIfAny()
  const [frame, another] = topic.frames.filter((one) => payee && isFor(one, [payee]))
  const isCorrection = said.has('set') && (said.has('correction') || /\bshould\b/.test(said.word('set')))
  if (!frame || another || frame.slots.when || !isCorrection) return undefined
  const heard = asking(reader, 'pay', {
    ...frame.slots,
    amount: said.amount(),
    mistake: { payee, amount: frame.slots.amount },
  })
  // Where only some of a list has gone, this one may yet be held. To replace that list is refused as too late.
  return heard && reader.settled ? { ...heard, replaces: topic } : heard
}

function ofList(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const intent = named(reader.intents, topic.intent)
  const [first, ...rest] = topic.frames.map(({ slots }) => slots.amount)
  const isLast = topicsOf(reader)[0]?.frames === topic.frames
  if (rest[0] && isLast && [first, ...rest].every(Boolean) && matched(reader, line, TOTAL))
    return asking(reader, 'convert', { sum: { first, steps: rest.map((amount) => ({ sign: '+', amount })) } })
  if (topic.stage === 'waiting' && matched(reader, line, TO_SIGN)) return asking(reader, 'waiting', {})
  if (topic.stage === 'waiting' && isLast && rest[0] && matched(reader, line, THE_REST))
    return asking(reader, 'confirm', { urging: true })

  const edits = line.text.includes('?') ? [] : inClauses(line, (clause) => matched(reader, clause, EDITS))
  // With one payment, the usual follow-ups do all but add to it, and correct it by its payee's name.
  const isByName = /\bshould\b/.test(edits[0]?.word('set') ?? '') || edits[0]?.word('swap').startsWith('not ')
  if (!intent || !edits[0] || !(topic.frames[1] || edits[0].has('add') || isByName)) return undefined
  // After a question about people, "just Bob" and "not Bob" narrow that.
  const narrows = /^(?:(?:ok|and) )?(?:just|only|not|without|except) /i.test(line.text)
  if (narrows && /^(?:history|income|listDebts|recall)$/.test(reader.dialogue?.last?.intent ?? '')) return undefined
  if (topic.stage === 'done') return edits[1] ? undefined : afterwards(reader, topic, edits[0])
  const frames = edits.reduce<Frame.Frame[] | undefined>((list, said) => list && edited(list, said), topic.frames)
  if (!frames?.[0] || frames.some(({ slots }) => slots.instalment ?? slots.mistake)) return undefined
  return replacing(topic, { intent, frames, guess: true, scene: sceneOf(reader) })
}

/** What some words ask of one payment, provided that they change nothing but its dates. */
function redated(reader: Reader, words: string, topic: Topic): Request | undefined {
  const [next, old] = [changedBy(reader, words, topic), topic.frames[0]?.slots]
  const { when, ...others } = next?.frames[0]?.slots ?? {}
  return next?.frames[0] && !obstacle(next) && isDeepStrictEqual({ ...old, ...others }, old) ? next : undefined
}

/** New dates for a schedule that waits: "move it to the Monday after, she is running behind". */
function ofSchedule(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const [frame, another] = topic.frames
  if (topic.stage !== 'waiting' || !frame || another || (frame.slots.when ?? 'now') === 'now') return undefined
  const { every, until, times } = When.safeParse(frame.slots.when).data ?? {}
  if ((until ?? times) && topicsOf(reader)[0] === topic && matched(reader, line, TOTAL))
    return asking(reader, 'listSchedules', { payee: frame.slots.payee, whole: true })
  if (!every && !frame.slots.instalment && inClauses(line, (clause) => matched(reader, clause, AT_ONCE))[0]) {
    const paid = asking(reader, 'pay', { ...frame.slots, when: 'now' })
    return paid && { ...paid, replaces: topic }
  }
  const [found, more] = inClauses(line, (clause) => {
    const lead = STEPPING.test(clause.text) ? STEPPING : MOVING
    const words = clause.text.replace(lead, '').replace(VISITS, 'times').replace(PAUSED, 'starting ')
    const next = clause.tokens[1] && redated(reader, words.replace(FROM_FIRST, '$2 $1'), topic)
    return JSON.stringify(next?.frames[0]?.slots.when) === JSON.stringify(frame.slots.when) ? undefined : next
  })
  // After a question, a bare "next week" asks that question again.
  const isMeant = topicsOf(reader)[0] === topic || /\b(?:it|that|start\w*|until|end\w*|stop)\b/i.test(line.text)
  return found && !more && isMeant && !/^(?:what|how|and|also)\b|\?/i.test(line.text)
    ? replacing(topic, found)
    : undefined
}

/** A date for a list that waits, for one of its payments, or for a second part: "Bob's can go on Monday", "the rest on Friday". */
function dated(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const lead = topic.frames[1] ? MOVING : Boolean(topic.frames[0]?.slots.instalment) && LATER_PART
  if (topic.stage !== 'waiting' || !lead || topicsOf(reader)[0] !== topic) return undefined
  const [, name, rest] = /^(.+?)(?:['’]s)? can (?:go|wait (?:until|till?)) (.+)/i.exec(line.text) ?? []
  const payee = name && matched(reader, Line.of(name, line.context), ONE)?.payee().party
  const [frame, ...others] = topic.frames.filter((one) => !name || (payee && isFor(one, [payee])))
  const next = frame && redated(reader, rest ?? line.text.replace(lead, ''), { ...topic, frames: [frame] })
  const when = next?.frames[0]?.slots.when
  if (!next || !when) return undefined
  const frames = topic.frames.map((one) =>
    one === frame || others.includes(one) ? Frame.amend(one, { slots: { when }, faults: {} }) : one,
  )
  return replacing(topic, { ...next, frames })
}

/** After a question about the order that waits, "change it to 80" is for that order and asks nothing. */
function afterQuestion(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const isAsked = /^(?:why|waiting)$/.test(named(reader.intents, reader.dialogue?.last?.intent)?.kind ?? '')
  const isChange = isAsked && topic.stage === 'waiting' && /\b(?:change|make|set) (?:it|that)\b/i.test(line.text)
  const next = isChange && changedBy(reader, line.text, topic)
  return next && !obstacle(next) ? replacing(topic, next) : undefined
}

/** A list in answer to "Who should I pay?". */
function ofQuestion(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const intent = named(reader.intents, topic.intent)
  const [frame, another] = topic.frames
  if (!intent || topic.stage !== 'asked' || !frame || another || frame.slots.amount) return undefined
  const request = find(intent, line, [{ start: 0, end: line.tokens.length }], sceneOf(reader))
  const frames = request.frames.map((one) => Frame.amend({ slots: frame.slots, faults: {} }, one))
  return frames[1] && !obstacle(request) ? { requests: [{ ...request, frames }], follows: true } : undefined
}

const AROUND_A_NAME =
  '(yes|yeah|no|sorry|oops|typo|i|mean|meant|it|is|was|here|got|he|she|they|just|sent|gave|me|his|her|their|the|this|address|wallet|use|try|,|.|:|-|!)*'

/** An address or the right name for an unknown payee, amid other words: "yes, Priya, sorry", "she sent it: 0x…". */
function ofStranger(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const [frame, another] = topic.frames
  if (topic.stage !== 'asked' || another || !frame?.faults.payee || Object.keys(frame.faults)[1]) return undefined
  const said = matched(reader, line, `${AROUND_A_NAME} {payee:known} ${AROUND_A_NAME}`)
  if (!said || followUp(reader.intents, line, topic, sceneOf(reader), false)) return undefined
  return asking(reader, topic.intent, { ...frame.slots, payee: said.payee().party })
}

function isAlarmed({ classifier = builtIn }: Reader, line: Line.Line): boolean {
  // "Make it stop after May" gives a schedule its end.
  if (/\bit stop (?:after|in|on)\b|\bso stop (?:it )?then\b/.test(Line.words(line))) return false
  const { sure = '' } = opinionOf(classifier, line, [{ start: 0, end: line.tokens.length }])
  return /^(?:freeze|reportFraud)$/.test(sure)
}

const OF_PAYMENTS = [ofQuestion, ofStranger, urging, ofList, dated, inParts, repriced, forOthers]
const OF_SCHEDULES = [eachTime, afterFirst, fromThen, catchingUp, ofSchedule]
const OF_ANY = [ofSigned, ofSent, ofRefused, ofTold, sparing, sharedOut]

/** The message as a follow-up on an order: the last change, or one that was just spoken of. */
export function editingOrder(reader: Reader, line: Line.Line): Heard | undefined {
  if (line.tokens.length > MAX_TOKENS) return undefined
  const change = topicsOf(reader).find(({ intent }) => named(reader.intents, intent)?.acts)
  const topic = change && /^(?:pay|schedule)$/.test(change.intent) ? change : undefined
  // A memo is the owner's own text, so it sets no condition and raises no alarm.
  const noted = topic && noting(reader, line, topic)
  if (noted || isConditional(line)) return noted
  const edits = topic
    ? [...OF_PAYMENTS, ...OF_SCHEDULES, afterQuestion].map((edit) => () => edit(reader, line, topic))
    : []
  for (const read of [...edits, ...OF_ANY.map((edit) => () => edit(reader, line))]) {
    const heard = orNothing(read)
    // A sign of alarm is for the rest of the pipeline, which offers a freeze.
    if (heard) return isAlarmed(reader, line) ? undefined : heard
  }
  return undefined
}
