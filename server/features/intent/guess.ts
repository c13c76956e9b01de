import { isHedged, NOT_AN_ORDER, onlyOwes } from './checks.ts'
import type { Scene } from './context.ts'
import { checked, find, matchesOf } from './finders.ts'
import { hasShorthand, type Piece } from './grammar/cover.ts'
import { isNumbering } from './grammar/labels.ts'
import * as Line from './grammar/line.ts'
import { holds, stops, terms } from './grammar/terms.ts'
import { type Range, without } from './grammar/tokens.ts'
import type { Intent } from './intent.ts'
import { itemise } from './itemise.ts'
import { unlessNegated } from './negation.ts'
import { type Classifier, type Opinion, opinionOf } from './opinion.ts'
import { isQuestion, pointsBack } from './reasons.ts'
import { named, obstacle, onlyPoints, type Request } from './request.ts'
import { unusedWords } from './unused.ts'

/** Whether some words hold a payee or a figure. */
function holdsFigures(line: Line.Line, ranges: Range[]): boolean {
  const begins = (at: number): boolean =>
    isNumbering(line, at) || ['mention', 'figure'].some((term) => terms[term]?.(line, at)[0])
  return ranges.some(({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at).some(begins))
}

/** Whether some words hold nothing but payees, amounts and what joins them. */
function onlyFigures(line: Line.Line, ranges: Range[]): boolean {
  const figures = line.tokens.flatMap((_, start) =>
    ['mention', 'figure'].flatMap((term) => terms[term]?.(line, start) ?? []).map(({ end }) => ({ start, end })),
  )
  return without(ranges, figures).every((range) => /^(?:(?:[,.]|and|to|also)(?: |$))*$/.test(Line.words(line, range)))
}

type Attempt = { intents: readonly Intent[]; classifier: Classifier; line: Line.Line; scene: Scene; opinion: Opinion }

/** How well the slots bear a guess out: the required ones that were found, less those that were not. */
function support({ intent, frames: [frame] }: Request): number {
  const needed = Object.keys(intent.slots).filter((name) => intent.slots[name]?.ask)
  return needed.reduce((sum, name) => sum + (frame?.slots[name] === undefined ? -1 : 1), 0)
}

/** An order and a debt share most of their words, so the verb decides between them. */
function paidOrOwed(name: string | undefined, line: Line.Line): string | undefined {
  if (name === 'pay' && onlyOwes(line)) return 'iOwe'
  return name === 'iOwe' && /^(?:pay|send)$/.test(line.tokens[0]?.word ?? '') ? 'pay' : name
}

/** The classifier's choice or, where that names nothing, a near one that finds both of its parts, such as whom and how much. */
function likeliest({ intents, line, scene, opinion }: Attempt): Request | undefined {
  const [best, ...others] = [opinion.sure, ...opinion.near.slice(0, 3)].map((name) => {
    const intent = named(intents, paidOrOwed(name, line))
    return intent && intent.name !== 'unknown'
      ? find(intent, line, [{ start: 0, end: line.tokens.length }], scene)
      : undefined
  })
  const whole = others.find((request) => request && support(request) > 1 && !obstacle(request))
  // Unrelated talk can hold a figure and a word that would do for a name: "celsius to fahrenheit 28".
  if (!best) return opinion.sure === 'unknown' && !opinion.doubtful && !holds(line, 'known') ? undefined : whole
  // "Can I send her 200 without signing?" is no order, and so is the question that it came nearest to.
  const question = others.find(
    (request) => /^(?:afford|addLead)$/.test(request?.intent.name ?? '') && request?.frames[0]?.slots.amount,
  )
  if (best.problem?.code === NOT_AN_ORDER.code && question) return question
  const { acts, slots, kind } = best.intent
  // One word is too little to go on, and a change that has no use for the payee of a whole order is not what was meant.
  if (acts && line.tokens.length === 1 && Object.keys(slots)[0]) return undefined
  return acts && opinion.doubtful && kind === 'change' && !slots.payee && !slots.agent && whole?.intent.check
    ? whole
    : best
}

/** A change with a sum of its own in some unread words, as in "I spent 12 on lunch, and cap groceries at 200". */
function changeIn({ intents, classifier, line, scene }: Attempt, gaps: Range[]): Request | undefined {
  const { sure, doubtful, rivals = [] } = opinionOf(classifier, line, gaps)
  const isChange = !doubtful || named(intents, rivals[0])?.kind === 'change'
  const intent = named(intents, sure)
  const found = intent?.kind === 'change' && isChange ? find(intent, line, gaps, scene) : undefined
  return found?.frames[0]?.slots.amount && !obstacle(found) ? found : undefined
}

/** A message of which the grammar read some clauses. `figures` says whether the unread words hold a payee or an amount. */
type Partly = Attempt & { pieces: Piece[]; requests: Request[]; all: Range[]; gaps: Range[]; figures: boolean }

/** Requests that stand beside unread words are guesses, except an urgent one that those words do not hedge. */
function amidGaps({ line, gaps }: Partly, requests: Request[]): Request[] {
  return requests.map((one) => ({ ...one, guess: one.guess || !one.intent.urgent || isHedged(line, gaps) }))
}

/** A question of its own in the unread words, as in "send Priya 16, and how is my goal going". */
function questionIn({ intents, classifier, line, scene, gaps }: Partly): Request[] {
  return gaps.flatMap((gap) => {
    const own = Line.of(Line.written(line, gap), line.context)
    if (!isQuestion(own) || pointsBack(own)) return []
    const { sure, doubtful } = opinionOf(classifier, line, [gap])
    const intent = doubtful ? undefined : named(intents, sure)
    const found = intent && !intent.acts && intent.help.group !== 'Talk' && find(intent, line, [gap], scene)
    return found && !obstacle(found) ? found : []
  })
}

/** The unread words belong to the `owner`: they hold what it lacks, or could make it no order at all. */
function joinGaps(partly: Partly, owner: Request): Request[] {
  const { intents, classifier, line, scene, opinion, requests, all, gaps, figures } = partly
  const sure = named(intents, opinion.sure)
  const others = requests.filter((request) => request !== owner)
  const kept = amidGaps(partly, others)
  const change = owner.intent.kind === 'record' && !obstacle(owner) ? changeIn(partly, gaps) : undefined
  if (change) return [...kept, { ...owner, guess: true }, change]

  const words = without(
    all,
    others.flatMap(({ ranges = [] }) => ranges),
  )
  // What reads as half an order may be a question, or part of a story: "we shared a taxi, it was 30 and I paid".
  const isOther = sure && sure !== owner.intent && sure.help.group !== 'Talk' && obstacle(owner)
  if (isOther && ((!sure.acts && !others[0]) || (!opinion.doubtful && !sure.check)))
    return [find(sure, line, all, scene)]
  const { due } = owner.intent.slots
  const isDated = due && matchesOf(line, gaps, 'due', due)[0]
  const stands = owner.intent.acts && !figures && !isDated && (owner.intent.check || !obstacle(owner))
  const settled = stands ? checked(owner, line, gaps) : find(owner.intent, line, words, scene)
  if (!stands && !others[0]) return itemise(intents, classifier, line, settled)
  // The last items of a list often lack its verb: "Dana owes me 12, Sam owes me 8, Priya 20".
  const isList = obstacle(settled) && !owner.intent.check && others.every(({ intent }) => intent === owner.intent)
  const listed = isList ? itemise(intents, classifier, line, find(owner.intent, line, all, scene)) : []
  if (listed[0] && !listed.some(obstacle)) return listed
  const urgent = owner.intent.urgent && !owner.guess && !isHedged(line, gaps)
  return [...(stands ? questionIn(partly) : []), ...kept, urgent ? owner : settled]
}

/** What one clause means in the light of the whole, if that differs: "take 20 back out, I need it". `more` is the intent of the rest. */
function overrule(partly: Partly, more: Intent | undefined): Request[] | undefined {
  const { intents, classifier, line, scene, opinion, pieces, requests, all } = partly
  const sure = named(intents, opinion.sure)
  const [only, another] = requests
  if (!sure || sure.check || sure.help.group === 'Talk' || opinion.doubtful) return undefined
  if (!only || another || only.intent.urgent) return undefined
  const isEntry = only.intent.kind === 'record'
  const isReason = isEntry && !sure.acts
  // Beside a change, the shorthand for an entry is another item of that change: "budget 200 for food, takeout 50".
  // Or it is what the change lacks: "internet 55, due the 6th".
  const isItem =
    isEntry &&
    sure.kind === 'change' &&
    Boolean(sure.slots.category ?? obstacle(find(sure, line, partly.gaps, scene))) &&
    !line.tokens.slice(1, -1).some(stops) &&
    hasShorthand(pieces)
  return more !== sure || isReason || isItem
    ? itemise(intents, classifier, line, find(sure, line, all, scene))
    : undefined
}

/** The unread words belong to no clause that was read: they are a request of their own, or a reason. */
function readGaps(partly: Partly): Request[] {
  const { intents, classifier, line, scene, opinion, requests, gaps, figures } = partly
  const rest = opinionOf(classifier, line, gaps)
  const more = named(intents, rest.doubtful && !figures && rest.sure !== opinion.sure ? undefined : rest.sure)
  const whole = overrule(partly, more)
  if (whole) return whole

  const kept = amidGaps(partly, requests)
  const isNew =
    more && more.help.group !== 'Talk' && !requests.some(({ intent }) => intent.kind === more.kind && !figures)
  // With no verb of its own, the "Bob 30" of "I paid Alice 60, Bob 30" is more of the report, and no order.
  const reports = more?.check && requests.some(({ intent }) => intent.kind === 'record') && onlyFigures(line, gaps)
  if (isNew && !reports) return [...kept, find(more, line, gaps, scene)]
  const [first] = kept
  // Other words beside a request are its reason, unless they hold figures or could narrow a question about the past.
  const missed = gaps.find(({ start, end }) => figures || (end - start > 3 && first?.intent.kind === 'history'))
  if (!missed && first?.intent.kind === 'history')
    return [{ ...first, unused: unusedWords(first.intent, line, gaps) }, ...kept.slice(1)]
  if (!missed || !first || kept.some(({ intent }) => intent.urgent)) return kept
  const problem = { code: 'UNCLEAR', message: `I didn’t follow “${Line.written(line, missed).slice(0, 80)}”.` }
  return [...kept, { ...first, frames: [], problem }]
}

/** The grammar's requests and the classifier's, with each word of the message given to one of them. */
function gather(attempt: Attempt, pieces: Piece[], read: Request[]): Request[] {
  const { intents, classifier, line, scene, opinion } = attempt
  const all = [{ start: 0, end: line.tokens.length }]
  const requests = read.filter(
    (one) => !onlyPoints(one) && (one.intent.help.group !== 'Talk' || one.intent.name === 'unsupported'),
  )
  const lastWord = read.at(-1)
  const retracted = lastWord?.intent.kind === 'cancel' && pieces.at(-1) === lastWord.ranges?.[0] ? [lastWord] : []
  if (!requests[0]) {
    const best = likeliest(attempt)
    return best ? [...itemise(intents, classifier, line, best), ...retracted] : []
  }

  const sure = named(intents, opinion.sure)
  // People introduce themselves before they ask what Bursar can do.
  if (sure?.name === 'help' && requests.every(({ intent }) => intent.name === 'aboutMe'))
    return [...requests.map((one) => ({ ...one, guess: true })), find(sure, line, all, scene)]
  // In "it is stuck in a loop, stop it", the "stop" is a call to freeze and takes nothing back.
  // Nor does half of another request stand in its way.
  if (sure?.urgent && !requests[1] && (requests[0].frames[0]?.slots.stop || obstacle(requests[0])))
    return [find(sure, line, all, scene)]
  // The "Lisbon is off" of "Lisbon is off, we're doing Porto instead, rename it" only says why.
  if (sure?.name === 'rename' && !opinion.doubtful && requests.every((one) => one.guess && one.frames[0]?.slots.drop))
    return [find(sure, line, all, scene)]
  const gaps = pieces.filter(({ gap }) => gap)
  const partly = { ...attempt, pieces, requests, all, gaps, figures: holdsFigures(line, gaps) }
  // The order of "shoot Dana 20 and what have I got left" is no part of the question.
  const ordersToo = partly.figures && !sure?.acts && named(intents, opinionOf(classifier, line, gaps).sure)?.check
  const owner = requests.findLast(({ intent }) => intent.check || (intent === sure && !ordersToo))
  return [...(owner ? joinGaps(partly, owner) : readGaps(partly)), ...retracted]
}

/**
 * What can be made of a message that the grammar read in part or not at all. `read` is what it did read. Nothing that
 * comes of it is exact, except an urgent request amid words that do not hedge it. Empty if the classifier is unsure.
 */
export function guess(attempt: Attempt, pieces: Piece[], read: Request[]): Request[] {
  return gather(attempt, pieces, read).map((request) => unlessNegated(attempt.intents, attempt.line, request))
}
