import * as Name from '../../../../../shared/reading/name.ts'
import { list } from '../../../../../shared/words.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { everywhere } from '../../../intent/grammar/seek.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import { fitting, stems } from '../../../intent/remembered.ts'
import { ABOUT_A_GOAL, MAX_LISTED, nameToFill, withoutSuffix } from './goal-words.ts'
import { isNaming } from './plain.ts'

// Which goal a message means. Words make a new goal only where they are put as a name. Any others are the owner's
// reasons, and the goal is the one under discussion.

const CHANGES =
  /\b(?:make (?:it|that|the)\b(?! a\b| an\b| into\b)|(?:the|that|its) (?:goal|target|deadline|date)|change(?! of)|raise|increase|lower|reduce|update|bump|push|extend|up it|move (?!to|out|in|house|abroad))/
const NO_NAME =
  /^(?:(?:new|better|used|another|other|same|good|proper|replacement) ?)*(?:ones?|start|starters|begin|good measure|luck|kick\b.*|auto\w*)?$/i
const STARTS = /\b(?:sav(?:e|ing)(?: up)? for|new goal|another goal|(?<!\b(?:it|that) is )for an?)\b/
const MOVES = /\b(?:move|shift|transfer|switch|swap|take|reallocate|redirect|use)\b/

function namesOf(scene: Scene): string[] {
  return fitting(scene, ['goal'], '').map(({ value }) => String(value.name))
}

function isKnown(scene: Scene, name: string): boolean {
  return Boolean(stems(withoutSuffix(name))[0] && fitting(scene, ['goal'], withoutSuffix(name))[0])
}

/** The goal that was last spoken of. */
function discussed(scene: Scene): string | undefined {
  const name = (scene.amended?.goal as string | undefined) ?? scene.subjects?.goal
  // It may have been renamed since.
  const [goal, another] = name ? fitting(scene, ['goal'], name) : []
  return goal && !another && goal.subject === Name.key(name ?? '') ? String(goal.value.name) : name
}

/** Whether words only point at something: "it instead", "that one". */
function isPointing(said: Said, slot: string): boolean {
  const { start = 0, end = 0 } = said.range(slot) ?? {}
  const names = said.line.tokens.slice(start, end).some((_, at) => isNaming(said.line, start + at))
  return /^(?:it|them)\b/.test(said.word(slot)) || (/^(?:that|this|those)\b/.test(said.word(slot)) && !names)
}

/** The thing whose price was just spoken of, which may be what a new goal is for. */
export function pricedThing({
  last,
  change,
}: Scene): { name?: string | undefined; amount?: string | undefined } | undefined {
  if (last?.intent !== 'afford' && last?.intent !== 'addBill') return undefined
  const bill = change?.intent === 'addBill' ? change.frames[0]?.slots : undefined
  const { what, amount = what ? undefined : bill?.amount } = last.frames[0]?.slots ?? {}
  const name = what ?? (amount === bill?.amount ? bill?.name : undefined)
  return { name: name as string | undefined, amount: amount as string | undefined }
}

export function isOnAGoal({ last }: Scene): boolean {
  return ABOUT_A_GOAL.some((name) => name === last?.intent)
}

export function whichGoal(scene: Scene): Question {
  const names = namesOf(scene).slice(0, MAX_LISTED)
  return new Question(`Which goal is that? You have ${list(names.map((name) => `“${name}”`))}.`)
}

/** The name of a goal that is set or changed. A capture called `loose` is a word that merely could be a name. */
export function goalToSet(said: Said, slot: string): string | undefined {
  const { scene, line } = said
  const typed = said.thing(slot)?.replace(/ instead$/i, '')
  const isPointer = isPointing(said, slot)
  if (typed && !isPointer && isKnown(scene, typed)) return typed
  // In "hm, make it a goal", the thing is "it", and no other word is its name.
  const isOnIt =
    (said.has('loose') || !typed) && !said.has('amount') && /\b(?:it|that) (?:into |as )?a\b/.test(Line.words(line))
  const priced = pricedThing(scene)?.name
  if (priced && (isPointer || isOnIt || (!typed && /\bfor (?:it|that)\b/.test(Line.words(line))))) return priced
  const current = discussed(scene)
  const name = typed && !isPointer && !isOnIt && !NO_NAME.test(typed) ? typed : undefined
  // "My laptop is dying, so I am saving for a new one."
  const [owned] = typed && !name ? everywhere(said, 'my [old] {name:thing}') : []
  if (owned) return owned.thing('name')
  const isChange = CHANGES.test(Line.words(said.line)) && (current ?? namesOf(scene)[0]) !== undefined
  if (
    name &&
    !said.has('loose') &&
    !(isChange && current && !said.has('called') && !STARTS.test(Line.words(said.line)))
  )
    return name
  const at = said.range(slot)
  const before = line.tokens[(at?.start ?? 0) - 1]?.word ?? ''
  if (
    isChange &&
    name &&
    /^(?:the|my)$/.test(before) &&
    namesOf(scene)[1] &&
    CHANGES.test(Line.words(line, { start: Math.max(0, (at?.start ?? 0) - 2), end: at?.start ?? 0 }))
  )
    throw whichGoal(scene)
  if (isChange) return current ?? (namesOf(scene)[1] ? undefined : namesOf(scene)[0])
  const isPriced = at && (terms.number?.(line, at.end)[0] || terms.number?.(line, at.end + 1)[0])
  const isInstead = at && [at.end - 1, at.end].some((place) => line.tokens[place]?.word === 'instead')
  if (name && (!current || isPriced || isInstead || /^(?:an?|another|new|also)$/.test(before))) return name
  if (typed && current && !isOnIt) return current
  const points = typed || line.tokens.some(({ word }) => word === 'it' || word === 'that')
  if (points && !current && !scene.amended && !scene.last?.frames[0]?.slots.what && !said.has('known'))
    throw new Question('What are you saving for?')
  return undefined
}

/** The goal that money goes into. "To start" and "in for now" name none. */
export function goalToFill(said: Said, slot: string): string | undefined {
  const typed = said.thing(slot)
  if (!typed || isKnown(said.scene, typed)) return typed
  const current = discussed(said.scene)
  if (NO_NAME.test(typed) || (current && (isPointing(said, slot) || !withoutSuffix(typed)))) return current
  const { start = 0, end = 0 } = said.range(slot) ?? {}
  // "The emergency one" is a goal that exists, so it makes no new one.
  const isOne = / one$/i.test(typed) || said.line.tokens[end]?.word === 'one'
  if (isOne && namesOf(said.scene)[0] && !isKnown(said.scene, nameToFill(typed))) throw whichGoal(said.scene)
  const lead = Line.words(said.line, { start: 0, end: start })
  // What follows "I would like to" is a verb.
  if (/\b(?:like|want|need|going|trying|have|time) to$/.test(lead)) return undefined
  const isPot = withoutSuffix(typed) !== typed || /^(?:pot|fund|goal)$/.test(said.line.tokens[end]?.word ?? '')
  const isReason = /\b(?:to|at|(?:in|it|there) for(?: the| my)?)$/.test(lead) && !/^tax/i.test(typed)
  return current && isReason && !isPot ? current : typed
}

/** The goals that a question sets side by side: "the bike and Lisbon", "that and Lisbon". Empty unless there are several. */
export function goalsIn(said: Said): string[] {
  const typed = everywhere(said, '{name:goal}').map((one) => one.text('name'))
  const points = everywhere(
    said,
    '(that|it|this) [one] (and|plus) [the|my] {goal}|{goal} (and|plus) (that|it) {end}',
  )[0]
  const all = [...typed, ...(points ? [discussed(said.scene) ?? []].flat() : [])]
  const subjects = new Set(all.flatMap((name) => fitting(said.scene, ['goal'], name).map(({ subject }) => subject)))
  return subjects.size > 1 && all[1] ? [...subjects] : []
}

/** The two goals of "move the Lisbon money over to the laptop". "It" is the other one, where that is plain. */
export function goalsOfMove(said: Said): { from: string; to: string } | undefined {
  if (!MOVES.test(Line.words(said.line))) return undefined
  const { scene } = said
  const nameIn = (pattern: string): string | undefined => {
    const typed = everywhere(said, pattern)[0]?.text('name')
    return typed && String(fitting(scene, ['goal'], typed)[0]?.value.name ?? typed)
  }
  const from = nameIn(
    "(from|out of|off) [my|the] ({name:goal}|{name:word} (one|pot|fund|goal))|{name:goal} ['s] (money|savings|cash|{number})|(in|for) {name:goal} [over] (to|into)",
  )
  const to = nameIn(
    '(to|into|towards|toward|onto|(it|that) (in|on|for)) [my|the] ({name:goal}|{name:word} (one|pot|fund|goal))',
  )
  const current = nameIn('{name:goal}') && discussed(scene)
  const otherThan = (name: string): string | undefined => {
    const [only, another] = namesOf(scene).filter((one) => one !== name)
    return current && !stems(name).includes(stems(current)[0] ?? '') ? current : another ? undefined : only
  }
  if (from && to) return from === to ? undefined : { from, to }
  const words = Line.words(said.line)
  const target = from && /\b(?:to|into|towards) (?:it|that|the other)\b/.test(words) && otherThan(from)
  if (from && target) return { from, to: target }
  const source =
    to && /\b(?:(?:from|of) (?:it|that|there|the other)|(?:move|shift) (?:it|that))\b/.test(words) && otherThan(to)
  return to && source ? { from: source, to } : undefined
}
