import * as Contacts from './contacts.ts'
import * as Line from './line.ts'
import { type Term, vocabulary } from './pattern.ts'
import { COMMON } from './tokens.ts'
import { ASIDE, ahead, cached, either, isFigure, one, purpose, run } from './word-terms.ts'

export const address = one(({ type }) => type === 'payee')
export const stranger = run(
  3,
  3,
  (token) => token.type === 'word' && !COMMON.has(token.word) && !ASIDE.test(token.word) && !isFigure(token),
)

export const contact: Term = (line, start) => {
  const ends = []
  // "Danas" is Dana's.
  const [, owner] = /^(.{3,})s$/.exec(line.tokens[start]?.word ?? '') ?? []
  const isOwner =
    owner &&
    !COMMON.has(`${owner}s`) &&
    !vocabulary.has(`${owner}s`) &&
    Contacts.fit(owner, line.context.memories) === 'whole'
  if (isOwner) ends.push({ end: start + 1, cost: 2 })
  for (let end = start + 1; end <= Math.min(start + 24, line.tokens.length); end++) {
    if (!Contacts.fit(line.tokens[end - 1]?.word ?? '', line.context.memories)) break
    const words = Line.words(line, { start, end })
    const fit = Contacts.fit(words, line.context.memories)
    if (fit === 'whole') ends.push({ end, cost: 0 })
    else if (fit && stranger(line, start).length) ends.push({ end, cost: 2 })
  }
  return ends
}

/** Lets "my friend" or "Mr" stand before a name. */
export function owned(term: Term): Term {
  return (line, start) => {
    const [title = ''] = Contacts.TITLE.exec(`${Line.words(line, { start, end: start + 2 })} `) ?? []
    return title.split(' ').flatMap((_, skipped) => term(line, start + skipped))
  }
}

/** "That address" or "the same person", unless the address or the name follows. */
export const thatAddress: Term = (line, start) =>
  [start + 2, start + 3]
    .filter((end) => end <= line.tokens.length && Contacts.PRONOUN.test(Line.words(line, { start, end })))
    .flatMap((end) => (known(line, end)[0] ? [] : { end, cost: 0 }))

export const pronoun = either(
  one(({ word }) => /^(?:him|her|them)$/.test(word)),
  thatAddress,
)

export const known = cached(either(address, owned(contact)))
const EXPECTS_PAYEE = /^(?:to|pay|paying|send|sending|give|for|with|block|unblock|trust)$/
const THEIR_OWN =
  /^(?:accounts?|wallet|address|way|savings?|checking|bank|vault|payments?|limit|money|new|an?|the|got|been|just|not|paid|sent|lent|given|done|still|already|finally|now|only|never|\w+(?:ing|ed)|\W)$/

export const job = one(({ word }) =>
  /(?:[eo]r|ist|[ae]nt|ian|ect|ic|ee|nurse|chef|dev|coach|cook|barista|intern|model|analyst)$/.test(word),
)

/** Whom "Sam's birthday" stands for: nobody where it says what money is for, and Sam before "send him 20". */
function possessed(line: Line.Line, start: number, end: number): ReturnType<Term> {
  const { tokens } = line
  const before = tokens[start - 1]?.word ?? ''
  const isPerson = [end + 1, end + 2].some(
    (at) =>
      Contacts.KIN.test(tokens[at]?.word ?? '') ||
      (job(line, at)[0] && !purpose(line, at)[0] && tokens[at]?.word !== 'for'),
  )
  // "Bob's mother" is not Bob, and nor is the payee of "send 20 to Bob's gym".
  const stranger = [{ end: end + 2, cost: 0 }]
  if (isPerson || (before !== 'for' && EXPECTS_PAYEE.test(before))) return stranger
  if (tokens.some((_, at) => (at < start - 1 || at > end) && known(line, at)[0])) return []
  const isPaid = /\b(?:pay|send|give|to) (?:him|her)\b/.test(Line.words(line, { start: end, end: tokens.length }))
  return isPaid ? [{ end, cost: 0 }] : before === 'for' ? [] : stranger
}

/** A payee amid other words. An everyday word, a typo or a stranger's name counts only where a payee is expected. */
export const mention: Term = (line, start) => {
  const { tokens, context } = line
  const [{ word = '' } = {}, before] = [tokens[start], tokens[start - 1]?.word ?? '']
  const end = known(line, start).at(-1)?.end
  if (end && tokens[end]?.word === "'s" && !THEIR_OWN.test(tokens[end + 1]?.word ?? 'way'))
    return possessed(line, start, end)
  if (end) return EXPECTS_PAYEE.test(before) || end > start + 1 || !COMMON.has(word) ? [{ end, cost: 0 }] : []
  const isExpected = EXPECTS_PAYEE.test(before) || /^(?:paid|sent|owe|from)$/.test(before)
  if (!isExpected || vocabulary.has(word) || !stranger(line, start)[0]) return []
  const proper =
    /^(?:to|pay|send)$/.test(before) &&
    !ahead(line, start)[0] &&
    /^\p{Lu}\p{Ll}/u.test(Line.written(line, { start, end: start + 1 }))
  return proper || Contacts.find(word, context.memories).fits[0] ? [{ end: start + 1, cost: 2 }] : []
}

/** The contacts that a message names by their whole names, before a place in it. */
export function contactsNamed(line: Line.Line, place = line.tokens.length): Contacts.Contact[] {
  const names = line.tokens
    .slice(0, place)
    .flatMap((_, start) => mention(line, start).map(({ end }) => Line.written(line, { start, end })))
  const found = names.map((name) => Contacts.find(name, line.context.memories))
  return [...new Set(found.flatMap(({ fits, sure }) => (sure ? fits : [])))]
}
