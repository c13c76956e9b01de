import { z } from 'zod'
import { When } from '../../../../../shared/api/when.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import type { Range } from '../../../intent/grammar/tokens.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { adjustable } from '../sums.ts'
import { WHEN_AHEAD, when } from '../when.ts'

// Reads a bill's name and its dates.

export const NOUN = '(bill|subscription|membership|plan)'

/** The first words that fit, since a long sentence has several that could be a name. */
export const name: Slot.Slot<string> = {
  ...Slot.text([
    '(@: [{thing}] ({bill}|rent|tuition|insurance|mortgage|loan|tax|taxes) [{thing}])',
    `{@:thing} [free] (${NOUN}|sub|trial|renewal)`,
    `(${NOUN}|trial|signed up|subscribed|joined) [for|to|of|with|called|:|,] [a|an|my|the] {@:thing}`,
    '{@:thing} (is|are|costs|charges|bills|renews|takes|went|comes|came)',
    '(pointed: (add|track|put) (it|that|this) [down] as)',
    '(add|track) [a|an|my|the] {@:thing}',
    '(for|about|on|pay|my|the) [a|an|my|the] {@:thing}',
    '{@:thing}',
  ]),
  scattered: true,
  read(said, slot) {
    const { what, about } = said.scene.last?.frames.at(-1)?.slots ?? {}
    if (said.has('pointed')) return [what, about].find((one) => typeof one === 'string')
    const { change, amended } = said.scene
    const before = (range: Range | undefined): string => Line.words(said.line, { start: 0, end: range?.start ?? 0 })
    const lastBill = change?.intent === 'addBill' && !change.frames[1] ? change.frames[0]?.slots.name : undefined
    // With no name before it, "went up to 40" is about the last bill, and the words after that are the reason.
    const isRepriced =
      /^(?:(?:it|its|that|the price|price|has|is|just|oh|ugh|,) )*(?:went|gone|goes|going) (?:up|down) to$/
    if (
      lastBill &&
      isRepriced.test(before(said.range('amount'))) &&
      !/\bfor(?: my| the)?$/.test(before(said.range(slot)))
    )
      return String(lastBill)
    // "It's to the university" says whom the bill is paid to, and not what it is.
    if (amended?.name && /\b(?:its|is|goes|paid) to(?: the| my)?$/.test(before(said.each(slot)[0]?.range(slot))))
      return change?.stage === 'waiting' ? `${amended.name} (${said.thing(slot)})` : undefined
    // The "push" of "push it to the 15th" is a verb.
    const first = said.each(slot).find((one) => said.line.tokens[one.range(slot)?.end ?? -1]?.word !== 'it')
    return first?.thing(slot)?.replace(/ yesterday$/i, '')
  },
}

/** The name of a bill that is dropped, without the verb before it. */
export const dropped: Slot.Slot<string> = {
  ...name,
  find: ['(remove|drop|delete|ditch|kill|cancel|forget [about]|rid of) [my|the] {@:thing}', ...name.find],
}

/** How many payments a bill comes in: "3 instalments of 140". */
export const instalments = Slot.count(['{@:count} [equal] [weekly|monthly] (instalments|installments|payments) of'])

/** A bill's amount, which may be given by the one that it has: "it went up by 3". */
export const { amount, sum } = adjustable(
  Slot.amount({ find: ['(to|now) {@:figure}', '{@:money}', '{label} , {@:price}', '{@:figure}', '{@:number}'] }),
  (said) => {
    if (said.has('sequel')) return said.scene.change?.frames.at(-1)?.slots.amount
    const [only, another] = fitting(said.scene, ['bill'], withoutNoun(name.read(said, 'name') ?? ''))
    return another ? undefined : only?.value.amount
  },
)

const Rhythm = z.enum(['week', 'month', 'year'])
const ONCE =
  /\b(?:once|one[- ](?:off|time)|an? \$? ?\d\S*|tuition|(?<!council )tax|taxes|fees?|fine|deposit|ticket|exam|appointment|dentist|doctor|vet|repairs?)\b/
export const ARRIVES =
  /\b(?:loan|salary|stipend|allowance|wages|paycheck|grant|bursary)\b(?! (?:re)?payment).*\b(?:comes?(?! out| off| due)|arrives|lands)\b/i
export const CAME = /\bbill (?:is|was|came|arrived)\b/i
const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/

const FOR_ALL = `(both|all) [of (them|those)] [are] [due|renew|billed|charged|(come|go) out|hit] ${WHEN_AHEAD}`

const ITS_DAY = '(when: [the] {day:ordinal})'

/** A bill with the day that a later clause gives it, or all of its list: "Figma 15 and Notion 10, both on the 20th". */
export function withCommonDay(said: Said): Said {
  const { line, captures, scene } = said
  if (['day', 'date', 'weekday'].some((part) => said.has(part))) return said
  // A bill starts when its trial ends.
  if (said.has('until') && /\btrial\b/i.test(line.text))
    return new Said(
      line,
      captures.map((one) => (one.name === 'until' ? { ...one, name: 'date' } : one)),
      scene,
    )
  const all = [{ start: 0, end: line.tokens.length }]
  const [day, ...others] = line.tokens.filter(({ type, word }) => type === 'number' && !word.includes('/')).reverse()
  const isOnly = said.has('amount') && others.length === 1 && /^\d\d?(?:st|nd|rd|th)$/.test(day?.word ?? '')
  const [common] = scan(compile(isOnly ? ITS_DAY : FOR_ALL, terms), line, all).reverse()
  said.unsure ||= Boolean(common && isOnly)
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
    const spoken = unit || /\b(we|mo|ye|an)(?:(?:ek|nth|ar|nual)ly|nual)\b/.exec(words)?.[1]
    if (spoken) return spoken.startsWith('w') ? 'week' : spoken === 'mo' ? 'month' : 'year'
    const { amended = {} } = said.scene
    if (!said.has('name') && (amended.likely ?? amended.when)) return undefined
    if (/\brenew/.test(words)) return MONTH.test(said.word('date')) ? 'year' : 'month'
    const follows = said.has('name') && lastRhythm(said.scene) === 'month'
    const isUsual = said.has('day') || follows || /\b(?:subs|subscriptions?|bills)\b/.test(words)
    return isUsual && !said.has('date') && !ONCE.test(words) ? 'month' : undefined
  },
})

/** Beside the day on which a bill is due, another date is what it is for: "the bill for December is due on Jan 18". */
export function withDueDate(said: Said): Said {
  const { line, captures, scene } = said
  const dated = captures.filter(
    ({ name, start }) =>
      name === 'when' && captures.some((one) => one.name === 'date' && one.start >= start && one.start <= start + 1),
  )
  const undue = dated.filter(({ start }) => line.tokens[start - 1]?.word !== 'due')
  // So is a month by itself after "all" or "for", which looking ahead would be next year's.
  const isPeriod = ({ start, end }: Range): boolean =>
    end === start + 1 &&
    MONTH.test(line.tokens[start]?.word ?? '') &&
    /^(?:all|for|during|over|my)$/.test(line.tokens[start - 1]?.word ?? '') &&
    CAME.test(line.text)
  const others = undue.length === dated.length - 1 ? undue : undue.filter(isPeriod)
  if (!others[0]) return said
  const own = captures.filter(({ start }) => !others.some((one) => start >= one.start && start < one.end))
  return new Said(line, own, scene)
}

/** A schedule's dates, asked for in words that promise no payment. */
export const due = Slot.custom<When>({
  ...when,
  schema: When,
  shared: undefined,
  find: when.find.map((source) =>
    source !== WHEN_AHEAD
      ? source
      : `${source}|(when: (/|a|per) (every: wk|mo|yr|week|month|year)|for the (every: quarter))|due [on] (when: (date: wed|sat|sun))`,
  ),
  read(item, slot) {
    const said = withDueDate(withCommonDay(item))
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
