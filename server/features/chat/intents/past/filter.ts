import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Dates from '../../../intent/grammar/dates.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { readSpan } from '../../../intent/grammar/spans.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { OTHER } from '../../../ledger/categories.ts'
import { present } from '../../../query/present.ts'
import { Span } from '../../../query/query.ts'
import { carried, isSameSubject, isSameTime, spansBefore, THE_ONE_BEFORE, THOSE_SPANS } from './carried.ts'

// The slots that narrow a question about the past.

export function spanOf(said: Said, name: string): Span | undefined {
  const range = said.range(name)
  return range && readSpan(said.line, range)
}

/** A contact or an address. Any other name is left to the `about` slot, since typed notes may hold it. */
export const payee = Slot.custom({
  schema: Party,
  read(said) {
    // With nobody spoken of, the "they" of "what are they paying me?" is no one in particular.
    if (said.has('whoever') && !said.scene.lastParty) return undefined
    return said.stranger() ? undefined : said.partyIfAny()
  },
  find: [
    "[to|for|from|on] {payee:known} 's {about:topic}",
    '[to|for|from|on] {payee:mention} [(and|or|plus) [to|from] {otherPayee:known}]',
    '(to|from|pay|paid|send|sent) {payee:pronoun}|{payee:person}|(have|had|did|do) (payee: they)|(whoever: (payee: they))',
  ],
})

/** The "it" of "what has it spent?" can only be an agent: the one last spoken of, or the only one. */
function spenderOf({ subjects, memories }: Scene): string {
  const [only, another] = memories.filter(({ kind }) => kind === 'agent')
  const name = subjects?.agent ?? (another ? undefined : only?.value.name)
  if (!name) throw new Question('Which agent do you mean? Give its name.')
  return String(name)
}

const MAX_HOURS = 24_000

const IN = '(income|earnings|earned|earn|make|made|(came|coming|money) in|revenue)'
const OUT = '(expenses|spending|spent|spend|outgoings|costs|(went|going) out|[money] out)'
const AND = '(and|vs|versus|against|or|than|minus|compared (to|with)|,) [.] [my|what|how much] [i|did i]'

/** Set when income and spending are both asked for. */
export const bothWays = Slot.flag(`${IN} ${AND} ${OUT}|${OUT} ${AND} ${IN}`)

/** The whole days that hold the last so many hours. The ledger keeps no times. */
function daysOf(said: Said): Span {
  const words = said.word('hours')
  const hours = /min/.test(words)
    ? 1
    : Number(/(\d+)h$/.exec(words)?.[1] ?? (said.has('count') ? said.count() : /hour$/.test(words) ? 1 : 3))
  const since = Dates.local(said.scene).subtract({ hours: Math.min(hours, MAX_HOURS) })
  return { first: since.toPlainDate().toString(), last: said.today.toString() }
}

const TOPICS = '[a|an|my|the] {about:topic} [(and|or|,) [on] {about:topic}] [(and|or) {about:topic}]'

export const filterSlots = {
  except: Slot.custom({
    schema: f.line(80),
    read(said) {
      if (said.has('exceptPayee')) return nameOf(said.payee('exceptPayee').party)
      if (said.has('exceptAgent'))
        throw new Question('I can’t leave agents out. Ask “which agent spent the most?” to see their part.')
      return said.text('except') || undefined
    },
    find: [
      `(except|excluding|exclude|ignoring|ignore|leave out|leaving out|take out|without|besides|minus|(everyone|everything|all) but|(apart|aside) from|other than|not (counting|including|on|for)) [for|on|to] [my|the]
        ({except:topic}|{exceptPayee:known}|(exceptAgent: {agent}|agent|agents|bots))`,
    ],
  }),
  over: Slot.amount({
    zero: true,
    find: ['[anything|any|those|ones] (over|above|(more|bigger|larger|greater) than|>) {@:figure}'],
  }),
  under: Slot.amount({ find: ['[anything|any|those|ones] (under|below|(less|smaller) than|<) {@:figure}'] }),
  /** The span to compare with. `previous` is the one before the span that was asked for. */
  against: Slot.custom<Span | 'previous'>({
    schema: z.union([Span, z.literal('previous')]),
    read: (said) => spanOf(said, 'against') ?? (said.has('previous') ? 'previous' : undefined),
    find: [
      `[more|less|higher|lower] (than|vs|versus|against|compared (to|with)|(that|it|this|those) (compare|compares|stack up) (to|with|against)) [.] [i did|it was]
        ((previous: ${THE_ONE_BEFORE})|{against:span}|(previous: last|before|usual|normal))`,
      '(previous: (compare|comparison|up or down|more or less|higher or lower) [(to|with|on|from|than) the (day|week|month|year) before])',
    ],
  }),
  /** One span, or two to compare. It is empty for all time. */
  spans: carried(
    isSameTime,
    Slot.custom({
      schema: z.array(Span),
      read: (said) => {
        if (said.has('hours')) return [daysOf(said)]
        if (said.has('thoseSpans')) return spansBefore(said.scene)
        const [span, second] = [spanOf(said, 'span'), spanOf(said, 'second')]
        const spans = [span, span && said.has('andLast') ? previous(span) : second].filter((one) => one !== undefined)
        return spans[0] || said.has('ever') ? spans : undefined
      },
      find: [
        '(hours: [in|over|within] [the] (last|past) ([{count}|few|couple [of]] (hour|hours|hrs|minutes|mins)|24h|48h))',
        THOSE_SPANS,
        '{span} [(to|with|and|or) ({second:span}|(andLast: last) {end})]',
        '(ever: ever|before {end}|overall|altogether|[of|for] all time|all [my] (spend|spending))',
      ],
    }),
  ),
  agent: Slot.custom({
    schema: f.line(60),
    read(said) {
      if (said.has('spender')) return spenderOf(said.scene)
      if (!said.has('agent')) return said.has('agents') ? '*' : undefined
      const [only, another] = fitting(said.scene, ['agent'], said.text('agent'))
      return only && !another ? String(only.value.name) : said.text('agent')
    },
    find: [
      '[by] [my|the] [agent] {agent} [agent|bot]',
      '(agents: (by_agent: which (agent|agents|bot|bots)|(by|per|each) agent)|[by] (my|the|all|any|an) (agent|agents|bot|bots)|agents)',
      '(spender: it [ever] (spend|spent)|(has|did) it [ever] (buy|bought))',
    ],
  }),
  otherPayee: Slot.payee(['[more|less] (than|vs|versus|compared (to|with)) [i paid|to] {@:known}']),
  payee: carried((said) => isSameSubject(said) || said.has('otherPayee'), payee),
  about: carried(
    isSameSubject,
    Slot.custom({
      schema: z.array(f.line(80)),
      read: (said) => {
        const stranger = said.stranger() ? [said.text('payee')] : []
        const topics = [...stranger, ...said.each('about').map((one) => one.text('about'))]
        if (said.has('uncategorised')) return [OTHER]
        const named = topics.filter((topic) => !/^(?:usual|typical|normal)ly$/i.test(topic))
        return named[0] ? named : undefined
      },
      find: [
        '(uncategorised: uncategorised|uncategorized|(with no|without [a]) category|(in|under) other {end})',
        '[on] {about:topic} [spend|spending|expenses|costs|stuff] (vs|versus) [.] [on] {about:topic}',
        `(on|for|at|from|in|toward|towards|[what|how] about|(go|goes|went|gone|pay|paid|send|sent|payment|payments) [to]|{start} and) ${TOPICS}`,
        `of (it|that|this|those|[my|the] (spending|expenses|income|money)) (was|is|were|are) ${TOPICS}`,
        '{about:topic} (spend|spending|expense|expenses|cost|costs|payment|payments|purchases|income|earnings|money|total)',
        `(did|has|much|many|spend|spent|buy|bought) ${TOPICS}`,
        'to (my|the) {about:topic}',
        '{about:topic} (go|gone|went|come|came|been|get|arrive|arrived|paid)',
        '{about:purpose}|(about: business|personal)',
      ],
    }),
  ),
  source: Slot.custom({
    schema: z.literal('vault'),
    read: (said) => (said.has('source') ? 'vault' : undefined),
    find: ['(source: (my|the) vault)'],
  }),
}

type Subject = Slot.Values<typeof filterSlots>

/** The span of the same kind that comes before one: the day, week, month or year before. */
function previous({ first, last }: Span): Span {
  const days = Calendar.daysBetween(first, last) + 1
  const end = Calendar.addDays(first, -1)
  if (first.endsWith('-01-01') && days > 31) return { first: Calendar.addMonths(first, -12), last: end }
  if (first.endsWith('-01') && days > 1 && last.startsWith(first.slice(0, 7))) return Calendar.monthUpTo(end)
  if (Calendar.weekday(first) === 1 && days > 1 && days <= 7) return Calendar.weekUpTo(end)
  return { first: Calendar.addDays(first, -days), last: end }
}

/** The present day, week, month or year, whichever is most like a span. */
function presentLike({ first, last }: Span, today: string): Span {
  const days = Calendar.daysBetween(first, last) + 1
  return present(today, days === 1 ? 'day' : days <= 7 ? 'week' : days <= 31 ? 'month' : 'year')
}

/** The span that was asked for and, in a comparison, the other one. What was left out of a comparison is the present. */
export function spansOf({ spans = [], against }: Subject, scene: Scene): { span?: Span | undefined; other?: Span } {
  const [span, second] = spans
  const today = scene.today.toString()
  if (second) return { span, other: second }
  if (!against) return { span }
  if (against !== 'previous') return { span: span ?? presentLike(against, today), other: against }
  return { span: span ?? present(today, 'month'), other: previous(span ?? present(today, 'month')) }
}

/** After "and Raj?", the question is no longer about food. After "and in March?", it no longer compares. */
export function follow<Slots extends Partial<Subject>>(before: Slots, said: Slots): Slots {
  const subjects = ['payee', 'agent', 'about'] as const
  const changesSubject = subjects.some((name) => said[name] && !before[name])
  const dropped = [
    ...(changesSubject ? subjects : []),
    ...(said.spans ? ['against'] : []),
    ...('shape' in said ? ['measure'] : []),
    ...('measure' in said ? ['shape'] : []),
    ...(said.over || said.under || 'amount' in said ? ['over', 'under', 'amount'] : []),
    ...(changesSubject || said.payee ? ['otherPayee'] : []),
    ...(said.except && before.payee ? ['payee', 'otherPayee'] : []),
  ]
  const kept = Object.entries(before).filter(([name]) => !dropped.includes(name))
  const spans = said.against && before.spans && { spans: before.spans.slice(0, 1) }
  const [prior] = (['spans', 'payee', 'about'] as const).filter(
    (name) => said[name] && before[name] && !isDeepStrictEqual(said[name], before[name]),
  )
  // In a follow-up, "that" is the question before. `prior` is what it replaced, for "which was more?".
  return {
    ...Object.fromEntries(kept),
    ...spans,
    ...said,
    refers: undefined,
    prior: prior && { [prior]: before[prior] },
  }
}
