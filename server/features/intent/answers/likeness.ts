import { stemOf, wordsOf } from '../classifier/features.ts'
import { answers, type Listed, split } from './answers.ts'

// How like a message each answer's words are, by the cosine of features that are weighted by rarity.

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
/** The likeness of a message that is one of an answer's questions. A short one, such as "phew", is lost in the sum. */
const WORD_FOR_WORD = 0.5
/** Words that ask the same whichever is used. The first stands for the rest. */
const SYNONYMS = [
  'agent agents bot bots claude',
  'alert notify ping warn poke lmk notification notifications',
  'they he she',
  'them him her',
  'freeze frozen froze',
  'pay paid',
  'send sent',
  'sign signature',
  'you u',
  'computer laptop pc',
]
const SAME = new Map(
  SYNONYMS.flatMap((line) => {
    const [first = '', ...rest] = line.split(' ')
    return rest.map((word) => [word, first] as const)
  }),
)

function featuresOf(text: string): Vector {
  const features: Vector = new Map()
  let before = ''
  for (const typed of wordsOf(text, () => false)) {
    const word = SAME.get(typed) ?? typed
    const stem = stemOf(word)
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
  const texts = answers.map(({ reply, questions, followUps }) => ({
    reply,
    questions: [...questions, ...split(followUps)],
  }))
  const counts = new Map<string, number>()
  for (const { questions, reply } of texts)
    for (const feature of new Set([reply, ...questions].flatMap((text) => [...featuresOf(text).keys()])))
      counts.set(feature, (counts.get(feature) ?? 0) + 1)
  const sums = texts.map(({ questions, reply }) => {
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

function keyOf(text: string): string {
  return wordsOf(text, () => false)
    .filter((word) => word !== '?')
    .join(' ')
}

let wordings: Set<string>[] | undefined
let built: Index | undefined

/** Every answer with its likeness to the text, from 0 to 1. */
export function likenesses(text: string): { answer: Listed; likeness: number }[] {
  built ??= buildIndex()
  const index = built
  const sums = new Float64Array(answers.length)
  for (const [feature, value] of weighted(featuresOf(text), (one) => index.get(one)?.length))
    for (const [place, weight] of index.get(feature) ?? []) sums[place] = (sums[place] ?? 0) + value * weight
  wordings ??= answers.map(({ questions, followUps }) => new Set([...questions, ...split(followUps)].map(keyOf)))
  const key = keyOf(text)
  return answers.map((answer, place) => ({
    answer,
    likeness: Math.max(sums[place] ?? 0, wordings?.[place]?.has(key) ? WORD_FOR_WORD : 0),
  }))
}
