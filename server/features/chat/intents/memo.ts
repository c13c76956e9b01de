import { z } from 'zod'
import * as f from '../../../../shared/api/fields.ts'
import * as Chains from '../../../../shared/chains.ts'
import { BursarError } from '../../../../shared/errors.ts'
import * as Currency from '../../../../shared/reading/currency.ts'
import { assertUnconditional, isHedged } from '../../intent/checks.ts'
import { isNumber } from '../../intent/grammar/amounts.ts'
import * as Contacts from '../../intent/grammar/contacts.ts'
import * as Line from '../../intent/grammar/line.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { isSlip } from '../../intent/grammar/slip.ts'
import { type Range, set, type Token } from '../../intent/grammar/tokens.ts'
import * as Slot from '../../intent/slot.ts'
import { isPaidFor } from './paid-for.ts'

const CHAINS =
  set(`ethereum mainnet l1 polygon matic arbitrum arb optimism op solana tron avalanche avax bsc bnb binance
  gnosis sepolia goerli holesky testnet linea scroll zksync celo blast starknet lightning unichain fantom mantle zora`)

export const CHAIN = `(on|via|over|using|through) [the] (chain: base [sepolia|mainnet|testnet]|[ethereum|eth] (${[...CHAINS].join('|')}) [one|mainnet]) [network|chain]`

/** Takes no value: it is there to refuse another chain by name. Plain "Base" is whichever Base this server is on. */
export const chain = Slot.custom<string>({
  schema: f.text(40),
  read(said) {
    const [named, { chainId }] = [said.word('chain'), said.scene]
    const ours =
      chainId === Chains.baseSepolia.id
        ? /^base(?: sepolia| testnet)?$/
        : chainId === Chains.base.id
          ? /^base(?: mainnet)?$/
          : /^base$/
    if (!named || ours.test(named)) return undefined
    throw new BursarError(
      'WRONG_CHAIN',
      `That is for ${said.text('chain')}, but Bursar pays only on ${Chains.find(chainId)?.name ?? 'its own chain'}.`,
    )
  },
  find: [CHAIN],
})

const PREPOSITIONS =
  set(`at on by in before after until till upon during within around from to via over through with without
  per every each starting beginning come next into as`)
/** With the prepositions, these are what a plain noun phrase lacks. Adverbs in "-ly" are found by their ending. */
const OTHER_FUNCTION_WORDS =
  set(`now later soon then again first once twice only just also too instead asap ever never always
  not no maybe perhaps or so because while though will would should could can must is are be do i you we he she they it
  afterwards afterward beforehand sometime someday ahead upfront back here there overnight twice often anytime
  pending awaiting provided providing assuming scheduled postponed autopay auto-pay automatic example instance
  nvm jk wait oops undo hold wen when already cancelled canceled paid repeating standing pcm pw mo wk nxt tonite draft yet (
  plus minus less following approval confirmation tbc tbd tmw`)
const NOUNS_IN_LY = set(
  'family july supply assembly rally italy jelly holly lily belly butterfly monopoly emily kelly billy sally molly',
)
const TIME =
  /^(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?|jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|(?:minute|hour|day|week|weekend|weekday|fortnight|month|quarter|year|payday)s?|(?:week|month|quarter|year)-end|mid-?\w+|end|eo[dwmqy]|q[1-4]|noon|morning|afternoon|evening|spring|summer|autumn|fall|winter|christmas|xmas|easter|due|deadline|recurring|annual|\d+(?:st|nd|rd|th|am|pm))$/
const DAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday', 'tomorrow', 'tonight']
const TIME_ADVERBS =
  /^(?:tomorrow|tonight|later|soon|eventually|sometime|someday|afterwards?|(?:bi|semi)?-?(?:hour|dai|night|week|fortnight|month|quarter|year|annual)ly|regularly|periodically)$/

/** The words of a memo that is neither quoted nor marked as one, and so may hide an instruction. */
function bareMemo(said: Said): Token[] {
  const range = said.has('marked') ? undefined : said.range('memo')
  const tokens = range ? said.line.tokens.slice(range.start, range.end) : []
  return tokens.length === 1 && tokens[0]?.type === 'quote' ? [] : tokens
}

/** Whether a memo seems to say when to pay: "rent on payday", "rent bimonthly". "The monthly fee" does not. */
export function saysWhen(said: Said): boolean {
  const words = bareMemo(said).map(({ word }) => word)
  // A schedule may well start "from" a date, where one payment is for a thing from then.
  const idle = said.has('every') || said.has('weekday') ? /^(?:with|to|as)$/ : /^(?:from|with|to|as)$/
  // "Next week's class" is a thing.
  const preposition = words.findIndex(
    (word, at) => PREPOSITIONS.has(word) && !idle.test(word) && words[at + 2] !== "'s",
  )
  return (
    TIME_ADVERBS.test(words.at(-1) ?? '') ||
    (preposition >= 0 && words.slice(preposition).some((word) => TIME.test(word)))
  )
}

function isMisspeltDay(word: string): boolean {
  return /^(?:t|2)o?m+[oa]?r+[oa]?w?$|^(?:wen|thu|tue|sat)\w*day$/.test(word) || DAYS.some((day) => isSlip(word, day))
}

/** Whether a marker may be a verb, or its memo run on: "message me first", "note: she has moved", "ref lunch, no wait 50". */
function runsOn(said: Said, { start, end }: Range): boolean {
  const { tokens } = said.line
  if (!said.has('marked') || tokens[start]?.type === 'quote') return false
  const memo = tokens.slice(start, end)
  if (memo.slice(0, -1).some(({ word }) => word === ',')) return true
  if (tokens[start - 1]?.word === ':' && tokens[start - 2]?.word !== 'note') return false
  const speaks = ({ type, word }: Token): boolean =>
    type === 'payee' ||
    /^(?:me|him|her|them|us|actually|pay|send|due)$/.test(word) ||
    [OTHER_FUNCTION_WORDS, PREPOSITIONS].some((words) => words.has(word))
  return memo.some(speaks)
}

const DETERMINER = '(?:the|an?|my|our|his|her|their|some|that|those|these|this)'
/** What may stand before the word for a thing: "the", "fixing the", "a cup of". */
const OPENING = new RegExp(`^(?:\\w+ing (?=${DETERMINER} )|(?:${DETERMINER} )?\\w+ of )?(?:${DETERMINER}(?: |$))?`)
/** A day that has passed can be no instruction, and nor can a picture. */
const ENDING = /(?: (?:yesterday|last night|\p{Extended_Pictographic}|\ufe0f))+$/u

/**
 * Whether a memo is one word for a thing, with only known nouns after it. No list could hold all that people add to an
 * order ("lunch x2", "rent reoccurring", "lunch wrong person"), so any other word there is in doubt.
 */
function isOneThing(tokens: Token[]): boolean {
  const words = tokens.map(({ word }) => word).join(' ')
  const [first, ...more] = words.replace(ENDING, '').replace(OPENING, '').split(' ')
  return Boolean(first) && more.every((word) => isPaidFor(word) || /^(?:'s|#|\d+)$/.test(word))
}

/** Whether a memo is a plain noun phrase, with no other amount, currency, payee, time or chain in it. */
function isPlain(said: Said, tokens: Token[]): boolean {
  const hides = (token: Token, at: number): boolean => {
    const { type, word } = token
    const isFigure = type === 'number' || isNumber(token)
    if (type === 'payee' || (isFigure && !/^(?:#|invoice|order)$/.test(tokens[at - 1]?.word ?? ''))) return true
    if ([PREPOSITIONS, OTHER_FUNCTION_WORDS, CHAINS].some((words) => words.has(word))) return true
    if (isMisspeltDay(word) || word.includes('/')) return true
    if (TIME.test(word) || TIME_ADVERBS.test(word) || (/..ly$/.test(word) && !NOUNS_IN_LY.has(word))) return true
    return type === 'word' && Boolean(Currency.foreign(word) ?? Contacts.fit(word, said.scene.memories) === 'whole')
  }
  return !tokens[0] || (isOneThing(tokens) && !tokens.some(hides))
}

const CHATTER = /(?:(?:^| )(?:lol|lmao|haha|pls|plz|please|btw|thanks|thx|ty|tho|yet|asap|rn|real quick))+$/i
const NO_MEMO =
  /^(?:it|of|for|some\w+|\w{3,}(?<!fami|ju|supp)ly|now|me|real|more|extra|total|each|today|over|off|out|up|right|straight|and|as|anyway|already)\b/

/** Some words with no "for" before them as a memo, if they name a thing: "code review", "January rent". */
export function bareMemoOf(said: Said, range: Range): string | undefined {
  const tokens = said.line.tokens.slice(range.start, range.end)
  const isMarked = /^(?:for|\()$/.test(said.line.tokens[range.start - 1]?.word ?? '')
  const isThing = tokens.every(({ type, word }) =>
    type === 'payee'
      ? false
      : !Contacts.fit(word, said.scene.memories) && !PREPOSITIONS.has(word) && !OTHER_FUNCTION_WORDS.has(word),
  )
  const text = Line.written(said.line, range).replace(CHATTER, '')
  const isWord = tokens[0]?.type === 'word' && !NO_MEMO.test(Line.words(said.line, range))
  return isMarked || (isThing && isWord) ? text.slice(0, 280) || undefined : undefined
}

export const MEMO = `(for {memo:phrase}|for (memo: {phrase} and ({purpose}|{noun}) {end})|[for] {memo:quote}
  |[,] [with [the|a]] (marked: memo|note|reference|ref|message) [:|saying] ({memo:quote}|{memo:rest})
  |[,|and] (unsure: (marked: (say|tell {pronoun}) [that] (it is|its) for)) {memo:phrase})`

/** Takes no value. It finds a memo that is marked as one before any other slot can take a date or a figure out of it. */
export const markedMemo = Slot.custom({
  schema: z.never(),
  read: () => undefined,
  find: [
    '(marked: memo|note|reference|message|label [it]) [:|,|saying|that says|as|to|is|should (be|say)|[that] (it is|its) for] ({memo:quote}|{memo:phrase})',
    '(marked: (it is|its) for) (memo: (the|a|my|her|his) {thing}) {end}',
  ],
})

function startOf(said: Said, name: string): number {
  return said.range(name)?.start ?? 0
}

/** Throws if a memo ends in a contact and a figure, as in "for week 3: Dana 90, Raj 75", since Dana would go unpaid. */
function assertNoItem(said: Said, tokens: Token[]): void {
  const [name, figure] = tokens.slice(-2)
  if (name && figure?.type === 'number' && isNumber(figure) && Contacts.fit(name.word, said.scene.memories) === 'whole')
    throw new Question(
      `I can’t tell if “${said.line.text.slice(name.start, figure.end)}” is a payment or part of a memo. List the payments again, each as a contact with its amount.`,
    )
}

export const memo = Slot.custom<string>({
  schema: f.text(280),
  read(said) {
    const [range, tokens] = [said.range('memo'), bareMemo(said)]
    if (!range || (/^(?:it|now)$/.test(said.word('memo')) && !said.has('marked'))) return undefined
    // A memo that is marked as one outranks any "for …" beside it.
    const marked = said.has('marked') && said.each('memo').find((one) => startOf(one, 'memo') > startOf(one, 'marked'))
    if (tokens[0]) assertUnconditional(said.line, range)
    assertNoItem(said, tokens)
    said.unsure ||= isHedged(said.line, [range]) || !isPlain(said, tokens) || runsOn(said, range)
    const text = (marked || said).text('memo')
    return (tokens[0] ? text.replace(CHATTER, '') : text) || undefined
  },
  find: [`${MEMO} {end}`, '{memo:quote}', 'for {memo:phrase}', '{memo:purpose} {end}'],
  shared: 'trailing',
})
