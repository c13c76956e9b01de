import { amount, figure, money, number } from './amount-terms.ts'
import * as Amounts from './amounts.ts'
import { ASKING } from './asking.ts'
import * as Contacts from './contacts.ts'
import * as Line from './line.ts'
import { type Term, vocabulary } from './pattern.ts'
import { address, contact, job, known, mention, owned, pronoun, stranger, thatAddress } from './payee-terms.ts'
import { agent, label, nameOf, span, thing, topic } from './thing-terms.ts'
import { COMMON, STOPS, separates, stops, type Token } from './tokens.ts'
import { ahead, cached, date, either, isFigure, one, purpose, quote, run } from './word-terms.ts'

export { COMMON, separates, stops }

function inPhrase(token: Token, next?: Token): boolean {
  const money = /\p{Sc}/u.test(token.word) || (token.word === 'in' && Amounts.isUnit(next))
  return !money && !separates(token) && token.type !== 'payee'
}

const all: Record<string, Term> = {
  amount,
  money,
  figure,
  number,
  label,
  /** A `number` that is no `label`. */
  price: (line, start) => (label(line, start)[0] ? [] : number(line, start)),
  purpose,
  count: one((token) => Amounts.isNumber(token) && /^(?:\d{1,7}|[a-z-]+)$/.test(token.word)),
  /** A year near enough to the present to be no amount. */
  year: (line, start) =>
    one(
      ({ word }) => /^\d{4}$/.test(word) && Math.abs(Number(word) - new Date(line.context.now).getUTCFullYear()) <= 10,
    )(line, start),
  percent: one(({ word }) => /^\d+(?:\.\d+)?%$/.test(word)),
  /** Figures with signs of arithmetic between them, to the end of the message: "45*12". A range or a date is none. */
  sum: ({ text, tokens }, start) =>
    /^\$?\d[\d,.]*(?:(?: ?[+*x×÷] ?| [-/] )\$?\d[\d,.]*){1,12}[ =?]*$/i.test(
      text.slice(tokens[start]?.start ?? text.length),
    ) && tokens[start]?.type !== 'payee'
      ? [{ end: tokens.length, cost: 0 }]
      : [],
  /** A day of the month, which the "first" of "the first one" is not. */
  ordinal: (line, start) =>
    /^(?:ones?|weeks?|payment|half|time)$/.test(line.tokens[start + 1]?.word ?? '')
      ? []
      : one(({ word }) => /^(?:\d\d?(?:st|nd|rd|th)|first|second|third|fifth|tenth|fifteenth)$/.test(word))(
          line,
          start,
        ),
  date: ahead,
  /** A date that cannot be part of a report, as "yesterday" can, or an everyday word, as "may" can. */
  future: (line, start) =>
    ahead(line, start).filter(
      ({ end, cost }) =>
        !cost && !/^(?:may|sat|sun|wed|march|at once|this \w+ing)$/.test(Line.words(line, { start, end })),
    ),
  past: date('back'),
  address,
  proper: (line, start) =>
    /^\p{Lu}/u.test(Line.written(line, { start, end: start + 1 })) ? stranger(line, start) : [],
  job,
  quote,
  /** An address, a link, an ENS name or a contact. */
  known,
  /** The same, or what could be a name. */
  payee: either(address, owned(either(contact, stranger)), quote, pronoun),
  mention,
  pronoun,
  thatAddress,
  /** A pronoun that can only be a person, wherever it stands. */
  person: one(({ word }) => /^(?:s?he|him|her|his)$/.test(word)),
  agent,
  goal: nameOf('goal'),
  lead: nameOf('lead'),
  bill: nameOf('bill'),
  standing: nameOf('standing'),
  span,
  topic,
  thing: either(thing, quote),
  /** These take no token, and hold at the start of the message and at its end. */
  start: (_, start) => (start === 0 ? [{ end: 0, cost: 5 }] : []),
  end: ({ tokens }, start) =>
    tokens.slice(start).every(({ type }) => type === 'mark') ? [{ end: start, cost: 0 }] : [],
  /** Words that the grammar has no use for, and so probably name something. */
  noun: run(
    3,
    1,
    (token) =>
      token.type === 'word' &&
      !COMMON.has(token.word) &&
      !vocabulary.has(token.word) &&
      !ASKING.has(token.word) &&
      !isFigure(token),
  ),
  /** One word that is nobody's name. */
  word: (line, start) => (known(line, start)[0] ? [] : stranger(line, start).slice(0, 1)),
  /** A name for a new contact. */
  name: either(contact, stranger, quote),
  /** A few words without a separator, an address or an amount. */
  phrase: either(run(16, 1, inPhrase), quote),
  /** A phrase that is not about a payee. */
  market: (line, start) =>
    run(
      6,
      1,
      (token) =>
        inPhrase(token) &&
        !/^(?:to|'s|account)$/.test(token.word) &&
        Contacts.fit(token.word, line.context.memories) !== 'whole',
    )(line, start),
  /** Anything, as far as the end of the sentence. */
  words: run(60, 1.5, ({ word }) => !STOPS.has(word)),
  /** All the rest of the sentence. */
  sentence: ({ tokens }, start) => {
    const length = tokens.slice(start + 1, start + 120).findIndex(stops)
    const end = length < 0 ? Math.min(start + 120, tokens.length) : start + 1 + length
    return end > start && !separates(tokens[start]) ? [{ end, cost: 6 }] : []
  },
  /** All the rest of the line. */
  rest: ({ tokens }, start) => {
    const next = tokens.findIndex(({ breaks }, at) => breaks && at > start)
    return start < tokens.length ? [{ end: next < 0 ? tokens.length : next, cost: -10 }] : []
  },
}

export const terms: Record<string, Term> = Object.fromEntries(
  Object.entries(all).map(([name, term]) => [name, cached(term)]),
)

/** Whether a term begins anywhere in a message. */
export function holds(line: Line.Line, term: string): boolean {
  return line.tokens.some((_, at) => terms[term]?.(line, at)[0])
}
