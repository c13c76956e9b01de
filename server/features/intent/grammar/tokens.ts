import * as Name from '../../../../shared/reading/name.ts'
import * as Payee from '../../../../shared/reading/payee.ts'

export type Token = {
  type: 'payee' | 'quote' | 'number' | 'word' | 'mark'
  /** As it is compared: in lower case, without accents, and with contractions spelt out. */
  word: string
  start: number
  end: number
  /** Whether it begins a line. */
  breaks: boolean
}

/** Tokens from `start` up to but not including `end`. */
export type Range = { start: number; end: number }

const TYPES = {
  payee: String.raw`[<(\[*"“'‘\x60]{0,2}(?:${Payee.PATTERN})(?<![.,;!?])[>)\]*"”'’\x60]{0,2}`,
  quote: String.raw`["“«\x60][^"”»\x60]{1,500}["”»\x60]|(?<![\p{L}\p{N}])['‘](?:[^'’\n]|['’](?=\p{L})){1,500}['’](?!\p{L})`,
  number: String.raw`(?:[-−–—](?=\$?\.?\d)\$?)?(?:(?<![\p{L}.])\.)?\d(?:[.,'’:/+–-]?[\p{N}]|e[+-]?\d)*[\p{L}%]*`,
  word: String.raw`\p{L}{0,2}\p{Sc}|usdc\.e\b|usdc?(?=\d)|(?:dr|mrs?|ms|prof)\.(?= \p{L})|\p{L}[\p{L}\p{M}\p{N}]*(?:['’_-][\p{L}\p{M}]+)*`,
  mark: String.raw`\S`,
} satisfies Record<Token['type'], string>
const TOKEN = new RegExp(
  Object.entries(TYPES)
    .map(([type, pattern]) => `(?<${type}>${pattern})`)
    .join('|'),
  'giu',
)

const SHORT = new Map(
  `im=i am,ive=i have,whats=what is,whos=who is,hows=how is,wheres=where is,thats=that is,lets=let us,cant=can not,
  cannot=can not,wont=will not,dont=do not,didnt=did not,doesnt=does not,isnt=is not,wasnt=was not,havent=have not,
  hasnt=has not,arent=are not,werent=were not,wouldnt=would not,couldnt=could not,
  shouldnt=should not,wanna=want to,gonna=going to,gotta=got to,pls=please,plz=please,thx=thanks,u=you,ur=your,
  okay=ok,ill=i will,todays=today 's,yesterdays=yesterday 's,shes=she is,hes=he is,theres=there is,til=till,wats=what is,&=and,nevermind=never mind,tmrw=tomorrow,bal=balance,’='`
    .split(/,\s*/)
    .map((pair) => pair.split('=') as [string, string]),
)
const ENDINGS: Record<string, string> = { m: 'am', ve: 'have', d: 'would', ll: 'will', re: 'are', s: "'s" }

function spellOut(written: string): string[] {
  // Only its case tells a program's failed sum from somebody's nan.
  if (written === 'NaN') return [written]
  const word = Name.key(written)
    .replaceAll('’', "'")
    .replace(/(?<=\w)\.$/, '')
  const [, stem, ending = ''] = /^(.+)'(m|ve|d|ll|re|s)$/.exec(word) ?? []
  const short = SHORT.get(stem || word.endsWith("n't") ? word.replace("'", '') : word)
  if (short) return short.split(' ')
  if (word.endsWith("n't")) return [word.slice(0, -3), 'not']
  if (!stem) return [word]
  return [stem, ending === 's' && /^(it|there|here|he|she)$/.test(stem) ? 'is' : (ENDINGS[ending] ?? ending)]
}

/** A message without invisible characters, other than those that join emoji, and with wide ones made narrow. */
export function clean(text: string): string {
  return text
    .replace(/(?!\u200d\p{Extended_Pictographic})\p{Cf}/gu, '')
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
    .replace(/(?![\r\n])\p{Cc}|\p{Surrogate}/gu, ' ')
}

export function split(text: string): Token[] {
  const tokens: Token[] = []
  for (const { 0: written, index: start, groups = {} } of text.matchAll(TOKEN)) {
    const type = Object.keys(TYPES).find((name) => groups[name]) as Token['type']
    const breaks = /[\r\n\u2028]/.test(text.slice(tokens.at(-1)?.end ?? start, start))
    const words = type === 'word' || type === 'mark' ? spellOut(written) : [written.toLowerCase()]
    const end = start + written.length
    // A name must come out without its "'s"; the parts of any other contraction share their place.
    const cut = words[1] === "'s" ? end - (/['’]/.test(written) ? 2 : 1) : undefined
    for (const [nth, word] of words.entries())
      tokens.push({ type, word, start: (nth && cut) || start, end: (!nth && cut) || end, breaks: breaks && !nth })
  }
  return tokens
}

/** A set of words, from a list with spaces between them. */
export function set(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/))
}

/** The parts of some ranges that lie outside all of the others. */
export function without(ranges: Range[], others: Range[]): Range[] {
  const cut = (range: Range, other: Range): Range[] => [
    { start: range.start, end: Math.min(range.end, other.start) },
    { start: Math.max(range.start, other.end), end: range.end },
  ]
  return others.reduce(
    (left, other) => left.flatMap((range) => cut(range, other)).filter(({ start, end }) => start < end),
    ranges,
  )
}

/** Words that are never part of a name that Bursar does not know yet. */
export const COMMON = set(`a an the my our your his her their its i me we us you he him she it they them this that these
  those 's to from for of on in at by with as into out off up over under back and or but if then than so not no never
  is are was am be do did does have has will would can could should please now today tomorrow again also more less some
  any all each every everyone anyone anybody someone somebody nobody everything anything nothing something what who
  which how why when where money funds cash payment payments transfer transfers account vault wallet pay send new
  about around roughly approximately say`)

const SEPARATORS = set(', . ; ! ? … — – - and then but')
export const STOPS = set('. ; ! ?')

export function separates(token: Token | undefined): boolean {
  return SEPARATORS.has(token?.word ?? '')
}

/** Whether a sentence ends before this token. */
export function stops(token: Token | undefined): boolean {
  return !token || token.breaks || STOPS.has(token.word)
}
