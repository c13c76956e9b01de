import { featuresOf } from './features.ts'

/**
 * A trained classifier, as it is kept in memory and on disk: pairs of 32-bit integers, sorted by the first. The first
 * is a feature's hash. The second holds a weight in thousandths above its low byte, which says whose weight it is: an
 * intent's, by its place in the examples, or `RARITY`. Weights near zero are left out.
 */
export type Model = Int32Array

/** Marks the entry that says how rare a feature is among the examples. Rare features count for more. */
export const RARITY = 255

/** The rarity of a feature that no example has. It has no weights, so unfamiliar words make every intent less likely. */
export const UNSEEN_RARITY = 3

const SCALE = 1000

export type Entry = { feature: number; label: number; weight: number }

export function pack(entries: Entry[]): Model {
  const model = new Int32Array(entries.length * 2)
  for (const [at, { feature, label, weight }] of entries.toSorted((a, b) => a.feature - b.feature).entries()) {
    model[2 * at] = feature
    model[2 * at + 1] = (Math.round(weight * SCALE) << 8) | label
  }
  return model
}

function entriesOf(model: Model, feature: number): Entry[] {
  let [low, high] = [0, model.length / 2]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((model[2 * middle] ?? 0) < feature) low = middle + 1
    else high = middle
  }
  const entries: Entry[] = []
  for (let at = 2 * low; model[at] === feature; at += 2) {
    const packed = model[at + 1] ?? 0
    entries.push({ feature, label: packed & 255, weight: (packed >> 8) / SCALE })
  }
  return entries
}

/** How rare a feature is among the examples. */
export function rarityOf(model: Model, feature: number): number {
  return entriesOf(model, feature).find(({ label }) => label === RARITY)?.weight ?? Infinity
}

/** Turns scores into probabilities, in place. */
export function softmax(scores: Float64Array): Float64Array {
  let [highest, total] = [-Infinity, 0]
  for (const score of scores) highest = Math.max(highest, score)
  for (let label = 0; label < scores.length; label++) {
    const odds = Math.exp((scores[label] ?? 0) - highest)
    scores[label] = odds
    total += odds
  }
  for (let label = 0; label < scores.length; label++) scores[label] = (scores[label] ?? 0) / total
  return scores
}

/** The probability of each label, for a sentence of these words. */
export function predict(model: Model, words: string[], labels: number, after?: string): Float64Array {
  const features = featuresOf(words, (stem) => entriesOf(model, stem).length > 0, after)
  const scores = new Float64Array(labels)
  let squares = 0
  for (const [feature, strength] of features) {
    const entries = entriesOf(model, feature)
    const value = strength * (entries.find(({ label }) => label === RARITY)?.weight ?? UNSEEN_RARITY)
    squares += value ** 2
    for (const { label, weight } of entries) if (label !== RARITY) scores[label] = (scores[label] ?? 0) + value * weight
  }
  return softmax(scores.map((score) => score / Math.sqrt(squares)))
}
