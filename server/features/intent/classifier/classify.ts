import { context } from '../examples/context.ts'
import { INTENTS, type IntentName } from '../examples/index.ts'
import { type IsName, NUMBER, stemFeature, wordsOf } from './features.ts'
import { type Model, predict, rarityOf } from './model.ts'
import { loadModel } from './stored.ts'

export type Ranked = { intent: IntentName; probability: number }

export type Choice = {
  /** The intent to go on with, which may be `unknown`. There is none when no intent is likely enough. */
  sure: IntentName | undefined
  /** The intents that are worth offering, best first. Never `unknown`. */
  near: IntentName[]
  /** Whether the sentence may be a call to stop, or a report of theft, whatever else it may be. */
  alarm: boolean
  /** The likeliest intent, however unlikely. */
  best: IntentName | undefined
  /** Whether `sure` leads by so little that it may well be wrong. */
  doubtful: boolean
  /** Whether even the likeliest intent is more likely wrong than right. */
  faint: boolean
  /** The intents, other than `sure`, that are likely enough to offer beside it. */
  rivals: IntentName[]
  /** The intent to go on with if the sentence turns out to be no follow-up. */
  otherwise: IntentName | undefined
}

/** The least probabilities for each part of a choice. `npm run eval -- --cross-validate` shows what others would give. */
const THRESHOLDS = { sure: 0.3, clear: 0.7, rival: 0.1, near: 0.015, alarm: 0.1, freeze: 0.4 }

/** In a conversation far more of what is said is vague. Below this, a guess there is wrong more often than right. */
export const AMID_TALK = { ...THRESHOLDS, sure: 0.6, clear: 0.75, freeze: 0.6 }

/** Unrelated talk is far more varied than its examples, so it is likelier than they make it seem. */
const UNKNOWN_ODDS = 6

/** The rarity of a word that about ten of the examples hold. */
const EVERYDAY = 3

const MAX_NEAR = 5

/** Missing an alarm costs far more than offering a freeze in vain. */
const ALARM_ODDS = 2.5

const ALARMS: IntentName[] = ['freeze', 'reportFraud']

/** Intents that lead to much the same reply count as one against the others. */
const ALIKE: IntentName[][] = [ALARMS, ['history', 'income']]

export function isFollowUp(intent: string | undefined): boolean {
  return intent === 'amend' || intent === 'again'
}

let loaded: Model | undefined

/** With nothing said before it, no message can rest on another. A sum may bring its own figures. */
function oddsAtStart(intent: IntentName, words: string[]): number {
  if (ALARMS.includes(intent)) return ALARM_ODDS
  if (intent === 'convert') return Number(words.includes(NUMBER))
  return intent === 'unknown' ? UNKNOWN_ODDS : Number(!(intent in context))
}

export function rank(model: Model, words: string[], after?: string): Ranked[] {
  const probabilities = predict(model, words, INTENTS.length, after)
  const odds = INTENTS.map(
    (intent, label) =>
      (probabilities[label] ?? 0) * (after ? Math.sqrt(oddsAtStart(intent, words) || 1) : oddsAtStart(intent, words)),
  )
  const total = odds.reduce((sum, one) => sum + one)
  const ranked = INTENTS.map((intent, label) => ({ intent, probability: (odds[label] ?? 0) / total }))
  return ranked.sort((a, b) => b.probability - a.probability)
}

/** Every intent with the probability that the sentence means it, best first. `after` is the intent before it. */
export function classify(text: string, isName: IsName = () => false, after?: string): Ranked[] {
  loaded ??= loadModel()
  return rank(loaded, wordsOf(text, isName), after)
}

/** Whether so many of the examples hold a word that it is part of how people talk. */
export function isEveryday(word: string): boolean {
  loaded ??= loadModel()
  return rarityOf(loaded, stemFeature(word)) < EVERYDAY
}

export function choose(ranked: Ranked[], least: typeof THRESHOLDS = THRESHOLDS): Choice {
  // Talk that is plainly about something else gets no buttons for what it faintly resembles.
  const isUnrelated = ranked[0]?.intent === 'unknown' && ranked[0].probability >= THRESHOLDS.clear
  const floor = isUnrelated ? least.rival : least.near
  const near = ranked.filter(({ intent, probability }) => intent !== 'unknown' && probability >= floor)
  const chanceOf = (intents: IntentName[]): number =>
    ranked.reduce((sum, { intent, probability }) => sum + (intents.includes(intent) ? probability : 0), 0)
  const pooled = ranked
    .slice(0, 2 * MAX_NEAR)
    .map(({ intent }) => ({ intent, probability: chanceOf(ALIKE.find((all) => all.includes(intent)) ?? [intent]) }))
    .sort((a, b) => b.probability - a.probability)
  // A weaker sign of alarm puts Freeze beside the reply, and does not take its place.
  const best = pooled.find(({ intent, probability }) => !ALARMS.includes(intent) || probability >= least.freeze)
  const fresh = pooled.find(({ intent }) => !isFollowUp(intent))
  return {
    sure: best && best.probability >= least.sure ? best.intent : undefined,
    near: near.slice(0, MAX_NEAR).map(({ intent }) => intent),
    rivals: near
      .filter(({ intent, probability }) => intent !== best?.intent && probability >= least.rival)
      .map(({ intent }) => intent),
    best: best?.intent,
    doubtful: (best?.probability ?? 0) < least.clear,
    faint: (best?.probability ?? 0) < 0.5,
    otherwise: fresh && fresh.probability >= least.sure * (1 - chanceOf(['amend', 'again'])) ? fresh.intent : undefined,
    alarm: chanceOf(ALARMS) >= least.alarm,
  }
}
