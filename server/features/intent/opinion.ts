import * as Name from '../../../shared/reading/name.ts'
import { choose, classify, favour } from './classifier/classify.ts'
import type { Dialogue } from './dialogue.ts'
import { AGENT, GOAL } from './examples/cast.ts'
import * as Contacts from './grammar/contacts.ts'
import * as Line from './grammar/line.ts'
import { COMMON } from './grammar/terms.ts'
import { type Range, without } from './grammar/tokens.ts'
import type { Intent } from './intent.ts'
import { named } from './request.ts'

/** What the classifier makes of some words: the intent if it is sure, the nearest ones, and any sign of alarm. */
export type Opinion = { sure: string | undefined; near: string[]; alarm: boolean }

/** `related` names the intents of the subject that the conversation is on. */
export type Classifier = (text: string, isName: (word: string) => boolean, related?: readonly string[]) => Opinion

export const builtIn: Classifier = (text, isName, related = []) => {
  const ranked = classify(text, isName)
  const alone = choose(ranked)
  // No subject makes an alarm less likely.
  return related[0] && !alone.alarm ? { ...choose(favour(ranked, related)), alarm: false } : alone
}

/** What the conversation so far says of a message: its subject's intents, and whether "she" has someone to mean. */
type Background = { related?: string[]; hasPerson?: boolean }

export function opinionOf(
  classifier: Classifier,
  line: Line.Line,
  ranges: Range[],
  { related, hasPerson }: Background = {},
): Opinion {
  const { memories } = line.context
  const isContact = (word: string): boolean => !COMMON.has(word) && Contacts.fit(word, memories) !== undefined
  const isName = (word: string): boolean => isContact(word) || (Boolean(hasPerson) && /^(?:s?he|him|her)$/.test(word))
  const cast = new Map(
    memories.flatMap(({ kind, value }) =>
      kind === 'agent' || kind === 'goal' ? [[Name.key(String(value.name)), kind === 'agent' ? AGENT : GOAL]] : [],
    ),
  )
  const recast = (word: string): string =>
    (COMMON.has(Name.key(word)) || isContact(Name.key(word)) ? undefined : cast.get(Name.key(word))) ?? word
  const text = ranges.map((range) => Line.written(line, range)).join(' ')
  return classifier(text.replace(/[\p{L}\p{N}-]+/gu, recast), isName, related)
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
  const group = named(intents, (dialogue?.last ?? dialogue?.unfinished)?.intent)?.help.group
  const related = intents.filter(({ help }) => help.group === group).map(({ name }) => name)
  const background = { related, hasPerson: dialogue?.payee !== undefined }
  const all = [{ start: 0, end: line.tokens.length }]
  const whole = opinionOf(classifier, line, all, background)
  if (whole.sure) return whole

  const marks = line.tokens.flatMap(({ word }, start) => (/^[,.;!?]$/.test(word) ? { start, end: start + 1 } : []))
  const clauses = without(all, marks).filter(({ start, end }) => end - start > 1)
  for (const clause of clauses[1] ? clauses.slice(-3).reverse() : []) {
    const { sure = '' } = opinionOf(classifier, line, [clause], background)
    if (whole.near.includes(sure) && named(intents, sure)?.help.group !== 'Talk') return { ...whole, sure }
  }
  return whole
}
