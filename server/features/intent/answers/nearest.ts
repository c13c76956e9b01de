import type { Listed } from './answers.ts'
import { likenesses } from './likeness.ts'
import { type Subject, subjectsNamedIn } from './subjects.ts'

// Chooses among the fixed answers. An answer's fit is its likeness to the message, raised or lowered by its subject.

/** What an answer gains for being on the conversation's subject. */
const ON_SUBJECT = 0.05
/** The share that it keeps if it is on a subject that neither the conversation nor the message has. */
const OFF_SUBJECT = 0.5
/** The lead that an answer has for belonging to an intent that the classifier found. */
const LEAD = 0.15
/** The further lead of that intent's general answer, which covers the most. */
const GENERAL = 0.04
/** From this fit on, a question of such an intent is worth a button. */
const FAINT = 0.08
/** The same, for a question of any other intent. */
const LIKE = 0.15
/** Below this fit, the best answer of the right intent is wrong more often than its general one. */
const WEAK = 0.12
/** From this fit on, an answer needs no other sign that it is meant: about nine in ten are right. */
export const CLEAR = 0.3
/** Where the nearest is not clear, one that comes within this share of it is given too. */
const CLOSE = 0.9

/** How well an answer must fit: one of the intents that were found, and one of any other. */
export type Least = { own?: number; other?: number }

/** `subjects` are what the conversation is on. */
export type Options = Least & { subjects?: readonly Subject[] }

/** A question that closes a longer message. It is weighed by itself too, since the words before it draw away from it. */
const CLOSING = /[.!,] +([^.!,?]{12,}\?|(?:what|how|why|where|is|does|can|do) [^.!,?]{8,})\s*$/i
/** The share of its likeness that such a question keeps. */
const IN_PART = 0.8

function fits(text: string, subjects: readonly Subject[]): { answer: Listed; fit: number }[] {
  const named = subjectsNamedIn(text)
  const [, closing] = CLOSING.exec(text) ?? []
  const ofClosing = closing ? likenesses(closing) : []
  return likenesses(text).map(({ answer, likeness: whole }, place) => {
    const likeness = Math.max(whole, IN_PART * (ofClosing[place]?.likeness ?? 0))
    const isOn = (some: readonly Subject[]): boolean => answer.on?.some((one) => some.includes(one)) ?? false
    const isOff = answer.on && subjects[0] && !isOn(named)
    return { answer, fit: isOn(subjects) ? likeness + ON_SUBJECT : likeness * (isOff ? OFF_SUBJECT : 1) }
  })
}

/** The questions that a message may have meant, the likeliest first. */
export function similarQuestions(
  text: string,
  intents: readonly string[] = [],
  { own = FAINT, other = LIKE, subjects = [] }: Options = {},
): string[] {
  return fits(text, subjects)
    .map((one) => ({ ...one, lead: intents.includes(one.answer.intent) ? LEAD : 0 }))
    .filter(({ answer, fit, lead }) => fit >= (lead ? own : other) && !answer.isChatter)
    .sort((a, b) => b.fit + b.lead - a.fit - a.lead)
    .flatMap(({ answer }) => answer.questions[0] ?? [])
}

/** The answer to a message, with a second if that is nearly as likely. Empty if none fits well enough. */
export function nearest(
  text: string,
  intents: readonly string[],
  { own = WEAK, other = CLEAR, subjects = [] }: Options = {},
): Listed[] {
  const leadOf = ({ intent, name }: Listed): number =>
    intents.includes(intent) ? LEAD + (name === intent ? GENERAL : 0) : 0
  const [best, next] = fits(text, subjects)
    .map((one) => ({ ...one, lead: leadOf(one.answer) }))
    .filter(({ fit, lead }) => fit >= (lead ? own : other))
    .sort((a, b) => b.fit + b.lead - a.fit - a.lead)
  if (!best) return []
  const isClose = next?.lead && best.fit < CLEAR && next.fit >= CLOSE * best.fit
  return isClose ? [best.answer, next.answer] : [best.answer]
}
