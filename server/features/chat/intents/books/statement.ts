import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Slot from '../../../intent/slot.ts'
import { Span } from '../../../query/query.ts'
import { statement as make } from '../../../statement/statement.ts'
import { define } from '../../definition.ts'
import { todayOf } from '../past/answer.ts'
import { spanOf } from '../past/filter.ts'

const FORMAT = '(format: csv|spreadsheet|excel|koinly|pdf)'
const FOR_WHOM = '[(for|to) [my|the] (accountant|bookkeeper|taxes|tax return|records|books)]'
const STATEMENT = '[a|an|my|the] [account|vault|monthly] statement'

const NEXT_STEP = {
  csv: 'To save the file, open Money and press CSV.',
  koinly: 'To save the file, open Money and press Koinly.',
  pdf: 'For a PDF, open Money, press Print and choose to save it.',
}

export const statement = define({
  kind: 'summary',
  name: 'statement',
  help: { group: 'Questions', label: 'Get a statement', say: 'I need a statement for last month' },
  examples: examples.statement,
  method:
    'A statement has every movement of USDC in and out of your vault, checked against the chain. What you typed in is listed apart, and is not in its balances.',
  slots: {
    span: Slot.custom({ schema: Span, read: spanOf, find: ['{span}'] }),
    format: Slot.choice({ csv: 'csv|spreadsheet|excel', koinly: 'koinly', pdf: 'pdf' }),
  },
  sequels: [
    {
      after: ['history', 'income', 'summary', 'statement'],
      pattern: `(export|download|save|send me|give me|put|can i (get|have)) (that|it|this|those) ((as|to|in|into) [a] ${FORMAT}) ${FOR_WHOM}|(export|download) (that|it|those)`,
      carry: ({ span, spans }) => ({ span: span ?? (spans as Span[] | undefined)?.[0] }),
    },
  ],
  patterns: [
    `[i (need|want)|(give|get|make|show) [me]|print|download|export] (${STATEMENT} ${FOR_WHOM} [{span}]|[my|the|a] {span} ['s] statement) [(as|in) [a] ${FORMAT}] ${FOR_WHOM}`,
    `(export|download) [[my] transactions] {span} (as|to|in|for) [a] ${FORMAT} ${FOR_WHOM}`,
  ],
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
