import type { Scene } from '../../../intent/context.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { stems } from '../../../intent/remembered.ts'
import { orNothing } from '../../../intent/slot.ts'
import { Unit } from '../money/conversions.ts'
import type { Figure } from './operand.ts'
import { partsOf } from './parts.ts'

// The figures of the last few turns, which "that", "those two" and "the laptop" stand for.

const NUMBER = String.raw`\d[\d,]*(?:\.\d+)?`
const TAG = '(?:short|left|to go|more|less|in all|on average)'
/** A number is money if USDC or a tag follows it, or one of these words stands before it. */
const MONEY = new RegExp(
  String.raw`(?<lead>\b(?:leaves?|against|up|down|Together:|(?<=(?:hour|day|week|month|year|\d|\)) )is) )?(?<![\d,.])(?<digits>${NUMBER})(?![\d%])(?<usdc> USDC)?(?: (?:an?|per|every) (?<period>${Unit.options.join('|')})\b)?(?: (?:each )?(?<tag>${TAG})\b)?(?: \((?<name>[^)%]+)\))?`,
  'g',
)
/** What a reply comes to, where that is not its first figure. */
const RESULT = /^(?:short|left|to go|in all|on average|up |down |Together: |is )$/
/** One payment of rent, and what was spent in 30 days, are a month's. */
const MONTHLY =
  /(?:^|: |, )rent$|^(?:Spent on rent|Paid to \w*[Ll]andlord) (?:in [A-Z])|^You spent .* in the last 30 days/
const ALLOWANCE = /^I may still spend/
const ITEM = /^• [\d,.]+ USDC, (.+), on /

type Shown = Figure & { isResult: boolean; isRival: boolean; isItem: boolean }

function shownInSentence(sentence: string): Shown[] {
  const [, label] = ITEM.exec(sentence) ?? /^(?:• )?((?!Th(?:at|e) )[^:\d][^:]*): (?:a \w+ of )?\d/.exec(sentence) ?? []
  return [...sentence.matchAll(MONEY)]
    .filter(({ groups = {} }) => groups.usdc ?? groups.tag ?? groups.name ?? (groups.lead !== 'is ' && groups.lead))
    .map(({ groups: { lead = '', digits = '', period, tag = '', name } = {} }, at) => {
      const own = at === 0 && !/^(?:Yes|No|Not yet|Noted|Done|I’ll remember)$/.test(label ?? '') ? label : undefined
      const isMonthly = at === 0 && MONTHLY.test(own ?? sentence)
      return {
        amount: digits.replace(/,/g, ''),
        name: name ?? own?.replace(/^(?:Spent|Paid|Received|Net|Safe|Together)/, (word) => word.toLowerCase()),
        period: Unit.safeParse(period).data ?? (isMonthly ? 'month' : undefined),
        words: `${name ?? own ?? ''} ${tag}`,
        isResult: RESULT.test(tag || lead),
        isItem: ITEM.test(sentence),
        isRival: lead === 'against ',
      }
    })
}

type Turn = { chief?: Figure | undefined; pair: Figure[]; all: Figure[]; missed?: string | undefined; isOpen?: boolean }

function turnOf({ message, reply, missed }: NonNullable<Scene['exchanges']>[number], scene: Scene): Turn {
  const line = Line.of(message, scene)
  const typed = (orNothing(() => partsOf(line)) ?? []).flatMap(({ figure, start, end }, at, parts) => {
    // In "rent is 900", the name stands in the part before.
    const from = /^(?:is|was|are)$/.test(parts[at]?.lead ?? '') ? (parts[at - 1]?.start ?? start) : start
    return figure ? { ...figure, words: Line.words(line, { start: from, end }) } : []
  })
  // A message that was not understood may have said no more than a price.
  const isPlain =
    typed[0] && !typed[1] && !/[%?]|\d \D*\d|\b(?:that|it|minus|plus|off|if|last|how|what)\b/i.test(message)
  if (missed && !isPlain) return { pair: [], all: typed, missed: message }
  // A share or a count rests on two figures, and comes to neither.
  const isRatio = /^At .* takes |^\S+ USDC.* is \S+% of /.test(reply)
  const shown = reply
    .split(/\n|(?<=\.) (?=[A-Z])/)
    .filter((sentence) => !ALLOWANCE.test(sentence))
    .flatMap(shownInSentence)
  const rival = shown.findIndex(({ isRival }) => isRival)
  const [item, second, third] = shown.filter(({ isItem }) => isItem)
  const picked = /The (?:largest|latest|smallest|first):/.test(reply) ? item : undefined
  const chief = shown.find(({ isResult }) => isResult) ?? picked ?? shown[0] ?? (typed[1] ? undefined : typed[0])
  const listed = item && second && !third && /^(?:what|which|show|list)\b/i.test(message) ? [item, second] : []
  // A "yes" or a "thanks" leaves the last result in hand, and other talk does not.
  const isOpen = isRatio || (!chief && line.tokens.length > 3)
  return { chief, isOpen, pair: rival > 0 ? shown.slice(rival - 1, rival + 1) : listed, all: [...shown, ...typed] }
}

export type Earlier = {
  /** What each turn came to, the latest first, as far back as a message that was not understood. */
  results: Figure[]
  /** The two figures that were just compared, or else the last two results. */
  pair: Figure[]
  /** The message that was not understood, if one ends the results. */
  missed?: string | undefined
  /** The latest figure that was called by all of some words. */
  called(words: string): Figure | undefined
  /** The latest figure that passes a test. */
  find(test: (figure: Figure) => unknown): Figure | undefined
}

/** Whether the last two results are a pair. A total and one of its items are none. */
function areAlike(results: Figure[]): boolean {
  const [one, other] = results.map(({ name = '' }) => /^(?:spent|paid|received|net)\b|^$/.test(name))
  return one === other
}

export function earlierIn(scene: Scene): Earlier {
  const turns = (scene.exchanges ?? []).map((exchange) => turnOf(exchange, scene))
  const gap = turns.findIndex(({ missed, isOpen }) => missed ?? isOpen)
  const known = (gap < 0 ? turns : turns.slice(0, gap)).filter(({ chief }) => chief)
  const results = known
    .flatMap(({ chief }) => chief ?? [])
    .filter((one, at, all) => one.amount !== all[at - 1]?.amount || one.name !== all[at - 1]?.name)
  const find: Earlier['find'] = (test) => turns.flatMap(({ all }) => all).find(test)
  return {
    results,
    pair: known[0]?.pair[1] ? known[0].pair : areAlike(results) ? results.slice(0, 2).reverse() : [],
    missed: turns[gap]?.missed,
    called: (words) => find((one) => stems(words).every((word) => stems(one.words ?? '').includes(word))),
    find,
  }
}
