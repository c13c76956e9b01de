import { examples, type IntentName } from '../examples/index.ts'
import { type IsName, wordsOf } from './features.ts'
import { type Model, predict } from './model.ts'
import { loadModel } from './stored.ts'

export type Ranked = { intent: IntentName; probability: number }

export type Choice = {
  /** The intent to go on with, which may be `unknown`. There is none when no intent is likely enough. */
  sure: IntentName | undefined
  /** Up to three intents that are worth offering, best first. Never `unknown`. */
  near: IntentName[]
  /** Whether the sentence may be a call to stop, or a report of theft, whatever else it may be. */
  alarm: boolean
}

/** The least probabilities for each part of a choice. `npm run eval -- --cross-validate` shows what others would give. */
const THRESHOLDS = { sure: 0.3, near: 0.06, alarm: 0.1 }

/** Unrelated talk is far more varied than its examples, so it is likelier than they make it seem. */
const UNKNOWN_ODDS = 4

/** People tend to stay on a subject, so its intents are this much likelier than they would be out of the blue. */
const RELATED_ODDS = 3

const INTENTS = Object.keys(examples) as IntentName[]
const ALARMS: IntentName[] = ['freeze', 'reportFraud']

let loaded: Model | undefined

export function rank(model: Model, words: string[]): Ranked[] {
  const probabilities = predict(model, words, INTENTS.length)
  const odds = INTENTS.map((intent, label) => (probabilities[label] ?? 0) * (intent === 'unknown' ? UNKNOWN_ODDS : 1))
  const total = odds.reduce((sum, one) => sum + one)
  const ranked = INTENTS.map((intent, label) => ({ intent, probability: (odds[label] ?? 0) / total }))
  return ranked.sort((a, b) => b.probability - a.probability)
}

/** Every intent with the probability that the sentence means it, best first. */
export function classify(text: string, isName: IsName = () => false): Ranked[] {
  loaded ??= loadModel()
  return rank(loaded, wordsOf(text, isName))
}

/** A ranking in the middle of a conversation, where the `related` intents are likelier and unrelated talk is less so. */
export function favour(ranked: Ranked[], related: readonly string[]): Ranked[] {
  const odds = ({ intent, probability }: Ranked): number =>
    probability * (related.includes(intent) ? RELATED_ODDS : intent === 'unknown' ? 1 / RELATED_ODDS : 1)
  const total = ranked.reduce((sum, one) => sum + odds(one), 0)
  return ranked.map((one) => ({ ...one, probability: odds(one) / total })).sort((a, b) => b.probability - a.probability)
}

export function choose(ranked: Ranked[], least: typeof THRESHOLDS = THRESHOLDS): Choice {
  const near = ranked.filter(({ intent, probability }) => intent !== 'unknown' && probability >= least.near)
  const alarm = ranked.reduce((sum, { intent, probability }) => sum + (ALARMS.includes(intent) ? probability : 0), 0)
  // Both kinds of alarm lead to the same offer, so they count as one against the other intents.
  const pooled = ranked.map((one) => (ALARMS.includes(one.intent) ? { ...one, probability: alarm } : one))
  const [best] = pooled.sort((a, b) => b.probability - a.probability)
  return {
    sure: best && best.probability >= least.sure ? best.intent : undefined,
    near: near.slice(0, 3).map(({ intent }) => intent),
    alarm: alarm >= least.alarm,
  }
}
