import { isEveryday } from './classifier/classify.ts'
import type { Scene } from './context.ts'
import type { Dialogue, Topic } from './dialogue.ts'
import * as Line from './grammar/line.ts'
import { compile, scan } from './grammar/pattern.ts'
import { Said } from './grammar/said.ts'
import { terms } from './grammar/terms.ts'
import type { Intent } from './intent.ts'
import type { Party } from './party.ts'
import { peopleOf } from './people.ts'
import { fitting } from './remembered.ts'
import type { Request } from './request.ts'
import { orNothing } from './slot.ts'

// Requests that were read by themselves, and turn out to be about what was said before.

/** The words that point at something instead of naming it. */
const POINTER = /^(?:it|its|that|this|there|(?:that|this) one|same)$/i
const THAT_MUCH = /\bthat (?:much|amount|figure|as (?:the|a|my) \w+)\b/i
const ANSWERS_WITH_A_SUM = /^(?:convert|history|income)$/
const OVERALL = /\b(?:total|overall|all|everything)\b/i
const PAYS_THAT = /\b(?:send|pay) (?:that|it) to\b/i
const REPEATING = /(?:\b(?:a|per|each|every)|\/) (?:work)?(day|week|month|year)\b(?!.*\?)/

/** What the conversation offers for a slot that a request left out. */
function offered(
  intent: Intent,
  name: string,
  { last, change, figure, shown, subjects, lastParty, memories }: Scene,
  line: Line.Line,
): unknown {
  const points = line.tokens.some(({ word }) => POINTER.test(word))
  const several = line.tokens.some(({ word }) => /^(?:goals|each|both|all|which|new|another)$/.test(word))
  const before = last?.frames.at(-1)?.slots ?? {}
  const needed = intent.slots[name]?.ask !== undefined
  const [only, another] = memories.filter(({ kind }) => kind === 'agent')
  const onlyAgent = another ? undefined : only?.value.name
  const onAgents = /agent/i.test(last?.intent ?? '') || before.agent !== undefined
  if (name === 'agent' && (needed || (points && onAgents && intent.kind === 'history')))
    return /^(?:connectAgent|schedule|listSchedules)$/.test(last?.intent ?? '')
      ? undefined
      : (subjects?.agent ?? (points || onAgents ? onlyAgent : undefined))
  if (name === 'goal' && intent.name === 'setGoal' && before.what) return before.what
  if (name === 'goal' && intent.name === 'rename')
    return /goal|setAside/i.test(last?.intent ?? '') ? subjects?.goal : undefined
  if (name === 'goal') return intent.name === 'balance' || several ? undefined : subjects?.goal
  if (name === 'address' && intent.name === 'addContact')
    return lastParty && 'name' in lastParty ? undefined : lastParty
  // Whom to pay is taken only from the message before, or from where the "it" of "pay it" comes from.
  if (name === 'payee' && needed)
    return intent.check
      ? (before.payee ?? contactMade(last) ?? (points ? (change?.frames[0]?.slots.payee ?? figure?.party) : undefined))
      : lastParty
  // A budget straight after a question about coffee is for coffee.
  if (name === 'only' && last?.intent === 'history' && !OVERALL.test(line.text)) return [before.about].flat()[0]
  if (name === 'amount' && shown?.rate?.period === 'week' && points && intent.name === 'saveRegularly')
    return shown.rate.amount
  const takesAnswer = THAT_MUCH.test(line.text) || (points && needed && ANSWERS_WITH_A_SUM.test(last?.intent ?? ''))
  if (name === 'amount' && shown && intent.acts && takesAnswer) return shown.amount
  if (name === 'amount' && points && (needed || /^(?:afford|setGoal)$/.test(intent.name)))
    // After a list of what is due or owed, "that" is the list, whatever figure was typed earlier.
    return (
      before.amount ?? (/^(?:listSchedules|forecast|listDebts)$/.test(last?.intent ?? '') ? undefined : figure?.amount)
    )
  if (name === 'period' && needed) return onlyBudget(memories)
  const onSchedules = intent.kind === 'schedules' && /schedule/i.test(last?.intent ?? '')
  return onSchedules && points && /^(?:payee|which)$/.test(name) ? before[name] : undefined
}

function onlyBudget(memories: Scene['memories']): string | undefined {
  const [only, another] = memories.filter(({ kind }) => kind === 'budget')
  return another ? undefined : only?.subject
}

function contactMade(topic: Topic | undefined): unknown {
  const { name, address } =
    topic?.intent === 'addContact' && topic.stage === 'done' ? (topic.frames[0]?.slots ?? {}) : {}
  return name && address ? { ...address, name } : undefined
}

/**
 * A request with what it leaves out, or calls "it", filled in from the conversation: its agent, its goal, its payee or
 * its amount. That is inferred, so the request becomes a guess. An exact one is filled in only where it says "it".
 */
export function inherit(line: Line.Line, request: Request): Request {
  const { intent, frames, scene } = request
  const [frame, another] = frames
  if (!frame || another) return request
  const pointed = ['goal', 'agent', 'about', 'which'].filter((name) => POINTER.test(String(frame.slots[name])))
  const isNarrowed = intent.name === 'setBudget' && !frame.slots.only && offered(intent, 'only', scene, line)
  // "Send that to Bob" is exact as far as it goes, and its sum is the one that was just spoken of.
  const pointsAtSum = intent.check && !('amount' in frame.slots) && scene.figure?.amount && PAYS_THAT.test(line.text)
  if (!request.guess && !pointed[0] && !isNarrowed && !pointsAtSum) return request
  const own = Object.fromEntries(Object.entries(frame.slots).filter(([name]) => !pointed.includes(name)))
  const hasSubject = ['agent', 'goal', 'payee', 'about', 'which'].some((name) => name in own || name in frame.faults)
  // In "revoke Zapbot, I will redo it", the message has a subject of its own, though Bursar does not know it.
  const [, object] = line.tokens
  const isStranger = intent.acts && !intent.check && object?.type === 'word' && !isEveryday(object.word)
  const inherited = Object.entries(intent.slots).flatMap(([name, { schema }]) => {
    if (name in own || name in frame.faults || ((hasSubject || isStranger) && !/^(?:amount|period)$/.test(name)))
      return []
    const value = offered(intent, name, scene, line)
    return value !== undefined && schema.safeParse(value).success ? [[name, value]] : []
  })
  return { ...request, guess: true, frames: [{ ...frame, slots: { ...Object.fromEntries(inherited), ...own } }] }
}

/** The last amount that was typed, if this message or an earlier one had just one, and how often it repeats. */
export function figureIn(line: Line.Line, [party, other]: Party[], scene: Scene): Dialogue['figure'] {
  const all = { start: 0, end: line.tokens.length }
  const [found, another] = scan(compile('{amount:number}', terms), line, [all])
  const [, period] = REPEATING.exec(Line.words(line, all)) ?? []
  const amount = found && !another ? orNothing(() => new Said(line, found.captures, scene).amount()) : undefined
  return {
    ...(found ? { amount, party: other || !amount ? undefined : party } : scene.figure),
    ...(period && { period: period as 'day' }),
  }
}

/** The agent, the goal and the people that a request is about, which "it" and "they" can mean from then on. */
export function subjectsOf(request: Request | undefined, contacts?: Party[]): Dialogue['subjects'] {
  const { agent, goal, about } = request?.frames.at(-1)?.slots ?? {}
  const saving = request?.intent.name === 'goalProgress' ? (about ?? goal) : goal
  const [known, another] =
    request && typeof agent === 'string' ? fitting(request.scene, ['agent'], agent === '*' ? '' : agent) : []
  const people = peopleOf(request, contacts)
  return {
    ...(people && { people }),
    ...(known && !another && { agent: String(known.value.name) }),
    ...(typeof saving === 'string' && { goal: saving }),
  }
}
