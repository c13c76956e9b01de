import * as Categories from '../../ledger/categories.ts'
import * as Amounts from './amounts.ts'
import { ASKING } from './asking.ts'
import * as Contacts from './contacts.ts'
import * as Dates from './dates.ts'
import { isLabel, isNumbering } from './labels.ts'
import * as Line from './line.ts'
import { type Term, vocabulary } from './pattern.ts'
import { spanTerm } from './spans.ts'
import { set, type Token } from './tokens.ts'

/** Words that are never part of a name that Bursar does not know yet. */
export const COMMON = set(`a an the my our your his her their its i me we us you he him she it they them this that these
  those 's to from for of on in at by with as into out off up over under back and or but if then than so not no never
  is are was am be do did does have has will would can could should please now today tomorrow again also more less some
  any all each every everyone anyone anybody someone somebody nobody everything anything nothing something what who
  which how why when where money funds cash payment payments transfer transfers account vault wallet pay send new
  about around roughly approximately say`)

const SEPARATORS = set(', . ; ! ? … — – - and then but')
const STOPS = set('. ; ! ?')

export function separates(token: Token | undefined): boolean {
  return SEPARATORS.has(token?.word ?? '')
}

/** Whether a sentence ends before this token. */
export function stops(token: Token | undefined): boolean {
  return !token || token.breaks || STOPS.has(token.word)
}

/** Free text of up to `most` tokens that pass the test. Each costs a little, so that a fixed wording wins. */
function run(most: number, cost: number, passes: (token: Token, next?: Token) => boolean): Term {
  return ({ tokens }, start) => {
    const ends = []
    for (let at = start; at < start + most; at++) {
      const token = tokens[at]
      if (!token || (token.breaks && at > start) || !passes(token, tokens[at + 1])) break
      if (!separates(token)) ends.push({ end: at + 1, cost: cost * (at + 1 - start) })
    }
    return ends
  }
}

function one(passes: (token: Token) => boolean): Term {
  return run(1, 0, passes)
}

const BESIDE_A_SUM = /^(?:last|this|yesterday|today|tonight)$/

function date(looking: 'ahead' | 'back'): Term {
  return (line, start) => {
    const tokens = line.tokens.slice(start, start + 8)
    const from = tokens[0]?.start ?? 0
    // In "uber 23 last night", the figure is no hour.
    if (/^\d+(?:\.\d+)?$/.test(tokens[0]?.word ?? '') && BESIDE_A_SUM.test(tokens[1]?.word ?? '')) return []
    const moment = tokens[0] && Dates.leading(line.text.slice(from, tokens.at(-1)?.end), line.context, looking)
    const last = moment ? tokens.findLastIndex(({ end }) => end <= from + moment.length) : -1
    // In "pay Alice 60 for lunch yesterday", the day belongs to the memo.
    const misplaced =
      looking === 'ahead' && tokens.slice(0, last + 1).some(({ word }) => /^(?:yesterday|last|ago)$/.test(word))
    return last < 0 ? [] : [{ end: start + last + (separates(tokens[last]) ? 0 : 1), cost: misplaced ? 10 : 0 }]
  }
}

const quote = one(({ type }) => type === 'quote')
const address = one(({ type }) => type === 'payee')
/** Asides that stand beside a name, and are no part of it. */
const ASIDE =
  /^(?:too|instead|already|anyway|asap|btw|lol|tho|though|thanks|sorry|later|tonight|yesterday|(?:dai|week|month|year|regular)ly|\w{4,}(?:ally|tely|ntly|ctly|usly))$/
const stranger = run(
  3,
  3,
  (token) => token.type === 'word' && !COMMON.has(token.word) && !ASIDE.test(token.word) && !isFigure(token),
)

function isFigure(token: Token): boolean {
  return Amounts.isNumber(token) || /\p{Sc}|^(?:usdc|dollars?|bucks?)$/u.test(token.word)
}

function inPhrase(token: Token, next?: Token): boolean {
  const money = /\p{Sc}/u.test(token.word) || (token.word === 'in' && Amounts.isUnit(next))
  return !money && !separates(token) && token.type !== 'payee'
}

const contact: Term = (line, start) => {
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

function either(...terms: Term[]): Term {
  return (line, start) => terms.flatMap((term) => term(line, start))
}

/** Lets "my friend" or "Mr" stand before a name. */
function owned(term: Term): Term {
  return (line, start) => {
    const [title = ''] = Contacts.TITLE.exec(`${Line.words(line, { start, end: start + 2 })} `) ?? []
    return title.split(' ').flatMap((_, skipped) => term(line, start + skipped))
  }
}

/** Remembers what a term found, since many rules ask at the same place. */
function cached(term: Term): Term {
  const found = new WeakMap<Line.Line, ReturnType<Term>[]>()
  return (line, start) => {
    const ofLine = found.get(line) ?? []
    found.set(line, ofLine)
    ofLine[start] ??= term(line, start)
    return ofLine[start]
  }
}

/** "That address" or "the same person", unless the address or the name follows. */
const thatAddress: Term = (line, start) =>
  [start + 2, start + 3]
    .filter((end) => end <= line.tokens.length && Contacts.PRONOUN.test(Line.words(line, { start, end })))
    .flatMap((end) => (known(line, end)[0] ? [] : { end, cost: 0 }))

const pronoun = either(
  one(({ word }) => /^(?:him|her|them)$/.test(word)),
  thatAddress,
)

const known = cached(either(address, owned(contact)))
const ahead = cached(date('ahead'))

const EXPECTS_PAYEE = /^(?:to|pay|paying|send|sending|give|for|with|block|unblock|trust)$/
const THEIR_OWN =
  /^(?:accounts?|wallet|address|way|savings?|checking|bank|vault|payments?|limit|money|new|an?|the|got|been|just|not|paid|sent|lent|given|done|still|already|finally|now|only|never|\w+(?:ing|ed)|\W)$/

const job = one(({ word }) =>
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
const mention: Term = (line, start) => {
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

const BEFORE_A_THING = set('the that this another which first second last latest other new old same wrong')

/** Whether a word gives odds or shares, as "70/30" and "70% likely" do. */
function isOdds(word: string, next = ''): boolean {
  if (word.endsWith('%')) return /^(?:likely|sure|certain|chance|confident)$/.test(next)
  const [, one, other] = /^(\d\d)\/(\d\d)$/.exec(word) ?? []
  return Number(one) + Number(other) === 100
}

const amount: Term = ({ tokens }, start) => {
  const end = Amounts.end(tokens, start)
  // The "one" of "remove the one I added" is a thing.
  const isThing =
    end === start + 1 && tokens[start]?.word === 'one' && BEFORE_A_THING.has(tokens[start - 1]?.word ?? '')
  return end > start && !isThing && !isOdds(tokens[start]?.word ?? '', tokens[end]?.word) ? [{ end, cost: 0 }] : []
}

/** An amount with a unit or a sign. */
const money: Term = (line, start) =>
  amount(line, start).filter(({ end }) =>
    line.tokens.slice(start, end).some((token) => Amounts.isUnit(token) || /\d\p{L}|\p{Sc}/u.test(token.word)),
  )

/** One word for a kind of spending, such as "lunch" or "rent". */
const purpose = one(({ type, word }) => type === 'word' && Categories.of(word) !== undefined)

/** Words that follow a sum of money, and are neither a currency nor something that is counted. */
const AFTER_A_SUM = set(
  'across straight towards toward though tho then yesterday tonight extra bonus tip deposit spare already even lol actually overall total',
)

/** An amount, unless it only numbers something. After a contact called May or June, a figure is a sum. */
const sumOfMoney: Term = (line, start) =>
  isNumbering(line, start) && !known(line, start - 1)[0] ? money(line, start) : amount(line, start)

/** An amount, unless it counts something else ("3 photos", "at 5"), or is only a word ("the one", "2 Alice"). */
const figure: Term = (line, start) => {
  if (money(line, start)[0]) return amount(line, start)
  return sumOfMoney(line, start).filter(({ end }) => {
    const [words, next] = [Line.words(line, { start, end }), line.tokens[end]]
    if (mention(line, end)[0]) return words !== '2'
    if (/^(?:payments|transfers|transactions)$/.test(next?.word ?? '')) return false
    const plain =
      next?.type !== 'word' ||
      COMMON.has(next.word) ||
      AFTER_A_SUM.has(next.word) ||
      (purpose(line, end)[0] && !next.word.endsWith('s')) ||
      (vocabulary.has(next.word) && !/^(?!thanks).+s$/.test(next.word))
    return (
      plain && (words !== 'one' || line.tokens.length === 1) && !/^(?:at|#)$/.test(line.tokens[start - 1]?.word ?? '')
    )
  })
}

/** An amount whatever follows it, as in "7.80 sandwich", unless it is a length of time or only the word "one". */
const number: Term = (line, start) =>
  sumOfMoney(line, start).filter(
    ({ end }) =>
      Line.words(line, { start, end }) !== 'one' &&
      !/^(?:(?:minute|hour|day|week|month|year)s?|times|payments)$/.test(line.tokens[end]?.word ?? ''),
  )

/** The name of a remembered thing of this kind, or some of its words. */
function nameOf(kind: string): Term {
  return (line, start) => {
    const names = line.context.memories.flatMap((memory) =>
      memory.kind === kind ? [` ${Contacts.keyOf(String(memory.value.name))} `] : [],
    )
    const ends = []
    for (let end = start + 1; end <= Math.min(start + 8, line.tokens.length); end++) {
      const typed = Line.words(line, { start, end })
      // "Claudes limit" is Claude's.
      const words = names.includes(` ${typed.replace(/s$/, '')} `) ? typed.replace(/s$/, '') : typed
      if (!names.some((name) => name.includes(` ${words} `))) break
      if (names.includes(` ${words} `)) ends.push({ end, cost: 0 })
      else if (!COMMON.has(line.tokens[end - 1]?.word ?? '')) ends.push({ end, cost: 2 })
    }
    return ends
  }
}

const topicWords = run(
  4,
  1,
  (token) => token.type === 'word' && !COMMON.has(token.word) && !ASKING.has(token.word) && !isFigure(token),
)
/** These narrow a question by time or by size, so they must not be looked for in notes. */
const NO_TOPIC =
  /^(?:first|second|third|half|old|older|newer|other|same|whole|including|early|late|last|latest|next|past|per|except|excluding|without|besides|apart|since|between|before|after|during|until|vs|versus|compared|times?|(?:week|mon|tues|wednes|thurs|fri|satur|sun)?days?|weekends?|nights?|mornings?|evenings?|hours?|smallest|cheapest|weeks?|months?|years?|average|biggest|largest|top|agents?|entry|enough|checking|bank|credit|debit|gross|net)$/

/** A few words for what money was for. They end before a span of time, a contact or an agent. */
const topic: Term = (line, start) => {
  const stop = (at: number): boolean =>
    NO_TOPIC.test(line.tokens[at]?.word ?? '') ||
    (at > start && ASIDE.test(line.tokens[at]?.word ?? '')) ||
    ['span', 'known', 'agent'].some((name) => terms[name]?.(line, at).some(({ cost }) => cost === 0))
  const ends = topicWords(line, start)
  const blocked = ends.findIndex(({ end }) => stop(end - 1))
  return [...(blocked < 0 ? ends : ends.slice(0, blocked)), ...quote(line, start)]
}

/** Verbs and asides that stand beside the name of a thing, and are no part of it. */
const NO_THING =
  /^(?:\w{3,}ed|(?:usual|normal|final|month|year|week|annual|quarter|basical|probab|apparent|definite)ly|renew\w*|(?:end|start|land|take|run|hit|keep|track|sub|bill|subscription|set|save|goal|owe|hope|forget|rise|raise|increase)s?|(?:start|end|track|bill|sav|try|think|hop|gett|plann|rais|putt|charg|forgett)ing|took|forgot|sold|due|trial|free|only|plus|price|aside|away|tonight|mo|yr|hrs?|nope|yep|yup|ya|nah|fyi|ish|another|both|till|always|anymore|recurring|instead|myself|kinda|soon|once)$/

/** A few words that name a bill, a goal or a purchase. */
const thing = run(3, 1, namesAThing)

function namesAThing(token: Token | undefined): boolean {
  if (!token) return false
  const { type, word } = token
  const isFiller = COMMON.has(word) || ASKING.has(word) || NO_TOPIC.test(word) || NO_THING.test(word)
  return type === 'word' && !isFiller && !isFigure(token)
}

/** A figure that is part of what a thing is called, as in "iPhone 16". */
const label: Term = (line, start) => (isLabel(line, start, namesAThing) ? [{ end: start + 1, cost: 0 }] : [])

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
  agent: nameOf('agent'),
  goal: nameOf('goal'),
  lead: nameOf('lead'),
  bill: nameOf('bill'),
  standing: nameOf('standing'),
  span: spanTerm,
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
