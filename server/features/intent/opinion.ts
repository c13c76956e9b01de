import * as Name from '../../../shared/reading/name.ts'
import { AMID_TALK, choose, classify, isFollowUp } from './classifier/classify.ts'
import type { Dialogue } from './dialogue.ts'
import { AGENT, GOAL } from './examples/cast.ts'
import * as Contacts from './grammar/contacts.ts'
import * as Line from './grammar/line.ts'
import { COMMON, holds } from './grammar/terms.ts'
import type { Range } from './grammar/tokens.ts'
import type { Intent } from './intent.ts'
import { clausesOf, supposes } from './reasons.ts'
import { named } from './request.ts'

/** What the classifier makes of some words: the intent if it is sure, the nearest ones, and any sign of alarm. */
export type Opinion = {
  sure: string | undefined
  near: string[]
  alarm: boolean
  doubtful?: boolean
  faint?: boolean
  rivals?: string[]
  best?: string | undefined
  otherwise?: string | undefined
}

const QUESTION =
  /^(?:(?:ok|so|and) )?(?:(?:is|was|did|has|does|who|which|explain|find|show|list)\b|what (?:is|was|does)\b)/

/** `after` is the intent that the conversation is on. */
export type Classifier = (text: string, isName: (word: string) => boolean, after?: string) => Opinion

export const builtIn: Classifier = (text, isName, after) => {
  const alone = choose(classify(text, isName))
  if (!after) return alone
  const amid = choose(classify(text, isName, after), AMID_TALK)
  // No subject takes away an alarm that the words raise by themselves. After a quote, "I took it" gets only the button.
  const hasOtherSense = amid.near[0] === after && !/^(?:freeze|reportFraud)$/.test(after)
  if (alone.alarm && !alone.doubtful && /^(?:freeze|reportFraud)$/.test(alone.sure ?? ''))
    return amid.sure === 'remark' || (amid.doubtful && !hasOtherSense) ? alone : { ...amid, alarm: true }
  // Where the subject leaves it open, the words alone may settle it.
  return !amid.sure && alone.sure === amid.best && !alone.doubtful ? { ...amid, sure: alone.sure } : amid
}

export function opinionOf(classifier: Classifier, line: Line.Line, ranges: Range[], after?: string): Opinion {
  const { memories } = line.context
  const isContact = (word: string): boolean => !COMMON.has(word) && Contacts.fit(word, memories) !== undefined
  const cast = new Map(
    memories.flatMap(({ kind, value }) =>
      kind === 'agent' || kind === 'goal' ? [[Name.key(String(value.name)), kind === 'agent' ? AGENT : GOAL]] : [],
    ),
  )
  const recast = (word: string): string =>
    (COMMON.has(Name.key(word)) || isContact(Name.key(word)) ? undefined : cast.get(Name.key(word))) ?? word
  const text = ranges.map((range) => Line.written(line, range)).join(' ')
  return classifier(text.replace(/[\p{L}\p{N}-]+/gu, recast), isContact, after)
}

/** A message that asks what is so is no request for a change, whatever it has in common with one. */
function unlessAsked(intents: readonly Intent[], line: Line.Line, opinion: Opinion): Opinion {
  const sure = named(intents, opinion.sure)
  if (sure?.acts && !sure.check && !opinion.alarm && supposes(line)) {
    const asked = opinion.rivals?.find((name) => named(intents, name)?.acts === false && !isFollowUp(name))
    const costs = /^(?:lend|recordExpense|addBill|iOwe)$/.test(sure.name) && holds(line, 'number')
    return { ...opinion, sure: asked ?? (costs ? 'afford' : undefined), rivals: [sure.name] }
  }
  const isQuestion =
    QUESTION.test(Line.words(line, { start: 0, end: 4 })) &&
    !line.tokens.some(({ word }, at) => at < line.tokens.length - 1 && /^[,.?]$/.test(word))
  return sure?.acts && isQuestion && !opinion.alarm && !sure.check
    ? { ...opinion, sure: undefined, near: [...new Set([...opinion.near, 'history'])] }
    : opinion
}

/**
 * The opinion of a whole message, in the light of the dialogue. People give their reasons beside a request, so where
 * the whole is in doubt, one clause may settle which of the near intents is meant.
 */
export function opinionIn(
  classifier: Classifier,
  intents: readonly Intent[],
  line: Line.Line,
  dialogue: Dialogue | undefined,
): Opinion {
  const all = [{ start: 0, end: line.tokens.length }]
  const whole = opinionOf(classifier, line, all, dialogue?.subject)
  // After a question about how things work, people return to what they were doing.
  const topic = (dialogue?.last ?? dialogue?.unfinished)?.intent
  const returning = whole.sure || topic === dialogue?.subject ? whole : opinionOf(classifier, line, all, topic)
  const likely = [whole.best, ...(whole.rivals ?? []).slice(0, 1)]
  if (whole.sure || (returning.sure && likely.includes(returning.sure)))
    return unlessAsked(intents, line, { ...returning, alarm: whole.alarm })

  const clauses = clausesOf(line).filter(({ start, end }) => end - start > 1)
  for (const clause of clauses[1] ? clauses.slice(-3).reverse() : []) {
    const { sure = '' } = opinionOf(classifier, line, [clause], dialogue?.subject)
    if (
      (dialogue?.subject ? likely : whole.near.slice(0, 3)).includes(sure) &&
      (sure === 'amend' || named(intents, sure)?.help.group !== 'Talk')
    )
      return { ...whole, sure }
  }
  // Talk has no button to offer, so it is taken where it is the nearest and nothing that has one comes close.
  const nearest = whole.best
  return nearest &&
    !whole.rivals?.some((name) => named(intents, name)?.help.group !== 'Talk') &&
    named(intents, nearest)?.help.group === 'Talk' &&
    !/^(?:amend|again|help|greeting|unknown)$/.test(nearest) &&
    dialogue?.subject
    ? { ...whole, sure: nearest, rivals: whole.near.slice(1, 3) }
    : whole
}
