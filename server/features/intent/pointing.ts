import type { Topic } from './dialogue.ts'
import * as Line from './grammar/line.ts'
import type { Intent } from './intent.ts'
import { nameOf, Party } from './party.ts'
import { type Reader, topicsOf } from './reader.ts'
import { stems } from './remembered.ts'
import { named, type Request } from './request.ts'

// "Remove the limit" and "delete that" find their object in what is stored, while the owner may mean what was just
// spoken of. Such a change is exact only if the talk is of that very object, or of nothing yet.

const REMOVES =
  /\b(?:remove|delete|erase|forget|clear|drop|cancel|scrap|lift|release|undo|rid of|turn off|stop|end|skip|pause|suspend|revoke|disconnect|kill|reject|deny|decline)\b/g
const PRONOUN = /(?<!\bif )\b(?:it|that|this|those|these)\b/
const DEFINITE = /(?<!\b(?:in|on|at|for|to|from) )\bthe\b/
/** Each of these is all that there is of its kind. */
const WHOLE =
  /\b(?:all|both|every\w*|forget me|memory|remembering|the (?:bank )?(?:vault|account|wallet|freeze|time zone))\b/
/** What is removed stays so, and whoever says for how long expects it back. */
const FOR_A_WHILE =
  /\b(?:until|till|for (?:now|today|(?:\S+ ){1,3}(?:while|moment|bit|(?:hour|day|week|month|year)s?)))\b/

/** The slots that hold the name of a person or a program. Without one, "the limit" is another limit. */
const OWNERS = ['payee', 'agent', 'who']
const NAMING = [...OWNERS, ...'goal name category which about note said lead habit market whole address'.split(' ')]
const OWN = /\b(?:my|me|i|you)\b/
const UNNAMED = /^(?:(?:my|the) )?(?:agent|bot|ai)$/i

function namesIn(slots: Record<string, unknown>, among: string[]): string[] {
  return among
    .flatMap((name) => Party.transform(nameOf).safeParse(slots[name]).data ?? slots[name] ?? [])
    .flatMap((value) => (UNNAMED.test(String(value)) ? [] : stems(String(value))))
}

/** The "stop" of "I spent 3 at the bus stop" is part of a note, and removes nothing. */
function isRemoval(words: string, slots: Record<string, unknown>): boolean {
  const own = new Set(namesIn(slots, NAMING))
  return (words.match(REMOVES) ?? []).some((verb) => !own.has(verb))
}

/** Whether a topic is about the object of a request: of its kind, and for nobody else. */
function isItsObject({ intents }: Reader, { intent, frames }: Request, topic: Topic): boolean {
  const other = named(intents, topic.intent)
  const [own, slots] = [frames[0]?.slots ?? {}, topic.frames[0]?.slots ?? {}]
  if (!other) return false
  if (intent.pointsAt) return intent.pointsAt(other, topic, own)
  const scopes = [...OWNERS, 'category', 'name', 'goal'].filter((name) => name in intent.slots)
  const isSame = namesIn(slots, scopes).every((word) => namesIn(own, scopes).includes(word))
  return other.help.group === intent.help.group && isSame
}

/** Whether the talk is of that object, or of nothing. What was dropped, refused or not understood is no topic, but was said. */
function isInView(reader: Reader, request: Request): boolean {
  const { subject, offer, digressed } = reader.dialogue ?? {}
  const topics = topicsOf(reader)
  const [last] = topics
  const aside = named(reader.intents, subject)?.aside
  if (offer?.intents.includes('unknown') || (digressed && last && !aside)) return false
  if (!subject) return !last || isItsObject(reader, request, last)
  // The balance is nothing that can be changed, so the talk is still of the change before it.
  if (subject === 'balance' && last?.intent === subject && !request.intent.pointsAt)
    return topics.slice(1).every((topic) => topic.stage === 'done' && isItsObject(reader, request, topic))
  const nearest: Topic | undefined = aside ? { intent: subject, frames: [], stage: 'done', guess: false } : last
  // After "Which one?", the same request with a name is the answer.
  const isRetry = subject === request.intent.name && Boolean(request.frames[0]?.slots.which)
  if (!nearest || (nearest.intent !== subject && !isRetry)) return false
  // What still waits is not stored, so a change would reach something else, unless its intent knows better.
  const open = topics.filter(({ stage }) => stage === 'waiting')
  if (!request.intent.pointsAt && (open[0] || nearest.stage !== 'done')) return false
  return [nearest, ...open].every((topic) => isItsObject(reader, request, topic))
}

/** Whether a request leaves out the payee that the talk is of: "limit Dana to 50", "lower limit to 40". */
function isWider(reader: Reader, { intent, frames }: Request): boolean {
  const [last] = topicsOf(reader)
  const isAlike = named(reader.intents, last?.intent)?.help.group === intent.help.group
  return isAlike && 'payee' in intent.slots && !frames[0]?.slots.payee && Boolean(last?.frames[0]?.slots.payee)
}

/** Whether a change that was just asked for holds the same name: "pay Dana 300 and Raj 200", "remove Raj". */
function hasNamesake(reader: Reader, request: Request, names: string[]): boolean {
  return topicsOf(reader).some((topic) => {
    const other = named(reader.intents, topic.intent)
    const held = stems(`${other?.help.label} ${JSON.stringify(topic.frames.map(({ slots }) => Object.values(slots)))}`)
    return other?.acts && names.some((word) => held.includes(word)) && !isItsObject(reader, request, topic)
  })
}

/** Whether a request leaves its object to the conversation. "Forget the rent" may only ask to leave it out of the talk. */
function points({ kind, urgent, pointsAt }: Intent, words: string, slots: Record<string, unknown>): boolean {
  const removes = isRemoval(words, slots)
  // The Dana of "that was for Dana" is what the entry should say, and does not name it.
  if (/^(?:correct|delete|undo)$/.test(kind) && !slots.which) return true
  if (WHOLE.test(words) || namesIn(slots, removes ? OWNERS : NAMING)[0]) return false
  if (PRONOUN.test(words) || DEFINITE.test(words) || /\bforget\b/.test(words)) return true
  if (urgent) return /\bpause(?: (?:please|now))*$/.test(words)
  if (namesIn(slots, NAMING)[0]) return false
  // "My limit" is one thing, while "my schedule" and "my agent" may be any of several.
  const isOne = OWN.test(words) && !pointsAt && !slots.agent
  return removes && !isOne
}

/** Whether an exact change may be meant for something other than what it would change, or for less long. */
export function mayMeanAnother(reader: Reader, line: Line.Line, request: Request, all: Request[]): boolean {
  const { intent, frames, ranges = [], guess } = request
  // An order has its own checks.
  if (guess || !intent.acts || intent.check || intent.kind === 'pay') return false
  const words = ranges.map((range) => Line.words(line, range)).join(' ')
  const slots = frames[0]?.slots ?? {}
  const isForGood = isRemoval(words, slots) && !intent.urgent && !/\b(?:skip|pause|suspend)\b/.test(words)
  if (isForGood && FOR_A_WHILE.test(words)) return true
  if (!points(intent, words, slots)) {
    if (WHOLE.test(words)) return false
    if (!OWN.test(words) && isWider(reader, request)) return true
    const names = namesIn(slots, NAMING)
    return !intent.urgent && isRemoval(words, slots) && hasNamesake(reader, request, names[0] ? names : stems(words))
  }
  // In "keep 500 in reserve, lock it", the nearest thing is in the message itself.
  const before = all.slice(0, all.indexOf(request)).findLast((one) => one.intent.acts)
  if (!before || !PRONOUN.test(words)) return !isInView(reader, request)
  return !isItsObject(reader, request, { intent: before.intent.name, frames: before.frames, stage: 'done', guess })
}
