import { z } from 'zod'
import { When } from '../../../../../shared/api/when.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import type { Scene } from '../../../intent/context.ts'
import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import * as Slot from '../../../intent/slot.ts'
import { WHEN_AHEAD, when } from '../when.ts'

// Reads a bill's name and its dates.

export const NOUN = '(bill|subscription|membership|plan)'

/** The first words that fit, since a long sentence has several that could be a name. */
export const name: Slot.Slot<string> = {
  ...Slot.text([
    '(@: [{thing}] ({bill}|rent|tuition|insurance|mortgage|loan|tax|taxes) [{thing}])',
    `{@:thing} [free] (${NOUN}|sub|trial|renewal)`,
    `(${NOUN}|trial|signed up|subscribed|joined) [for|to|of|with|called|:|,] [a|an|my|the] {@:thing}`,
    '{@:thing} (is|are|costs|charges|bills|renews|takes|went|comes)',
    '(for|about|on|pay|my|the) [a|an|my|the] {@:thing}',
    '{@:thing}',
  ]),
  scattered: true,
  read: (said, slot) => said.each(slot)[0]?.thing(slot),
}

const Rhythm = z.enum(['week', 'month', 'year'])
const ONCE = /\b(?:once|one[- ](?:off|time)|an? \$? ?\d\S*|tuition|tax|taxes|fees?|fine|deposit|ticket|exam)\b/
export const ARRIVES =
  /\b(?:loan|salary|stipend|allowance|wages|paycheck|grant|bursary)\b(?! (?:re)?payment).*\b(?:comes?(?! out| off| due)|arrives|lands)\b/i
export const CAME = /\bbill (?:is|was|came|arrived)\b/i
const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/

const FOR_ALL = `(both|all) [of (them|those)] [are] [due|renew|billed|charged|(come|go) out|hit] ${WHEN_AHEAD}`

/** An item of a list, with the day that was said once for all of it: "Figma 15 and Notion 10, both on the 20th". */
export function withCommonDay(said: Said): Said {
  const { line, captures, scene } = said
  if (['day', 'date', 'weekday'].some((part) => said.has(part))) return said
  const [common] = scan(compile(FOR_ALL, terms), line, [{ start: 0, end: line.tokens.length }])
  const added = common?.captures.filter(({ name }) => name === 'when' || !said.has(name)) ?? []
  return common ? new Said(line, [...captures, ...added], scene) : said
}

function lastRhythm({ last }: Scene): unknown {
  const slots = last?.intent === 'addBill' ? last.frames.at(-1)?.slots : undefined
  return (slots?.when as When | undefined)?.every ?? slots?.likely
}

/** How often a bill probably repeats, where its own dates do not say: a list may say it once, and rent "on the 1st" is monthly. */
export const likely = Slot.custom({
  schema: Rhythm,
  read(item) {
    const said = withCommonDay(item)
    const words = said.line.tokens.map(({ word }) => word).join(' ')
    const [, unit = ''] = /(?:\b(?:a|per|each|every)|\/) (we|wk|mo|ye|yr)(?:ek|nth|ar)?\b/.exec(words) ?? []
    const spoken = unit || /\b(we|mo|ye|an)(?:ek|nth|ar|nual)ly\b/.exec(words)?.[1]
    if (spoken) return spoken.startsWith('w') ? 'week' : spoken === 'mo' ? 'month' : 'year'
    const { amended = {} } = said.scene
    if (!said.has('name') && (amended.likely ?? amended.when)) return undefined
    if (/\brenew/.test(words)) return MONTH.test(said.word('date')) ? 'year' : 'month'
    const follows = said.has('name') && lastRhythm(said.scene) === 'month'
    const isUsual = said.has('day') || follows || /\b(?:subs|subscriptions?|bills)\b/.test(words)
    return isUsual && !said.has('date') && !ONCE.test(words) ? 'month' : undefined
  },
})

/** A schedule's dates, asked for in words that promise no payment. */
export const due = Slot.custom<When>({
  ...when,
  schema: When,
  shared: undefined,
  find: when.find.map((source) =>
    source !== WHEN_AHEAD ? source : `${source}|(when: (/|a|per) (every: wk|mo|yr|week|month|year))`,
  ),
  read(item, slot) {
    const said = withCommonDay(item)
    try {
      // "And Adobe is 55 a month" takes no date from the bill before it.
      const { line, captures, scene } = said
      const isOther = said.has('name') && said.has('amount') && !isSame(name.read(said, 'name'), scene.amended?.name)
      const dates = when.read(isOther ? new Said(line, captures, { ...scene, amended: {} }) : said, slot)
      // The "now" of "it is 25 now" is no due date.
      if (dates === 'now' && !said.has('when')) return undefined
      return dates === 'now' ? { date: said.today.toString() } : dates
    } catch (error) {
      if (!(error instanceof Question)) throw error
      throw new Question(
        error.message
          .replace('should I pay it', 'is it due')
          .replace(/([Aa]) schedule|schedules/g, (_, a) => (a ? `${a} bill` : 'bills')),
      )
    }
  },
})

export function withoutNoun(words: string): string {
  return words.replace(/\s+(?:bill|subscription|membership|plans?)$/i, '')
}

export function isSame(one: unknown, other: unknown): boolean {
  return Name.key(withoutNoun(String(one))) === Name.key(withoutNoun(String(other)))
}
