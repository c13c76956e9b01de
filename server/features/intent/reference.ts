import * as Money from '../../../shared/money.ts'
import * as Name from '../../../shared/reading/name.ts'
import { isEveryday } from './classifier/classify.ts'
import type { Scene } from './context.ts'
import type { Dialogue, Topic } from './dialogue.ts'
import * as Line from './grammar/line.ts'
import { everywhere } from './grammar/seek.ts'
import { holds } from './grammar/terms.ts'
import type { Fault, Intent } from './intent.ts'
import { nameOf, Party } from './party.ts'
import { lastPerson, peopleOf } from './people.ts'
import { fitting, stems } from './remembered.ts'
import type { Request } from './request.ts'
import { orNothing } from './slot.ts'

// Requests that were read by themselves, and turn out to be about what was said before.

/** The words that point at something instead of naming it. */
const POINTER = /^(?:it|its|that|this|there|(?:that|this) one|same)$/i
const PERSON = /^(?:him|her|them)$/i
const THAT_MUCH = /\bthat (?:much|amount|figure|as (?:the|a|my) \w+)\b/i
const ALL_OF_IT = /\b(?:all (?:of )?(?:that|this|it)|(?:it|that) all|both)\b/i
const ANSWERS_WITH_A_SUM = /^(?:convert|history|income)$/
const PAYS_THAT = /\b(?:send|pay) (?:that|it) to\b/i
const COMES_IN = /^(?:sendInvoice|requestMoney|owedToMe|recordIncome|regularIncome|addLead)$/
const RETURNS = /\b(?:back|refund|return|repay|mistake|overpaid)\b/i
const REPEATING = /(?:\b(?:a|per|each|every)|\/) (?:work)?(day|week|month|year)\b(?!.*\?)/

/** The things that were just priced, in a question about affording them or in a message that was not understood. */
function pricesIn({ last, unread }: Scene, line: Line.Line): { what?: unknown; amount?: unknown }[] {
  const { what, amount, supposed } = last?.frames.at(-1)?.slots ?? {}
  if (!unread) return Array.isArray(supposed) ? [{ what, amount }, ...supposed] : []
  return unread.split(/[,;.](?!\d)| and /).flatMap((what) => {
    const [amount, another] = Line.of(what, line.context).tokens.filter(({ type }) => type === 'number')
    return amount && !another ? { what, amount: amount.word } : []
  })
}

/** What the conversation offers for a slot that a request left out. */
function offered(intent: Intent, name: string, scene: Scene, line: Line.Line): unknown {
  const { last, change, figure, shown, subjects, lastParty, memories, unread } = scene
  // Of several prices, "I bought the desk" means the desk's, and not their total.
  const prices = name === 'amount' && intent.acts && !intent.check ? pricesIn(scene, line) : []
  const priced = prices.filter(({ what = '' }) => stems(String(what)).some((word) => stems(line.text).includes(word)))
  if (prices[1] && priced[0]) return priced[1] ? undefined : priced[0].amount
  const points = line.tokens.some(({ word }) => POINTER.test(word))
  const several = line.tokens.some(({ word }) => /^(?:goals|each|both|all|which|new|another)$/.test(word))
  // A figure in a message that was not understood is nearer than the topic before that.
  const isStale = /\d/.test(unread ?? '') && figure?.amount !== undefined
  const before = (isStale && /^(?:amount|payee)$/.test(name) ? undefined : last?.frames.at(-1)?.slots) ?? {}
  const needed = intent.slots[name]?.ask !== undefined
  const [only, another] = memories.filter(({ kind }) => kind === 'agent')
  const onlyAgent = another ? undefined : only?.value.name
  const onAgents = /agent/i.test(last?.intent ?? '') || before.agent !== undefined
  if (name === 'agent' && (needed || (points && onAgents && intent.kind === 'history')))
    return [last, subjects?.agent ? undefined : change].some((topic) =>
      /^(?:connectAgent|schedule|listSchedules)$/.test(topic?.intent ?? ''),
    )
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
      ? (before.payee ??
          contactMade(last) ??
          (points ? (isStale && figure.party) || change?.frames[0]?.slots.payee || figure?.party : undefined))
      : lastParty
  // "Add them up" is about things, and "everything with them" about somebody.
  const asksOfThem =
    !intent.acts && /\b(?:(?:with|to|from|saved for) them|about (?:him|her|them)|their)\b/i.test(line.text)
  if (asksOfThem && name === 'payee') return lastParty
  if (asksOfThem && name === 'about' && intent.name === 'recall') return lastPerson(scene)
  if (name === 'when' && needed && points && last?.intent === 'addBill') return before.when
  if (name === 'amount' && shown?.rate?.period === 'week' && points && intent.name === 'saveRegularly')
    return shown.rate.amount
  // After a list, "all that" is its total, and not its last sum. `afford` adds up by itself a list that still waits.
  const listed = name === 'amount' && !isStale ? (last?.frames.flatMap(({ slots }) => slots.amount ?? []) ?? []) : []
  if (listed[1] && intent.name === 'afford' && last?.stage === 'waiting') return undefined
  if (listed[1] && ALL_OF_IT.test(line.text) && !intent.check && (needed || intent.name === 'afford'))
    return Money.format(Money.sum(listed.map((amount) => Money.from(String(amount)))))
  // Arithmetic is no topic. It shows in that the last topic's amount is no longer the figure in hand.
  const isWorked =
    scene.exchanges?.[0]?.isSum ?? (before.amount !== undefined && before.amount !== figure?.amount && !before.sum)
  const takesAnswer =
    THAT_MUCH.test(line.text) || (points && needed && (isWorked || ANSWERS_WITH_A_SUM.test(last?.intent ?? '')))
  if (name === 'amount' && shown && points && intent.name === 'afford' && scene.exchanges?.[0]?.isSum)
    return shown.amount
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
  if (intent.name === 'recall' && PERSON.test(String(frame.slots.about)) && lastPerson(scene)) pointed.push('about')
  // "Send that to Bob" is exact as far as it goes, and its sum is the one that was just spoken of.
  const isResult = scene.exchanges?.[0]?.isSum && scene.shown && /\bthat\b/i.test(line.text)
  const pointsAtSum =
    intent.check && !('amount' in frame.slots) && (isResult || (scene.figure?.amount && PAYS_THAT.test(line.text)))
  if (!request.guess && !pointed[0] && !pointsAtSum) return request
  const own = Object.fromEntries(Object.entries(frame.slots).filter(([name]) => !pointed.includes(name)))
  const hasSubject = ['agent', 'goal', 'payee', 'about', 'which'].some((name) => name in own || name in frame.faults)
  // In "revoke Zapbot, I will redo it", the message has a subject of its own, though Bursar does not know it.
  const [, object] = line.tokens
  const isStranger = intent.acts && !intent.check && object?.type === 'word' && !isEveryday(object.word)
  const inherited = Object.entries(intent.slots).flatMap(([name, { schema }]) => {
    if (name in own || name in frame.faults || ((hasSubject || isStranger) && !/^(?:amount|period|when)$/.test(name)))
      return []
    const value = offered(intent, name, scene, line)
    return value !== undefined && schema.safeParse(value).success ? [[name, value]] : []
  })
  const slots = { ...Object.fromEntries(inherited), ...own }
  const problem = intent.check && !own.amount && slots.amount ? wrongWay(line, slots.payee, scene) : undefined
  return { ...request, guess: true, frames: problem ? [] : [{ ...frame, slots }], ...(problem && { problem }) }
}

/** After an invoice to Acme, the "it" of "send it to them" is money from Acme, and so no payment to them. */
function wrongWay(line: Line.Line, payee: unknown, { change, subjects }: Scene): Fault | undefined {
  const name = Party.transform(nameOf).safeParse(payee).data
  const isPayer = name && COMES_IN.test(change?.intent ?? '') && subjects?.people?.includes(name)
  if (!isPayer || RETURNS.test(line.text)) return undefined
  const message = `That is money from ${name} to you, so I drafted no payment. I can’t collect it or message anyone. To pay ${name}, say so with the amount.`
  return { code: 'UNCLEAR', message }
}

/** The last amount that was typed, if this message or an earlier one had just one, and how often it repeats. */
export function figureIn(line: Line.Line, [party, other]: Party[], scene: Scene): Dialogue['figure'] {
  // The figure may be in a message that the owner has pasted.
  const own = holds(line, 'number') ? line : Line.of(line.text.replace(/["“”]/g, ' '), line.context)
  const [found, another] = everywhere({ line: own, scene }, '{amount:number}')
  const [, period] = REPEATING.exec(Line.words(line)) ?? []
  const amount = found && !another ? orNothing(() => found.amount()) : undefined
  return {
    ...(found ? { amount, party: other || !amount ? undefined : party } : scene.figure),
    ...(period && { period: period as 'day' }),
  }
}

/** The one agent and the one goal that a message names in full, whatever was made of it. */
export function namedIn(line: Line.Line, scene: Scene): Dialogue['subjects'] {
  const entries = (['agent', 'goal'] as const).flatMap((kind) => {
    const typed = everywhere({ line, scene }, `{${kind}}`).map((said) => Name.key(said.text(kind)))
    const [only, another] = scene.memories.filter(
      (memory) => memory.kind === kind && typed.includes(Name.key(String(memory.value.name))),
    )
    return only && !another ? [[kind, String(only.value.name)]] : []
  })
  return Object.fromEntries(entries)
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
