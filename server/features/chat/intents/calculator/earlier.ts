import type { Scene } from '../../../intent/context.ts'
import type { Exchange } from '../../../intent/dialogue.ts'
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
  String.raw`(?<lead>\b(?:leaves?|against|up|down|Together:|(?<=(?:hour|day|week|month|year|\d|\)) )is) )?(?<![\d,.])(?<digits>${NUMBER})(?![\d%])(?<usdc> USDC)?(?: (?:an?|per|every) (?<period>${Unit.options.join('|')})\b)?(?: (?:each )?(?<tag>${TAG})\b)?(?: \((?<name>(?![\d,.]+(?:\)| in ))[^)%]+)\))?`,
  'g',
)
/** What a reply comes to, where that is not its first figure. */
const RESULT = /^(?:short|left|to go|in all|on average|up |down |Together: |is )$/
/** One payment of rent, and what was spent in 30 days, are a month's. */
const MONTHLY =
  /(?:^|: |, )rent$|^(?:Spent on rent|Paid to \w*[Ll]andlord) (?:in [A-Z])|^You spent .* in the last 30 days/
/** Sentences that come with many answers, and are no part of any. */
const BESIDE = /^I may still spend|^This month \S+ USDC came in|^This is still a draft|^That is \d+% of/
/** A share or a count rests on two figures and comes to neither, and a list to choose from is no answer. */
const NO_RESULT =
  /^At .* takes | is minus \d|^\S+ USDC.* is \S+% of |Is it any of these|The latest before that|(?:Safe to spend|Nothing is free).*spoke of/
const LEADS_WITH_RESULT = /^(?:That is|The (?:difference|average) is|Yes:|Safe to spend:) /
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
        words: `${name ?? own ?? ''} ${lead === 'down ' ? 'short' : tag}`,
        isResult: RESULT.test(tag || lead),
        isItem: sentence.startsWith('•'),
        isRival: lead === 'against ',
      }
    })
}

/** `ends` is set where "that" can reach neither this turn's figures nor any before them. */
type Turn = { result?: Figure | undefined; pair: Figure[]; all: Figure[]; ends: boolean }

function typedIn(line: Line.Line): Figure[] {
  return (orNothing(() => partsOf(line)) ?? []).flatMap(({ figure, lead, words }, at, parts) =>
    // In "rent is 900", the name stands in the part before.
    figure ? { ...figure, words: `${/^(?:is|was|are)$/.test(lead) ? parts[at - 1]?.words : ''} ${words}` } : [],
  )
}

/** What a reply comes to. One with several figures has no result, unless its wording picks one out. */
function resultOf(reply: string, shown: Shown[]): Figure | undefined {
  const [head, ...others] = shown.filter(({ isItem }) => !isItem)
  if (NO_RESULT.test(reply)) return undefined
  if (/The (?:largest|latest|smallest|first):/.test(reply)) return shown.find(({ isItem }) => isItem)
  if (LEADS_WITH_RESULT.test(reply)) return head
  return (
    shown.find(({ isResult }) => isResult) ??
    (head?.name || others.every(({ amount }) => amount === head?.amount) ? head : undefined)
  )
}

function turnOf({ message, reply, missed }: Exchange, scene: Scene): Turn {
  const line = Line.of(message, scene)
  const typed = typedIn(line)
  if (missed) return { pair: [], all: typed, ends: true }
  const sentences = reply.split(/\n|(?<=\.) (?=[A-Z])/).filter((sentence) => !BESIDE.test(sentence))
  const shown = sentences.flatMap(shownInSentence)
  const result = resultOf(reply, shown)
  const rival = shown.findIndex(({ isRival }) => isRival)
  const listed = shown.filter(({ isItem }) => isItem)
  const isListed = listed.length === 2 && /^(?:what|which|show|list|split)\b/i.test(message)
  const pair = rival > 0 ? shown.slice(rival - 1, rival + 1) : isListed ? listed : []
  // A "yes" or a "thanks" leaves the last result in hand, and other talk does not.
  return { result, pair, all: [...shown, ...typed], ends: !result && (shown.length > 0 || line.tokens.length > 3) }
}

export type Earlier = {
  /** What each turn came to, the latest first, as far back as a message that was not understood. */
  results: Figure[]
  /** The two figures that were just compared, or else the last two results. */
  pair: Figure[]
  /** Set where a third result is of the same kind, so that "them" may mean more than the pair. */
  hasThird: boolean
  /** The message that was not understood, if one ends the results. */
  missed?: string | undefined
  /** Set where the last reply gave a percentage, and the figures with it taken off and added on. */
  isPercentage: boolean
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
  const end = turns.findIndex(({ ends }) => ends)
  const known = end < 0 ? turns : turns.slice(0, end)
  const results = known
    .flatMap(({ result }) => result ?? [])
    .filter((one, at, all) => one.amount !== all[at - 1]?.amount || one.name !== all[at - 1]?.name)
  const [last, ended] = [scene.exchanges?.[0], scene.exchanges?.[end]]
  const find: Earlier['find'] = (test) => turns.flatMap(({ all }) => all).find(test)
  return {
    results,
    pair: turns[0]?.pair[1] ? turns[0].pair : areAlike(results) ? results.slice(0, 2).reverse() : [],
    hasThird: !turns[0]?.pair[1] && results.length > 2 && areAlike(results.slice(1)),
    missed: ended?.missed && ended.message,
    isPercentage: Boolean(last?.reply.includes('Taken off, it leaves')),
    called: (words) => find((one) => stems(words).every((word) => stems(one.words ?? '').includes(word))),
    find,
  }
}
