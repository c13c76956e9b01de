import { isDeepStrictEqual } from 'node:util'
import type { StatementLine } from '../../../../../shared/api/statement.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import * as Movements from '../../../../actions/movements.ts'
import { examples } from '../../../intent/examples/index.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { nameOf, type Party } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { EARLIEST, Filter, MAX_LIMIT, Span } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import { statement as make } from '../../../statement/statement.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { tell, todayOf } from '../past/answer.ts'
import { askedBefore, covering, related, spansBefore, THOSE_SPANS } from '../past/carried.ts'
import { pointerIn } from '../past/relating.ts'
import { MAX_LINES } from '../past/shape.ts'
import { spanOf } from '../past/time.ts'

const FORMAT = '(format: csv|spreadsheet|excel|koinly|pdf|json)'
const FOR_WHOM = '[(for|to) [my|the] (accountant|bookkeeper|taxes|tax return|records|books)]'
const STATEMENT = '[a|an|my|the] [account|vault|monthly] statement'

const BOTH = '[them] both [together]|[them|those] (together|combined)|in one [file|statement]'

const THE_FILE = '(it|that|this|these|those|them|the (file|statement|statements|export|csv|pdf))'
const INCOME = '(income|earnings|[money|what] (coming|came) in|money in|incoming [side|money|payments])'
const SPENDING = '(spending|expenses|outgoings|[money|what] (going|went) out|money out)'
const ONE_SIDE = `((just|only) [my|the] ((in: ${INCOME})|(out: ${SPENDING}))|((in: ${INCOME})|(out: ${SPENDING})) only)`

/** Those who ask for proof of income usually want this many whole months. */
const MONTHS_OF_PROOF = 3

const CONTENTS =
  'A statement has every movement of USDC in and out of your vault, checked against the chain, each with its date, amount, name and memo. The CSV also has the address, the category and the transaction. What you typed in is listed apart, and is not in its balances.'

const NEXT_STEP = {
  csv: 'To save the file, open Money and press CSV.',
  json: 'It does not come as JSON. The nearest is CSV: open Money and press CSV.',
  koinly: 'To save the file, open Money and press Koinly.',
  pdf: 'For a PDF, open Money, press Print and choose to save it.',
}

/** Without one of these, a contact is whom the statement is for, and not what it is about. */
const OF_ONE_PAYEE = /\b(?:just|only|paid|pays?|payments?|sent|account)\b/i

function payeeOf(said: Said): Party | undefined {
  return OF_ONE_PAYEE.test(said.line.text) ? said.partyIfAny() : undefined
}

/** The days that were named, from the first to the last, or else those of the answer before. */
function daysOf(said: Said): Span | undefined {
  if (said.has('thoseSpans')) return covering(spansBefore(said.scene))
  const { text } = said.line
  const today = said.today.toString()
  const named = [spanOf(said, 'span'), spanOf(said, 'second')].filter((span) => span !== undefined)
  const { spans = [] } = askedBefore(said.scene) as { spans?: Span[] }
  const intent = said.scene.last?.intent
  const widens = intent === 'statement' && /\b(?:include|add|extend|plus)\b/i.test(text)
  if (named[0]) return covering(widens ? [...named, ...spans] : named)
  const points =
    ['format', 'contents', 'in', 'out'].some((name) => said.has(name)) ||
    /\b(?:it|that|this|those|them|same)\b/i.test(text)
  const wasAllTime = !spans[0] && (intent === 'history' || intent === 'income')
  if (said.has('ever') || (points && wasAllTime)) return { first: EARLIEST, last: today }
  if (points && spans[0]) return covering(/\b(?:those|these|them)\b/i.test(text) ? spansBefore(said.scene) : spans)
  const first = Calendar.addMonths(Calendar.monthUpTo(today).first, -MONTHS_OF_PROOF)
  if (payeeOf(said)) return (said.scene.amended && spans[0]) || { first: EARLIEST, last: today }
  return /\b(?:proof|evidence) of\b/i.test(text) && intent !== 'statement' ? { first, last: today } : undefined
}

/** The first day of the earliest month in which anything is on record, up to some day. */
async function firstDay({ at, timeZone }: Turn, last: string): Promise<string> {
  const start = await Movements.start(at)
  const days = [last, ...(start ? [Calendar.dateAt(start.at, timeZone)] : [])]
  for (const direction of Filter.shape.direction.options) {
    const { groups } = await run(at, {
      filter: { direction },
      shape: { type: 'groups', by: 'month', limit: MAX_LIMIT },
    })
    days.push(groups[0]?.label ?? last)
  }
  return Calendar.monthUpTo(days.sort()[0] ?? last).first
}

/** For someone who is paid elsewhere, these are all of the figures, and the vault's are zero. */
function describeTyped(typed: StatementLine[]): string {
  const amounts = typed.map(({ amount }) => Money.from(amount))
  const received = Money.sum(amounts.filter((amount) => amount > 0n))
  const spent = received - Money.sum(amounts)
  return `It also lists ${counted(typed.length, 'line')} that you typed in: ${Money.usdc(received)} received and ${Money.display(spent)} spent.`
}

export const statement = define({
  kind: 'summary',
  name: 'statement',
  help: { group: 'Questions', label: 'Get a statement', say: 'I need a statement for last month' },
  examples: examples.statement,
  method: CONTENTS,
  slots: {
    span: Slot.custom({
      schema: Span,
      read: daysOf,
      find: [
        THOSE_SPANS,
        '{span} [(and|&|,) {second:span}]',
        `(thoseSpans: ${BOTH})`,
        '(ever: all time|everything|all [my] (transactions|payments)|since day one|the lot)',
      ],
    }),
    format: Slot.choice({ csv: 'csv|spreadsheet|excel', koinly: 'koinly', pdf: 'pdf', json: 'json' }),
    /** The one direction that is wanted. A statement cannot be kept to it, so that is listed in the reply. */
    side: Slot.custom({
      schema: Filter.shape.direction,
      read: (said) => Filter.shape.direction.options.find((side) => said.has(side)),
      find: [ONE_SIDE],
    }),
    /** The one payee that is wanted, who is listed in the reply in the same way. */
    payee: {
      ...Slot.knownPayee([
        "{@:known} ['s]",
        '(@: her|his|their) (payments|transactions)|(paid|sent|payments to) {@:person}',
      ]),
      read: payeeOf,
    },
    /** Set for a question about what a statement holds. */
    contents: Slot.flag(
      `(does|do|will|would) ${THE_FILE} (have|show|include|list|contain|say|name)|columns|column|be on it`,
    ),
    // Here a bare "it" is the statement itself.
    related: related((said) => pointerIn(said, true), false),
  },
  sequels: [
    {
      after: ['history', 'income', 'summary', 'statement'],
      pattern: `(export|download|save|send me|give me|put|i (need|want)|(can|could) i (get|have)) (that|it|this|those) ((as|to|in|into) [a|an] ${FORMAT}) [file] [(for|to) {words}]|(export|download) (that|it|those|them) [, {words}]
        |[is there|do you have|(can|could) i (get|have)|as|in] [a|an] ${FORMAT} [version|copy|file] [of ${THE_FILE}] [if (possible|you can)]`,
      carry: () => ({}),
    },
    {
      after: ['statement'],
      pattern: `[put|give me|(can|could) i (get|have)|i (need|want)] (thoseSpans: ${BOTH}) [in one [file|statement]|as one]`,
      carry: ({ format }) => ({ format }),
    },
    {
      after: ['statement'],
      pattern: `[{words} ,] (contents: (does|do|will|would) ${THE_FILE} (have|show|include|list|contain|say|name)) {words}
        |(is there a way to|[how] (can|do) i) (download|print|save) ${THE_FILE} [{words}]
        |[(can|could) (it|you) (show|do|be)] ${ONE_SIDE} [, {words}]`,
      carry: ({ span }) => ({ span }),
    },
    {
      after: ['openScreen'],
      pattern: '[for] {span} [only]',
      carry: ({ place }) => (place === 'activity' || place === 'statement' ? { format: 'csv' } : undefined),
    },
  ],
  patterns: [
    `[i (need|want)|(give|get|make|show) [me]|print|download|export] (${STATEMENT} ${FOR_WHOM} [{span}]|[my|the|a] {span} ['s] statement) [(as|in) [a] ${FORMAT}] ${FOR_WHOM}`,
    `(export|download) [all] [my] [transactions|payments] {span} [transactions|payments] (as|to|in|for) [a] ${FORMAT} ${FOR_WHOM}`,
  ],
  // `prior` is the span that a follow-up replaced, for "both".
  follow: (before, said) => ({
    ...before,
    contents: undefined,
    ...said,
    ...(said.span && before.span && !isDeepStrictEqual(said.span, before.span) && { prior: { spans: [before.span] } }),
  }),
  resolve: ({ span, format, side, payee, contents }) => ({ span, format, side, payee, contents }),
  async answer(turn, { span = Calendar.monthUpTo(todayOf(turn)), format, side, payee, contents }) {
    const days = {
      from: span.first === EARLIEST ? await firstDay(turn, span.last) : span.first,
      to: span.last < todayOf(turn) ? span.last : todayOf(turn),
    }
    const { vault, opening, closing, moneyIn, moneyOut, items, typed, notes } = await make(turn.context, turn.at, days)
    const figures =
      opening === null || closing === null
        ? 'I have no record of your vault for those days.'
        : `Your vault opened at ${Money.usdc(opening)} and closed at ${Money.display(closing)}: ${Money.display(moneyIn)} came in and ${Money.display(moneyOut)} went out, in ${counted(items.length, 'movement')}.`
    const lines = [
      contents && CONTENTS,
      `Statement for ${Dates.format(days.from)} to ${Dates.format(days.to)}.`,
      vault ? figures : 'You have no vault yet.',
      typed.length > 0 && !turn.memoryOff && describeTyped(typed),
      ...notes,
      format && !/\bor\b/i.test(turn.text)
        ? NEXT_STEP[format]
        : 'Open Money to print it, or to save it as CSV or for Koinly.',
    ]
    const prompts = [`open:money/statement/${days.from}/${days.to}`]
    if (!(side ?? payee) || turn.memoryOff) return { reply: lines.filter(Boolean).join(' '), prompts }
    const whole = payee ? 'covers everyone' : 'has both what came in and what went out'
    const reply = `A statement always ${whole}. You can save it as CSV and delete the other rows, or copy this:`
    const filter = { party: payee && nameOf(payee), span: { first: days.from, last: days.to } }
    const parts: Outcome[] = []
    for (const direction of side ? [side] : Filter.shape.direction.options)
      parts.push(await tell(turn, { filter: { ...filter, direction }, shape: { type: 'list', limit: MAX_LINES } }))
    const filled = parts.filter(({ mentioned }) => mentioned?.[0])
    return merge([{ reply, prompts }, ...(filled[0] ? filled : parts)])
  },
})
