import { isDeepStrictEqual } from 'node:util'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import { examples } from '../../../intent/examples/index.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import { Span } from '../../../query/query.ts'
import { statement as make } from '../../../statement/statement.ts'
import { define } from '../../definition.ts'
import { todayOf } from '../past/answer.ts'
import { askedBefore, covering, spansBefore, THOSE_SPANS } from '../past/carried.ts'
import { spanOf } from '../past/filter.ts'

const FORMAT = '(format: csv|spreadsheet|excel|koinly|pdf)'
const FOR_WHOM = '[(for|to) [my|the] (accountant|bookkeeper|taxes|tax return|records|books)]'
const STATEMENT = '[a|an|my|the] [account|vault|monthly] statement'

const BOTH = '[them] both [together]|[them|those] (together|combined)|in one [file|statement]'

const NEXT_STEP = {
  csv: 'To save the file, open Money and press CSV.',
  koinly: 'To save the file, open Money and press Koinly.',
  pdf: 'For a PDF, open Money, press Print and choose to save it.',
}

/** The days that were named, from the first to the last, or else those of the answer that "it" points at. */
function daysOf(said: Said): Span | undefined {
  if (said.has('thoseSpans')) return covering(spansBefore(said.scene))
  const named = [spanOf(said, 'span'), spanOf(said, 'second')].filter((span) => span !== undefined)
  const points = said.has('format') || said.line.tokens.some(({ word }) => /^(?:it|that|this|those|same)$/.test(word))
  const { spans = [] } = askedBefore(said.scene) as { spans?: Span[] }
  return covering(named[0] || !points ? named : spans)
}

export const statement = define({
  kind: 'summary',
  name: 'statement',
  help: { group: 'Questions', label: 'Get a statement', say: 'I need a statement for last month' },
  examples: examples.statement,
  method:
    'A statement has every movement of USDC in and out of your vault, checked against the chain. What you typed in is listed apart, and is not in its balances.',
  slots: {
    span: Slot.custom({
      schema: Span,
      read: daysOf,
      find: [THOSE_SPANS, '{span} [(and|&|,) {second:span}]', `(thoseSpans: ${BOTH})`],
    }),
    format: Slot.choice({ csv: 'csv|spreadsheet|excel', koinly: 'koinly', pdf: 'pdf' }),
  },
  sequels: [
    {
      after: ['history', 'income', 'summary', 'statement'],
      pattern: `(export|download|save|send me|give me|put|i (need|want)|(can|could) i (get|have)) (that|it|this|those) ((as|to|in|into) [a|an] ${FORMAT}) [file] [(for|to) {words}]|(export|download) (that|it|those)`,
      carry: () => ({}),
    },
    {
      after: ['statement'],
      pattern: `[put|give me|(can|could) i (get|have)|i (need|want)] (thoseSpans: ${BOTH}) [in one [file|statement]|as one]`,
      carry: ({ format }) => ({ format }),
    },
  ],
  patterns: [
    `[i (need|want)|(give|get|make|show) [me]|print|download|export] (${STATEMENT} ${FOR_WHOM} [{span}]|[my|the|a] {span} ['s] statement) [(as|in) [a] ${FORMAT}] ${FOR_WHOM}`,
    `(export|download) [[my] transactions] {span} (as|to|in|for) [a] ${FORMAT} ${FOR_WHOM}`,
  ],
  // `prior` is the span that a follow-up replaced, for "both".
  follow: (before, said) => ({
    ...before,
    ...said,
    ...(said.span && before.span && !isDeepStrictEqual(said.span, before.span) && { prior: { spans: [before.span] } }),
  }),
  resolve: ({ span, format }) => ({ span, format }),
  async answer(turn, { span = Calendar.monthUpTo(todayOf(turn)), format }) {
    const days = { from: span.first, to: span.last < todayOf(turn) ? span.last : todayOf(turn) }
    const { vault, opening, closing, moneyIn, moneyOut, items, typed, notes } = await make(turn.context, turn.at, days)
    const figures =
      opening === null || closing === null
        ? 'I have no record of your vault for those days.'
        : `Your vault opened at ${Money.usdc(opening)} and closed at ${Money.display(closing)}: ${Money.display(moneyIn)} came in and ${Money.display(moneyOut)} went out, in ${counted(items.length, 'movement')}.`
    const lines = [
      `Statement for ${Dates.format(days.from)} to ${Dates.format(days.to)}.`,
      vault ? figures : 'You have no vault yet.',
      typed.length > 0 && !turn.memoryOff && `It also lists ${counted(typed.length, 'line')} that you typed in.`,
      ...notes,
      format ? NEXT_STEP[format] : 'Open Money to print it, or to save it as CSV or for Koinly.',
    ]
    return { reply: lines.filter(Boolean).join(' '), prompts: [`open:money/statement/${days.from}/${days.to}`] }
  },
})
