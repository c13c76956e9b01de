import { isUnit } from './amounts.ts'
import * as Contacts from './contacts.ts'
import * as Line from './line.ts'
import { vocabulary } from './pattern.ts'
import { isSlip } from './slip.ts'
import { COMMON } from './terms.ts'
import { set } from './tokens.ts'

const KEYWORDS = set(`pay send transfer payment please dollars bucks usdc hundred thousand balance freeze unfreeze block
  unblock trust limit budget reserve spend spent saving without asking remember forget afford summary history memory
  account checking savings monthly weekly every month tomorrow yesterday help what much
  schedule monday tuesday wednesday thursday friday saturday sunday`)

/** Words in their own right, though one slip from a keyword. */
const SOUND = set('forgot black mouth sundae sundry')

const MISSPELT = new Map(
  Object.entries({
    chek: 'check',
    snd: 'send',
    hw: 'how',
    wat: 'what',
    sen: 'send',
    py: 'pay',
    payy: 'pay',
    fourty: 'forty',
    ninty: 'ninety',
    fivety: 'fifty',
    ot: 'to',
  }),
)

function meant(word: string, { context }: Line.Line): string | undefined {
  if (SOUND.has(word) || Contacts.fit(word, context.memories)) return undefined
  if (MISSPELT.has(word) || vocabulary.has(word) || COMMON.has(word)) return MISSPELT.get(word)
  // "Sends" and "blocks" are words of their own, and say something else.
  return [...KEYWORDS].find((keyword) => isSlip(word, keyword) && !/^[sdr]$/.test(word.replace(keyword, '')))
}

/** The message with its misspelt keywords put right, or undefined if it has none. */
export function respell(line: Line.Line): Line.Line | undefined {
  let [text, from] = ['', 0]
  for (const token of line.tokens) {
    const { type, word, start, end } = token
    const keyword = type === 'word' && start >= from && !isUnit(token) && meant(word, line)
    if (!keyword) continue
    text += line.text.slice(from, start) + keyword
    from = end
  }
  return from ? Line.of(text + line.text.slice(from), line.context) : undefined
}
