import { crc32 } from 'node:zlib'
import { CONTACTS } from '../examples/cast.ts'
import { context } from '../examples/context.ts'
import { INTENTS } from '../examples/index.ts'
import { familyOf } from './families.ts'
import { featuresOf, NAME, stemFeature, UNFAMILIAR, wordsOf } from './features.ts'
import { type Entry, type Model, pack, RARITY, softmax, UNSEEN_RARITY } from './model.ts'
import type { Sample } from './samples.ts'

const PASSES = 2
const FIRST_STEP = 4
/** Each example is learnt as it is written, and in at least this many disturbed copies. */
const COPIES = 2
/** A sentence that stands alone gets so many more, since turns of conversations far outnumber such sentences. */
const ALONE_COPIES = 4
/** An intent with few examples gets more copies, up to about this many. */
const LEAST_ROWS = 320
/** The chances that a copy has an unfamiliar word in place of a name, of any word, and of a word seen only once. */
const LOSS = { name: 0.2, any: 0.06, rare: 0.6 }
/** The chances that a copy is moved away from its subject, and that it then starts a conversation. */
const MOVED = { away: 0.2, toStart: 0.3 }
/** The right intent is learnt until it leads by this much more, so that it still leads when some words are missing. */
const MARGIN = 5
/** So wide a lead makes the model too sure of itself, and dividing its weights by this puts that right. */
const TEMPERATURE = 2
const SMALLEST_ERROR = 0.005
const SMALLEST_WEIGHT = 0.3
/** How much of a family's error each of its intents learns from, and the least error that is worth sharing. */
const SHARED = { part: 0.25, least: 0.05 }

/** For each intent, the place of the first of its family. */
const HEADS = INTENTS.map((intent) => INTENTS.findIndex((other) => familyOf(other) === familyOf(intent)))

/** What people put around any request. Seen with every intent, these words come to say nothing of any. */
const OPENINGS = `please|hi|hello|hey|ok|okay thanks|thanks|thank you|yes|great|sounds good|alright|so|um|sorry|now|also|and
|actually|bursar|quick question|one more thing|excuse me|good morning|i was wondering|can you help me|i need help
|unrelated but|by the way|anyway|ugh|hmm|right|before i forget
|could you please|can you|tell me|i need to know|i would like to know|let me know|i want you to`
const CLOSINGS = `please|thanks|thank you|for me|now|right now|today|asap|if you can|if possible|again|can you help
|this is really important to me|i have never had to do this before|it would mean a lot|sorry to bother you with this
|i hope that makes sense|i am not very good with these things|it has been a long day|let me know as soon as you can`
const [openings = [], closings = []] = [OPENINGS, CLOSINGS].map((list) => list.split('|').map(wordsOfExample))

/** An example of this few words, such as "yes" or "hi there", means something else once words are added. */
const SHORT = 2

type Sentence = { words: string[]; after?: string | undefined }
type Row = { label: number; offsets: Int32Array; values: Float32Array }

export function wordsOfExample(text: string): string[] {
  return wordsOf(text, (word) => CONTACTS.has(word))
}

/** Numbers from 0 up to 1. Each sentence has its own, so that a new example does not change how the others are learnt. */
function randomFor({ words, after }: Sentence): () => number {
  let state = (crc32(`${after} ${words.join(' ')}`) % 2147483646) + 1
  return () => {
    state = (state * 48271) % 2147483647
    return state / 2147483647
  }
}

/** The fewer examples have a word, the likelier it is that a new sentence has some other word in its place. */
function chanceOfLoss(word: string, counts: Map<number, number>): number {
  return word === NAME ? LOSS.name : LOSS.any + LOSS.rare / (counts.get(stemFeature(word)) ?? 1)
}

/** A sentence as someone else might put it: with courtesy around it, said twice over, or with unfamiliar words. */
function disturb(words: string[], group: Sentence[], counts: Map<number, number>, random: () => number): string[] {
  if (words.length <= SHORT) return words
  const sometimes = (phrases: string[][], chance: number): string[] =>
    random() < chance ? (phrases[Math.floor(random() * phrases.length)] ?? []) : []
  const kept = [...words, ...(random() < 0.2 ? (group[Math.floor(random() * group.length)]?.words ?? []) : [])].map(
    (word) => (random() < chanceOfLoss(word, counts) ? UNFAMILIAR : word),
  )
  return [...sometimes(openings, 0.4), ...kept, ...sometimes(closings, 0.2)]
}

/** In how many of the sentences each feature occurs. */
function countFeatures(sentences: Sentence[]): Map<number, number> {
  const counts = new Map<number, number>()
  for (const { words, after } of sentences)
    for (const feature of featuresOf(words, () => true, after).keys())
      counts.set(feature, (counts.get(feature) ?? 0) + 1)
  return counts
}

/** How rare each feature is, less those that are seen only once. Words that only one example has show how often a word is unfamiliar, and where. */
function rarities(sentences: Sentence[], counts: Map<number, number>): Map<number, number> {
  const masked = sentences.map(({ words }) => ({
    words: words.map((word) => (counts.get(stemFeature(word)) === 1 ? UNFAMILIAR : word)),
  }))
  const stems = new Set(sentences.flatMap(({ words }) => words.map(stemFeature)))
  const all = [...countFeatures(masked), ...counts].filter(([feature, count]) => count > 1 || stems.has(feature))
  return new Map(all.map(([feature, count]) => [feature, Math.sqrt(1 + Math.log(sentences.length / count))]))
}

/** One step of gradient descent on one sentence. */
function learn(weights: Float32Array, { label, offsets, values }: Row, scores: Float64Array, step: number): void {
  scores.fill(0)
  for (let at = 0; at < offsets.length; at++) {
    const offset = offsets[at] ?? 0
    const value = values[at] ?? 0
    for (let other = 0; other < scores.length; other++)
      scores[other] = (scores[other] ?? 0) + value * (weights[offset + other] ?? 0)
  }
  scores[label] = (scores[label] ?? 0) - MARGIN
  softmax(scores)
  scores[label] = (scores[label] ?? 0) - 1
  const families = new Float64Array(scores.length)
  for (const [other, head] of HEADS.entries()) families[head] = (families[head] ?? 0) + (scores[other] ?? 0)
  for (let other = 0; other < scores.length; other++) {
    const shared = families[HEADS[other] ?? 0] ?? 0
    const error = (scores[other] ?? 0) + (Math.abs(shared) > SHARED.least ? SHARED.part * shared : 0)
    if (Math.abs(error) < SMALLEST_ERROR) continue
    for (let at = 0; at < offsets.length; at++) {
      const place = (offsets[at] ?? 0) + other
      weights[place] = (weights[place] ?? 0) - step * error * (values[at] ?? 0)
    }
  }
}

/** Fits a multinomial logistic regression to the samples. The same samples always give the same model. */
export function train(samples: readonly Sample[]): Model {
  const labels = INTENTS.length
  const groups = INTENTS.map((name) =>
    samples.filter(({ intent }) => intent === name).map(({ text, after }) => ({ words: wordsOfExample(text), after })),
  )
  const written = [...groups.flat(), ...[...openings, ...closings].map((words) => ({ words }))]
  const subjects = samples.flatMap(({ after }) => after ?? []).sort()
  const counts = countFeatures(written)
  const rarity = rarities(written, counts)
  const offsetOf = new Map([...rarity.keys()].map((feature, index) => [feature, index * labels]))

  function rowOf({ words, after }: Sentence, label: number): Row {
    const offsets: number[] = []
    const values: number[] = []
    let squares = 0
    for (const [feature, strength] of featuresOf(words, () => true, after)) {
      const value = strength * (rarity.get(feature) ?? UNSEEN_RARITY)
      const offset = offsetOf.get(feature)
      squares += value ** 2
      if (offset === undefined) continue
      offsets.push(offset)
      values.push(value)
    }
    const length = Math.sqrt(squares)
    return { label, offsets: new Int32Array(offsets), values: new Float32Array(values.map((value) => value / length)) }
  }

  /** People change the subject at any time, so some copies come out of the blue, or after something else. */
  function subjectFor({ after }: Sentence, label: number, random: () => number): string | undefined {
    if (random() > MOVED.away) return after
    const alone = random() < MOVED.toStart && !((INTENTS[label] ?? '') in context)
    return alone ? undefined : subjects[Math.floor(random() * subjects.length)]
  }

  const rows = groups.flatMap((group, label) => {
    const length = Math.max(COPIES, Math.floor(LEAST_ROWS / group.length))
    return group.flatMap((one) => {
      const random = randomFor(one)
      const copies = Array.from({ length: one.after ? length : length + ALONE_COPIES }, () => ({
        words: disturb(one.words, group, counts, random),
        after: subjectFor(one, label, random),
      }))
      return [one, ...copies].map((copy) => ({
        row: rowOf(copy, label),
        places: Array.from({ length: PASSES }, random),
      }))
    })
  })

  const weights = new Float32Array(rarity.size * labels)
  const scores = new Float64Array(labels)
  for (let pass = 0; pass < PASSES; pass++) {
    const shuffled = rows.toSorted((a, b) => (a.places[pass] ?? 0) - (b.places[pass] ?? 0))
    for (const [done, { row }] of shuffled.entries())
      learn(weights, row, scores, FIRST_STEP * (1 - (pass + done / rows.length) / PASSES))
  }

  const entries: Entry[] = [...rarity].map(([feature, weight]) => ({ feature, label: RARITY, weight }))
  for (const [feature, offset] of offsetOf)
    for (let label = 0; label < labels; label++) {
      const weight = (weights[offset + label] ?? 0) / TEMPERATURE
      if (Math.abs(weight) >= SMALLEST_WEIGHT) entries.push({ feature, label, weight })
    }
  return pack(entries)
}
