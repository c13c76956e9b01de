import { wordsOf } from '../classifier/features.ts'
import { answers, type Listed } from './answers.ts'

// Finds the answers whose words are most like a message's, by the cosine of features that are weighted by rarity.

type Vector = Map<string, number>

/** How much a word's stem counts, a pair of stems, and a piece of a word, which survives a typo. */
const STRENGTH = { stem: 1, pair: 0.5, piece: 0.3 }
const PIECE = 4
/** An answer's own words count as so many of its questions. */
const REPLY = 3
/** Keeps a word that many of an answer's questions have from drowning the rest. */
const DAMPING = 0.7
/** The share of an answer's own length in what it is divided by. The rest is the mean, so that few words give no lead. */
const OWN_LENGTH = 0.4
/** A feature that no answer has counts as if so many had it. */
const UNSEEN = 4
/** The lead that an answer has for belonging to an intent that the classifier found. */
const LEAD = 0.15
/** From this likeness on, an answer needs no other sign that it is meant. */
const CLEAR = 0.3
/** Where the nearest is not clear, one that comes within this share of it is given too. */
const CLOSE = 0.85

/** How like a message an answer must be: one of the intents that were found, and one of any other. */
export type Least = { own?: number; other?: number }

function featuresOf(text: string): Vector {
  const features: Vector = new Map()
  let before = ''
  for (const word of wordsOf(text, () => false)) {
    const stem = word.replace(/(?<=\p{L}{3})(?:ing|ed|es|s|e)$/u, '').slice(0, 6)
    features.set(stem, STRENGTH.stem).set(`${before} ${stem}`, STRENGTH.pair)
    before = stem
    const edged = word.startsWith('<') ? '' : `_${word}_`
    for (let at = 0; at + PIECE <= edged.length; at++) features.set(`-${edged.slice(at, at + PIECE)}`, STRENGTH.piece)
  }
  return features
}

/** For each feature, the answers that have it: their places in the list, and its weight in each. */
type Index = Map<string, [place: number, weight: number][]>

function weighted(features: Vector, countOf: (feature: string) => number | undefined): Vector {
  const rarity = (feature: string): number => Math.log(1 + answers.length / (countOf(feature) ?? UNSEEN))
  const all = [...features].map(([feature, strength]) => [feature, strength * rarity(feature)] as const)
  const length = Math.hypot(...all.map(([, value]) => value))
  return new Map(all.map(([feature, value]) => [feature, value / length]))
}

function buildIndex(): Index {
  const counts = new Map<string, number>()
  for (const { questions, reply } of answers)
    for (const feature of new Set([reply, ...questions].flatMap((text) => [...featuresOf(text).keys()])))
      counts.set(feature, (counts.get(feature) ?? 0) + 1)
  const sums = answers.map(({ questions, reply }) => {
    const sum: Vector = new Map()
    for (const text of [...Array<string>(REPLY).fill(reply), ...questions])
      for (const [feature, value] of weighted(featuresOf(text), (one) => counts.get(one)))
        sum.set(feature, (sum.get(feature) ?? 0) + value)
    return [...sum].map(([feature, value]) => [feature, value ** DAMPING] as const)
  })
  const lengths = sums.map((sum) => Math.hypot(...sum.map(([, value]) => value)))
  const mean = lengths.reduce((total, length) => total + length) / lengths.length
  const index: Index = new Map()
  for (const [place, sum] of sums.entries()) {
    const length = OWN_LENGTH * (lengths[place] ?? 0) + (1 - OWN_LENGTH) * mean
    for (const [feature, value] of sum) index.set(feature, [...(index.get(feature) ?? []), [place, value / length]])
  }
  return index
}

let built: Index | undefined

/** Every answer with its likeness to the text, from 0 to 1. */
export function likenesses(text: string): { answer: Listed; likeness: number }[] {
  built ??= buildIndex()
  const index = built
  const sums = new Float64Array(answers.length)
  for (const [feature, value] of weighted(featuresOf(text), (one) => index.get(one)?.length))
    for (const [place, weight] of index.get(feature) ?? []) sums[place] = (sums[place] ?? 0) + value * weight
  return answers.map((answer, place) => ({ answer, likeness: sums[place] ?? 0 }))
}

/** The questions that a message may have meant, the likeliest first. */
export function similarQuestions(text: string, least = 0.14): string[] {
  return likenesses(text)
    .filter(({ answer, likeness }) => likeness >= least && !answer.isChatter)
    .sort((a, b) => b.likeness - a.likeness)
    .flatMap(({ answer }) => answer.questions[0] ?? [])
}

/** The answer to a message, with a second if that is nearly as likely. Empty if none is like enough. */
export function nearest(text: string, intents: readonly string[], { own = 0.13, other = CLEAR }: Least = {}): Listed[] {
  const [best, next] = likenesses(text)
    .map((one) => ({ ...one, lead: intents.includes(one.answer.intent) ? LEAD : 0 }))
    .filter(({ likeness, lead }) => likeness >= (lead ? own : other))
    .sort((a, b) => b.likeness + b.lead - a.likeness - a.lead)
  if (!best) return []
  const isClose = next?.lead && best.likeness < CLEAR && next.likeness >= CLOSE * best.likeness
  return isClose ? [best.answer, next.answer] : [best.answer]
}
