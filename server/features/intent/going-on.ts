import { isDeepStrictEqual } from 'node:util'
import { amend } from './amend.ts'
import { isFollowUp } from './classifier/classify.ts'
import type * as Dialogue from './dialogue.ts'
import { waitingTopic } from './dialogue.ts'
import { type FollowUp, followUp } from './follow-up.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import { holds } from './grammar/terms.ts'
import type { Heard } from './heard.ts'
import type { Intent } from './intent.ts'
import type { Opinion } from './opinion.ts'
import { type Reader, sceneOf, topicsOf } from './reader.ts'
import { asksForChange, isQuestion, pointsBack, supposes } from './reasons.ts'
import { stems } from './remembered.ts'
import { named, obstacle, type Request } from './request.ts'
import { FURTHER } from './restating.ts'

// The ways in which a message goes on from a topic, and which topic that is.

const PROPER_NAME = /[a-z,] \p{Lu}\p{Ll}/u
/** "A bike" answers "What are you saving for?", though it sounds like a question about a goal. */
const A_THING = /^(?:for )?(?:an?|some|new)(?: [a-z]+){1,3}$/
const SAVING = /\b(?:save|add|call|name|remember)\b/i
const DROPPING =
  /\b(?:cancel|drop|scrap|scratch|reject|stop|forget|undo|kill|never mind|not|reverse|back|(?:leave|keep) (?:it|that|them))\b/
const AGREEING = /^(?:yes|yeah|yep|yup)\b/

/** The message as a follow-up to the last topic or, failing that, as a guess at finishing the one before. */
export function following(
  reader: Reader,
  line: Line.Line,
  widely: boolean,
): (Heard & Pick<FollowUp, 'free'>) | undefined {
  const { last, unfinished } = reader.dialogue ?? {}
  for (const topic of [last, widely ? undefined : unfinished]) {
    const found: FollowUp | undefined = topic && followUp(reader.intents, line, topic, sceneOf(reader), widely)
    if (!found) continue
    const request = topic === last ? found.request : { ...found.request, guess: true }
    return { requests: [request], follows: true, replaces: found.replaces && topic, free: found.free }
  }
  return undefined
}

/** The message as a change to a topic, or a repeat of it, with the first of these topics that it has anything for. */
function amending(reader: Reader, line: Line.Line, topics: Dialogue.Topic[], again = false): Heard | undefined {
  const all = topics.flatMap((topic) => {
    const found = amend(reader.intents, line, topic, sceneOf(reader), again)
    return found ? { requests: [found.request], follows: true as const, replaces: found.replaces && topic } : []
  })
  // A follow-up that only raises a question about a figure, or leaves the open one as it was, was not meant so.
  const asked = topics.flatMap(({ frames }) =>
    frames.flatMap(({ faults }) => Object.values(faults).map(({ message }) => message)),
  )
  return all.find(({ requests: [request] }) =>
    request?.frames.every(({ faults }) =>
      Object.values(faults).every(({ message }) => request.intent.acts && !asked.includes(message)),
    ),
  )
}

/** An answer to the open question amid words that ask for nothing else: "yes Priya sorry", "45 should do it". */
function answering(reader: Reader, line: Line.Line, { sure, alarm }: Opinion): Heard | undefined {
  const [topic] = topicsOf(reader)
  const { drafts = [], payments = [], proposals = [] } = topic?.cards ?? {}
  // A handler's own question leaves its topic waiting, with no card.
  const isStopped = topic?.stage === 'waiting' && topic.cards && !(drafts[0] ?? payments[0] ?? proposals[0])
  if (!topic || !(topic.stage === 'asked' || isStopped) || alarm || isQuestion(line) || line.text.includes('?'))
    return undefined
  const isIdle = !sure || /^(?:confirm|remark|thanks|unknown)$/.test(sure)
  const standsOut = ['number', 'known', 'future'].some((term) => holds(line, term)) || PROPER_NAME.test(line.text)
  // Asked for Jonas's address, "I thought I had saved him, it is 0x…" names no new contact.
  const isTheirs =
    topic.frames[0]?.faults.payee && holds(line, 'address') && holds(line, 'person') && !SAVING.test(line.text)
  const isAnswer = isTheirs || (isIdle && standsOut && !isStopped) || A_THING.test(Line.words(line))
  return isAnswer ? amending(reader, line, [topic]) : undefined
}

/** What the classifier takes for a follow-up. If it has nothing for any topic, the next likeliest intent is meant. */
export function resting(reader: Reader, line: Line.Line, opinion: Opinion, isUnparsed: boolean): Heard | Opinion {
  const answer = answering(reader, line, opinion)
  if (answer) return answer
  // A figure amid words that ask for nothing else is most likely a new one for the last request.
  const hasFigure = holds(line, 'number')
  const isVague = !opinion.sure || (hasFigure && opinion.sure === 'remark')
  if (opinion.sure === 'standing' && !sceneOf(reader).change && opinion.doubtful) return { ...opinion, sure: undefined }
  if (hasFigure && opinion.sure === 'explain') return { ...opinion, sure: 'history' }
  // "Break that down by category" asks the same question in another shape, and not for its items.
  const words = Line.words(line)
  const onLast = opinion.sure === 'explain' || (opinion.sure === 'summary' && /\b(?:it|that|those)\b/.test(words))
  const reshapes = onLast && /\b(?:by|per|category|categories)\b/.test(words)
  const reshaped = reshapes && amending(reader, line, topicsOf(reader).slice(0, 1))
  if (reshaped) return reshaped
  const topics = topicsOf(reader)
  const changeable = topics.filter(({ intent }) => named(reader.intents, intent)?.kind !== 'history')
  const changed = hasFigure && !opinion.alarm && asksForChange(line) && amending(reader, line, changeable)
  if (changed) return changed
  // "Yes but 25" agrees to no draft of 20, and "wait, leave me 40" drops none.
  const isAnswer = opinion.sure === 'confirm' || (opinion.sure === 'cancel' && !DROPPING.test(words))
  const bargains = isAnswer && hasFigure && topics[0]?.stage === 'waiting'
  const countered = bargains && amending(reader, line, topics.slice(0, 1))
  if (countered) return countered
  const onOrder = named(reader.intents, topics[0]?.intent)?.check
  const drafted = topics[0]?.stage === 'waiting' ? stems(JSON.stringify(topics[0].frames)) : []
  const [, denied = ''] = /^(?:(?:sorry|no|oops|wait|oh|actually|,) )*not (?:to )?(\S+) ,/.exec(words) ?? []
  // "Not Dana, Priya did that one" corrects the draft, whatever its second half sounds like.
  const swapped = onOrder && drafted.includes(denied) && !opinion.alarm && amending(reader, line, topics.slice(0, 1))
  if (swapped) return swapped
  // "Sam yeah" only repeats the draft. As a guess at a yes, it confirms nothing.
  const [yes, ...others] = stems(words).filter((word) => !drafted.includes(word))
  if (drafted[0] && AGREEING.test(yes ?? '') && !others[0] && line.tokens.length < 4 && !hasFigure)
    return { ...opinion, sure: 'confirm' }
  if (onOrder && hasFigure && isFollowUp(opinion.sure) && supposes(line)) return { ...opinion, sure: 'afford' }
  const reach = opinion.sure
    ? undefined
    : hasFigure && isUnparsed && sceneOf(reader).change && !isQuestion(line)
      ? 3
      : 1
  const likeliest = isVague ? opinion.near.slice(0, reach).find(isFollowUp) : opinion.sure
  // "Yes, the same amount again" agrees to the draft, and asks for no second one.
  if (likeliest === 'again' && !hasFigure && AGREEING.test(words) && topics[0]?.stage === 'waiting')
    return { ...opinion, sure: 'confirm' }
  // A follow-up has no button of its own, so its topic's is offered.
  const near = [...new Set(opinion.near.flatMap((name) => (isFollowUp(name) ? (topics[0]?.intent ?? []) : name)))]
  if (!isFollowUp(likeliest) || (opinion.alarm && isVague)) return { ...opinion, near }
  const heard = amending(reader, line, topics, likeliest === 'again')
  const isShaky = ({ requests: [request] }: Heard): boolean =>
    isVague && Boolean(request && (request.unused?.[0] || obstacle(request)))
  if (heard && !isShaky(heard)) return { ...heard, rivals: opinion.rivals, alarm: opinion.alarm }
  if (isVague) return { ...opinion, near }
  return { ...opinion, sure: opinion.rivals?.[0] ? opinion.otherwise : opinion.sure, near }
}

/** Whether two sets of slots are about different payees, agents, goals or bills. */
function differ(one: Record<string, unknown>, other: Record<string, unknown>): boolean {
  const key = (value: unknown): string => JSON.stringify(value).toLowerCase()
  return ['payee', 'agent', 'goal', 'name'].some(
    (name) => one[name] && other[name] && key(one[name]) !== key(other[name]),
  )
}

/** A request that lacks a part, or that changes or removes what is still only a draft, is about that topic. */
export function continuing(reader: Reader, line: Line.Line, [request, more]: Request[]): Heard | undefined {
  const [frame] = request?.frames ?? []
  if (!request?.intent.acts || (more && more.intent.help.group !== 'Rules') || !frame) return undefined
  const { intent, scene } = request
  const isMissing = obstacle(request)?.code === 'UNCLEAR' && !obstacle(request)?.text
  const topics = topicsOf(reader).flatMap((topic) => {
    const [other, slots] = [named(reader.intents, topic.intent), topic.frames.at(-1)?.slots ?? {}]
    const isElse =
      frame.slots.which &&
      other?.kind === 'record' &&
      !stems(String(frame.slots.which)).every((word) => stems(JSON.stringify(slots)).includes(word))
    return other && !isElse && !differ(frame.slots, slots) ? { topic, other, slots } : []
  })
  const cancel = named(reader.intents, 'cancel')
  const removed = topics.some(({ topic, other, slots }) => topic.stage === 'waiting' && intent.removes?.(other, slots))
  // Straight after something that waits, "undo" means that, and no entry in the ledger.
  const isUndone = intent.kind === 'undo' && topics[0]?.topic.stage === 'waiting'
  if (cancel && (isUndone || (removed && request.guess)))
    return { requests: [{ intent: cancel, frames: [{ slots: {}, faults: {} }], guess: true, scene }], follows: true }
  // "No more than 100 a month", straight after an agent's limits, is one more of them.
  const isOwn = line.tokens.some(({ word }) => /^(?:i|me|my|myself)$/.test(word))
  // "Sorry, it was 1,540" names no entry, and so corrects whatever waits.
  const isBare = intent.name === 'correctEntry' && 'amount' in frame.slots && !(frame.slots.which ?? frame.slots.was)
  const about = topics.filter(({ topic, other, slots }, at) => {
    if (other === intent || (other.check && intent.check))
      return (
        isMissing &&
        (intent.check ? topic.stage === 'waiting' && Boolean(frame.slots.when) : request.guess && !intent.combine)
      )
    const isOpen = other.help.group === 'Agents' ? at === 0 && !isOwn : topic.stage !== 'done' && request.guess
    return isOpen && (intent.revises?.(other, slots) || (isBare && slots.amount !== undefined))
  })
  const meant = about.map(({ topic }) => topic)
  const amended = amending(reader, line, meant)
  // "Send it as a loan" adds nothing to the loan that waits, and so asks for that one.
  const [own] = about.filter(({ topic, other }) => other === intent && topic.stage === 'waiting')
  const isSame = own && Frame.given(frame).every((name) => isDeepStrictEqual(frame.slots[name], own.slots[name]))
  if (amended || !isSame || !pointsBack(line) || isQuestion(line) || FURTHER.test(Line.words(line))) return amended
  return { requests: [{ ...request, frames: own.topic.frames }], follows: true, replaces: own.topic }
}

/**
 * "Lunch was 28, not 18" corrects an entry. While that entry is only a draft, it corrects the draft: an intent that
 * `revises` gives its amount to the waiting topic, provided that all else that it says is true of that topic.
 */
export function revision(
  intents: readonly Intent[],
  [request, more]: Request[],
  dialogue: Dialogue.Dialogue | undefined,
): Heard | undefined {
  const topic = waitingTopic(dialogue)
  const intent = named(intents, topic?.intent)
  const [frame, another] = topic?.frames ?? []
  const [said] = request?.frames ?? []
  if (!request || more || !intent || !frame || another || !said || Object.keys(said.faults)[0]) return undefined
  const { amount, ...others } = said.slots
  const held = stems(JSON.stringify(Object.values(frame.slots)))
  const agrees = Object.values(others).every(
    (value) =>
      value === frame.slots.amount ||
      (!Number(value) && stems(JSON.stringify(value)).every((word) => held.includes(word))),
  )
  if (!amount || !agrees || !request.intent.revises?.(intent, frame.slots)) return undefined
  const frames = [Frame.amend(frame, { slots: { amount }, faults: {} })]
  return { requests: [{ intent, frames, guess: true, scene: request.scene }], follows: true, replaces: topic }
}
