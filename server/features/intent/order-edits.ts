import { isDeepStrictEqual } from 'node:util'
import { When } from '../../../shared/api/when.ts'
import * as Money from '../../../shared/money.ts'
import { isConditional } from './checks.ts'
import type { Topic } from './dialogue.ts'
import { find } from './finders.ts'
import { followUp, LEAD } from './follow-up.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import { compile, whole } from './grammar/pattern.ts'
import { Said } from './grammar/said.ts'
import { holds, terms } from './grammar/terms.ts'
import type { Heard } from './heard.ts'
import { builtIn, opinionOf } from './opinion.ts'
import { nameOf, Party } from './party.ts'
import { type Reader, sceneOf, topicsOf } from './reader.ts'
import { named, obstacle } from './request.ts'
import { orNothing } from './slot.ts'

// Follow-ups on an order that need all of it in view: one payment of a list, the list's total, or a schedule's dates.
// They are read a clause at a time, since most come with a reason. Every change is a guess.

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
  |(swap: (swap|replace) {payee:known} (for|with) {next:known}|{next:known} [,] (not|instead of) {payee:known})
  |(each: [give them] {amount} each|[they are|those are|it is] all for {memo:phrase})`
const TOTAL = `(what|how much) (is|was|does|did|do|will|would) ((the|my) total [(on|of|for) (that|those|them|it)]
    |[all [of]] (that|those|they|it) [all] [be] (come to|add up to|in total|total|in all|altogether|all together)) [in total|altogether]|total`
const TO_SIGN =
  '(which [one|ones|of (those|them|these)]|(do|will|does) any [of (those|them|these)]) [will] (need|needs) (me to sign|signing|(a|my) signature|[my] approval)'
const THE_REST = '(go ahead with|send|pay|do) the (rest|others|other (two|three|four|ones)) [now]'
/** Words before a schedule's new dates. */
const MOVING =
  /^(?:(?:can|could) (?:you|we) |let's )?(?:(?:move|push|change|switch|make|do|run|have|send|pay) (?:it|that|them(?: all)?|those)(?: back)?(?: to)? |(?:s?he|they) (?:only |actually )?(?:comes?|works?) |(?:no )?(?:wait )?(?:s?he|they) needs? it |(?:the |my )?(?:lease|contract|term|semester|course|project) (?=ends )|only )/i

const ASIDE =
  /^(?:(?:(?:ok|oh|no|wait|actually|sorry|oops|hmm|hang on|hold on|thanks|please|lol)(?: |$))*$|(?:i(?! (?:want|need|would))|we|s?he|they|it|that|there|his|her|their|my|only for)\b)/
const RESCHEDULING = /\b(?:cancel (?:it|that)(?: one)?,? (?:and )?)?(?:re)?schedule (?:it|that)(?: for)?/i
const VISITS = /(?<=\d )(?:lessons|sessions|classes|visits)\b/i
const ON_TOP = '(add|plus) [on|another|an extra] {amount} [more|extra|on top|to (it|that)] [(for|as) {phrase}]'

type Slots = Frame.Frame['slots']

function matched(reader: Reader, line: Line.Line, pattern: string): Said | undefined {
  const captures = whole(
    compile(`${LEAD} [hang on|hold on] (${pattern}) (instead|then|too|as well|please|again|?|.|!)*`, terms),
    line,
  )
  return captures && new Said(line, captures, sceneOf(reader))
}

/** Whether a clause is only a lead-in or a reason, and so asks for nothing of its own. */
function isAside(clause: Line.Line): boolean {
  const words = Line.words(clause)
  return ASIDE.test(words) && !holds(clause, 'number') && !holds(clause, 'known')
}

/** What `read` makes of a message's clauses. Empty if it cannot read one that is no aside. */
function inClauses<Found>(line: Line.Line, read: (clause: Line.Line) => Found | undefined): Found[] {
  const all = read(line)
  if (all) return [all]
  const clauses = line.text
    .split(/[,.;!](?!\d)| - | and | but | because | since | cos /i)
    .map((text) => Line.of(text.trim(), line.context))
  const found = clauses.map(read)
  return clauses.every((clause, at) => found[at] ?? isAside(clause)) ? found.flatMap((one) => one ?? []) : []
}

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

function asking(reader: Reader, name: string, ...all: Slots[]): Heard | undefined {
  const intent = named(reader.intents, name)
  const frames = all.map((slots) => ({ slots, faults: {} }))
  return intent && { requests: [{ intent, frames, guess: true, scene: sceneOf(reader) }], follows: true }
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
  const isByName = /\bshould\b/.test(edits[0]?.word('set') ?? '')
  if (!intent || !edits[0] || !(topic.frames[1] || edits[0].has('add') || isByName)) return undefined
  // After a question about people, "just Bob" and "not Bob" narrow that.
  const narrows = /^(?:(?:ok|and) )?(?:just|only|not|without|except) /i.test(line.text)
  if (narrows && /^(?:history|income|listDebts|recall)$/.test(reader.dialogue?.last?.intent ?? '')) return undefined
  if (topic.stage === 'done') return edits[1] ? undefined : afterwards(reader, topic, edits[0])
  const frames = edits.reduce<Frame.Frame[] | undefined>((list, said) => list && edited(list, said), topic.frames)
  if (!frames?.[0] || frames.some(({ slots }) => slots.instalment ?? slots.mistake)) return undefined
  const requests = [{ intent, frames, guess: true, scene: sceneOf(reader) }]
  return { requests, follows: true, replaces: topic.stage === 'waiting' ? topic : undefined }
}

/** "Add 10 for the rush" raises the one payment that waits. */
function onTop(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const [frame, another] = topic.frames
  const [said, more] = topic.stage === 'waiting' ? inClauses(line, (clause) => matched(reader, clause, ON_TOP)) : []
  if (!said || more || !frame || another || frame.slots.instalment || frame.slots.mistake || holds(line, 'known'))
    return undefined
  const [old, step] = [Money.from(String(frame.slots.amount)), Money.from(said.amount())]
  const sum = { amount: Money.format(old + step), words: `${Money.display(old)} plus ${Money.display(step)}` }
  const raised = asking(reader, topic.intent, { ...frame.slots, amount: sum.amount, sum })
  return raised && { ...raised, replaces: topic }
}

/** New dates for a schedule that waits: "move it to the Monday after, she is running behind". */
function ofSchedule(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const [frame, another] = topic.frames
  if (topic.stage !== 'waiting' || !frame || another || (frame.slots.when ?? 'now') === 'now') return undefined
  const { until, times } = When.safeParse(frame.slots.when).data ?? {}
  if ((until ?? times) && topicsOf(reader)[0] === topic && matched(reader, line, TOTAL))
    return asking(reader, 'listSchedules', { payee: frame.slots.payee, whole: true })
  const [found, more] = inClauses(line, (clause) => {
    const words = Line.of(`make it ${clause.text.replace(MOVING, '').replace(VISITS, 'times')}`, line.context)
    const next = clause.tokens[1] && followUp(reader.intents, words, topic, sceneOf(reader), false)
    const [changed] = next?.request.frames ?? []
    const { when, ...others } = changed?.slots ?? {}
    const isDates = changed && JSON.stringify({ ...frame.slots, ...others }) === JSON.stringify(frame.slots)
    return next && isDates && !obstacle(next.request) && JSON.stringify(when) !== JSON.stringify(frame.slots.when)
      ? next
      : undefined
  })
  // After a question, a bare "next week" asks that question again.
  const isMeant = topicsOf(reader)[0] === topic || /\b(?:it|that|start\w*|until|end\w*|stop)\b/i.test(line.text)
  return found && !more && isMeant && !/^(?:what|how|and|also)\b|\?/i.test(line.text)
    ? { requests: [found.request], follows: true, replaces: topic }
    : undefined
}

/** A date for a list that waits, or for one of its payments: "do it on Friday", "Bob's can go on Monday". */
function dated(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  if (topic.stage !== 'waiting' || !topic.frames[1] || topicsOf(reader)[0] !== topic) return undefined
  const [, name, rest] = /^(.+?)(?:['’]s)? can (?:go|wait (?:until|till?)) (.+)/i.exec(line.text) ?? []
  const payee = name && matched(reader, Line.of(name, line.context), ONE)?.payee().party
  const [frame, ...others] = topic.frames.filter((one) => !name || (payee && isFor(one, [payee])))
  const words = Line.of(`make it ${rest ?? line.text.replace(MOVING, '')}`, line.context)
  const next = frame && followUp(reader.intents, words, { ...topic, frames: [frame] }, sceneOf(reader), false)
  const { when, ...same } = next?.request.frames[0]?.slots ?? {}
  if (
    !frame ||
    !next ||
    !when ||
    obstacle(next.request) ||
    !isDeepStrictEqual({ ...frame.slots, ...same }, frame.slots)
  )
    return undefined
  const frames = topic.frames.map((one) =>
    one === frame || others.includes(one) ? Frame.amend(one, { slots: { when }, faults: {} }) : one,
  )
  return { requests: [{ ...next.request, frames }], follows: true, replaces: topic }
}

/** After a question about the order that waits, "change it to 80" is for that order and asks nothing. */
function afterQuestion(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const isAsked = /^(?:why|waiting)$/.test(named(reader.intents, reader.dialogue?.last?.intent)?.kind ?? '')
  const text = line.text.replace(RESCHEDULING, 'make it')
  const isChange = isAsked && topic.stage === 'waiting' && /\b(?:change|make|set) (?:it|that)\b/i.test(text)
  const next = isChange
    ? followUp(reader.intents, Line.of(text, line.context), topic, sceneOf(reader), false)
    : undefined
  return next?.replaces && { requests: [next.request], follows: true, replaces: topic }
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

function isAlarmed({ classifier = builtIn }: Reader, line: Line.Line): boolean {
  const { sure = '' } = opinionOf(classifier, line, [{ start: 0, end: line.tokens.length }])
  return /^(?:freeze|reportFraud)$/.test(sure)
}

/** The message as a follow-up on the last change, if that was an order. */
export function editingOrder(reader: Reader, line: Line.Line): Heard | undefined {
  const topic = topicsOf(reader).find(({ intent }) => named(reader.intents, intent)?.acts)
  if (!topic || !/^(?:pay|schedule)$/.test(topic.intent) || line.tokens.length > MAX_TOKENS || isConditional(line))
    return undefined
  for (const read of [ofQuestion, ofList, dated, onTop, ofSchedule, afterQuestion]) {
    const heard = orNothing(() => read(reader, line, topic))
    // A sign of alarm is for the rest of the pipeline, which offers a freeze.
    if (heard) return isAlarmed(reader, line) ? undefined : heard
  }
  return undefined
}
