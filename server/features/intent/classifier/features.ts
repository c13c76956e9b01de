import { familyOf } from './families.ts'
import { classOf } from './word-classes.ts'

/** Says whether a word, in lower case, is part of a contact's name. */
export type IsName = (word: string) => boolean

export const NAME = '<name>'
/** Stands for a word that no example has. */
export const UNFAMILIAR = '<unfamiliar>'
export const NUMBER = '<number>'
const ADDRESS = '<address>'

const TOKEN = /0x[\da-f]+|https?:\S+|[\p{L}\d-]{1,63}\.eth\b|\d[\d.,]*(?:k\b)?|\p{L}+(?:'\p{L}+)?|[%?/]/gu
const NUMBER_WORD =
  /^(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand)$/
const UNIT = /^(?:dollars?|bucks?|usdc?|cents?)$/

const CONTRACTIONS: [RegExp, string][] = [
  [/\b(?:can'?t|cannot)\b/g, 'can not'],
  [/\bwon'?t\b/g, 'will not'],
  [/\b(do|does|did|is|are|was|were|has|have|had|would|should|could)n'?t\b/g, '$1 not'],
  [/\b(what|where|when|who|how|that|there|here)'?s\b/g, '$1 is'],
  [/\bit's\b/g, 'it is'],
  [/\bi'?m\b/g, 'i am'],
  [/\bive\b/g, 'i have'],
  [/'ve\b/g, ' have'],
  [/'re\b/g, ' are'],
  [/'ll\b/g, ' will'],
  [/'d\b/g, ' would'],
]

const PIECE_LENGTHS = [3, 4]
/** How far apart two words may be to count as near each other. */
const REACH = 4
/** So many words at each end of a sentence count once more, since a request usually stands before its reason or after it. */
const EDGE = 3
const STRENGTH = {
  stem: 1,
  word: 0.5,
  pair: 0.7,
  triple: 0.4,
  near: 0.15,
  edge: 0.4,
  wordClass: 0.6,
  piece: 0.35,
  subject: 1,
  onSubject: 0.2,
  onFamily: 0.35,
  shape: 0.8,
}
const LONGEST_WORD = 24

function placeholderOr(word: string, isName: IsName): string {
  if (word.startsWith('0x') || word.endsWith('.eth')) return ADDRESS
  if (/^https?:/.test(word)) return '<link>'
  if (/^\d/.test(word) || NUMBER_WORD.test(word)) return NUMBER
  return isName(word) ? NAME : word.slice(0, LONGEST_WORD)
}

/** The words of a sentence, with a placeholder for each amount, address and name: "pay <name> <number>". */
export function wordsOf(text: string, isName: IsName): string[] {
  const plain = text
    .replace(/[‘’`´]/g, "'")
    .normalize('NFKD')
    .replace(/\p{M}|\p{Cf}/gu, '')
    .toLowerCase()
  const spelt = CONTRACTIONS.reduce((sentence, [short, long]) => sentence.replace(short, long), plain)
  const words: string[] = []
  for (const [token] of spelt.matchAll(TOKEN)) {
    const [base = '', ending] = token.split("'")
    const word = placeholderOr(base, isName)
    const last = words.at(-1)
    const continues = word === last ? word === NUMBER || word === NAME : last === NUMBER && UNIT.test(word)
    if (!continues) words.push(word)
    if (ending === 's') words.push("'s")
  }
  return words
}

/** A rough stem, so that "cancelled" and "cancel" make the same pairs. */
export function stemOf(word: string): string {
  return word.replace(/(?<=\p{L}{3})(?:ing|ed|es|s|e)$/u, '').slice(0, 6)
}

/** The 32-bit FNV-1a hash of a stretch of text, going on from an earlier hash. The model knows a feature by it. */
function hash(text: string, seed = 0x811c9dc5, start = 0, end = text.length): number {
  let value = seed
  for (let at = start; at < end; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193)
  return value
}

/** The feature that a word shares with its other forms. */
export function stemFeature(word: string): number {
  return hash(`stem ${stemOf(word)} `)
}

/** Roughly how long a sentence is, and how many figures it holds, with or without a name. */
function shapesOf(words: readonly string[]): string[] {
  const length = Math.min(8, Math.round(2 * Math.log2(words.length + 1)))
  const figures = Math.min(3, words.filter((word) => word === NUMBER).length)
  return [`length ${length}`, `figures ${figures} ${words.includes(NAME)}`]
}

/** The features of where words stand: at either end, in threes, and beside a word of some class. */
function placesOf(words: readonly string[], stems: string[]): [name: string, strength: number][] {
  const classes = words.map(classOf)
  const beside = (at: number): string | undefined => classes[at] ?? stems[at]
  const ofClasses = classes.flatMap((name, at) =>
    name ? [`class ${name}`, `class ${beside(at - 1)} ${name}`, `class ${name} ${beside(at + 1)}`] : [],
  )
  const edges = [
    ...stems.slice(0, EDGE).map((stem) => `first ${stem}`),
    ...stems.slice(-EDGE).map((stem) => `last ${stem}`),
  ]
  const triples = stems.slice(2).map((_, at) => `triple ${stems.slice(at, at + 3).join(' ')}`)
  const weighted = (names: string[], strength: number): [string, number][] => names.map((name) => [name, strength])
  return [
    ...weighted(ofClasses, STRENGTH.wordClass),
    ...weighted(edges, STRENGTH.edge),
    ...weighted(triples, STRENGTH.triple),
  ]
}

const PIECE_SEED = hash('piece ')

/**
 * Each feature of a sentence, with how much it counts: words and their stems, pairs of stems side by side or near each
 * other, and pieces of words, which survive a typo. Of an unfamiliar word, only its pieces and its place are known.
 * The intent that the conversation is on, `after`, counts by itself and together with each stem, and so does its family.
 */
export function featuresOf(
  words: readonly string[],
  isFamiliar: (stem: number) => boolean,
  after?: string,
): Map<number, number> {
  const features = new Map<number, number>()
  const subject = hash(`after ${after} `)
  const family = hash(`family ${after && familyOf(after)} `)
  for (const feature of after ? [subject, family, hash('amid ')] : []) features.set(feature, STRENGTH.subject)
  for (const shape of shapesOf(words)) features.set(hash(shape), STRENGTH.shape)
  const familiar = words.map((word) => (isFamiliar(stemFeature(word)) ? word : UNFAMILIAR))
  const stems = familiar.map(stemOf)
  const alone = familiar.map(stemFeature)
  for (const [name, strength] of placesOf(words, stems)) features.set(hash(name), strength)
  let before = hash('start ')
  for (const [at, word] of words.entries()) {
    const own = alone[at] ?? 0
    if (familiar[at] === UNFAMILIAR) features.set(own, Math.hypot(features.get(own) ?? 0, STRENGTH.stem))
    else features.set(own, STRENGTH.stem).set(hash(word), STRENGTH.word)
    features.set(hash(stems[at] ?? '', before), STRENGTH.pair)
    before = own
    if (after)
      features
        .set(hash(stems[at] ?? '', subject), STRENGTH.onSubject)
        .set(hash(stems[at] ?? '', family), STRENGTH.onFamily)
    for (const other of alone.slice(Math.max(0, at - REACH), at)) features.set((own + other) | 0, STRENGTH.near)
    if (word.startsWith('<')) continue
    const edged = ` ${word} `
    for (const length of PIECE_LENGTHS)
      for (let start = 0; start + length <= edged.length; start++)
        features.set(hash(edged, PIECE_SEED, start, start + length), STRENGTH.piece)
  }
  return features.set(hash('<end>', before), STRENGTH.pair)
}
