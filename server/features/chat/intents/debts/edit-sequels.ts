import type { Sequel } from '../../../intent/intent.ts'
import { stems } from '../../../intent/remembered.ts'
import { ABOUT_DEBTS, ofThatDebt, peopleIn, personIn } from './context.ts'
import { BY, BY_MONTH } from './dates.ts'
import type { Edit } from './redraft.ts'
import { type Sum, totalOf } from './sums.ts'

const SPAN = '(span: day|days|week|weeks)'
export const DELAY = `([an] extra|another|(extend|push) (it|that) [back] [by]) [a|{delay:count}] ${SPAN}|{delay:count} (more|extra) ${SPAN}`
const CORRECTING = '(actually|no|sorry|wait|oops|i (mean|meant)) [,]'

function thatDebt(slots: Record<string, unknown>): Edit | undefined {
  return slots.who && slots.amount ? { who: String(slots.who), was: totalOf(slots as Sum) } : undefined
}

/** Corrections that leave out which debt they are about. */
export const sequels: Sequel[] = [
  ofThatDebt(`((they|{person}) [have|has] (asked for|want|wants|need|needs)|give {pronoun}) (${DELAY})`),
  ofThatDebt(
    '(i|they|{person}) [(said|says|promised|agreed|told {pronoun}) [i|they|{person}]] (will|would|id|hed|shed|can|[wants|want] to|is|are|am) (pay|paying) [me|it|{pronoun}] [back|off] (instalments: {each:amount} (a|per|every|each) (pace: week|month)|in [{count}] (instalments|installments))',
    ['owedToMe', 'iOwe', 'sendInvoice', 'lend'],
  ),
  {
    after: ['owedToMe', 'iOwe', 'sendInvoice'],
    pattern:
      '[actually|no|sorry|oops] [,] (it|that) was [actually] {amount}|(actually|no|sorry|oops) [,] {amount} , [i] (forgot|with|including) {phrase}',
    carry: thatDebt,
  },
  {
    after: ['owedToMe', 'iOwe', 'sendInvoice'],
    pattern: `((the|their|his|her) (client|name|company) is|they are called) [actually] {name:proper}
        |wrong (client|company|person|name) [,|.|-] [it (was|is|should be) [for]|should be|i meant] ({name:known}|{name:proper}|{name:noun})
        |((they|{person}) (get|gets)|give {pronoun}) [a] ({part:percent}|{step:amount}) (less: off|discount) [{phrase}]`,
    carry: thatDebt,
  },
  {
    after: ['owedToMe', 'iOwe', 'sendInvoice'],
    pattern:
      '[the|my] [hourly|day] (rate: rate) (is|was|should be|went up to) [actually|now] {amount} [(an|a|per|/) (hour|hr|day)] [now]',
    carry: (slots) => (slots.units ? { who: slots.who } : undefined),
  },
  {
    after: ABOUT_DEBTS,
    pattern: "{who:known} ['s] [one|debt|invoice] (was|is|should be) actually {amount}",
    carry: ({ others }) => (others ? undefined : {}),
  },
  {
    after: ['iOwe'],
    pattern: `${CORRECTING} (reverse: ({person}|they) (owes|owe) me) [it|that] [, not {phrase}]`,
    carry: thatDebt,
  },
  {
    after: ['owedToMe'],
    pattern: `${CORRECTING} (reverse: i owe {pronoun}) [it|that] [, not {phrase}]`,
    carry: thatDebt,
  },
  {
    after: ['owedToMe', 'iOwe', 'sendInvoice'],
    pattern: '[the|my|their] [payment] terms (are|is|:) [net] {net:count} [days]',
    carry: thatDebt,
  },
  {
    after: ['sendInvoice'],
    pattern:
      '(plus|add [on]|oh and) [another] ({part:percent}|{step:amount}) ((for|of|in) [the|a|my] {topic} [(i|we) {phrase}]|{topic})|[i] (need|needs) {part:percent} {word} on top',
    carry: thatDebt,
  },
  {
    after: ['owedToMe', 'iOwe', 'sendInvoice'],
    pattern: '[whoops] [,] (its|it is|[it] should be) [actually] {name:proper}',
    // "It's Friday" is no name, so the new one must share a word with the old.
    carry: (slots, { name }) =>
      stems(String(name)).some((word) => stems(String(slots.who)).includes(word)) ? thatDebt(slots) : undefined,
  },
  { after: ['editDebt'], pattern: '(it|that) was [actually] {amount}', carry: (slots) => slots },
  {
    after: ['splitBill'],
    pattern: '(it|that|the bill|the total) (was|came to) [actually] {amount}',
    carry: () => ({ split: true }),
  },
  {
    after: ABOUT_DEBTS,
    pattern: `(i|they|everyone|{person}|{who:known}) [(said|says|say|told me|promised) [that] [i|they|{person}]] (will|would|hed|shed|theyll|(is|are|am) [going to]|[need|needs|have|has] to|should)
        (pay|paying|send|sending|get|do|give|transfer|settle) [me|it|him|her|them|up] [the rest|(my|his|her|their) (half|share|part)] [back] (${BY}|${BY_MONTH}|(this|(next: next)) (ending: week|month)|[on] {due:future}|on the {day:ordinal})`,
    carry: (slots, { who = personIn(slots) }) => (who ? { who } : slots.others ? { split: true } : undefined),
  },
  {
    after: ['owedToMe', 'iOwe'],
    pattern: '[{phrase}] [,] (reverse: (other|wrong) way [round|around]|backwards) [[,] {words}]',
    carry: thatDebt,
  },
  {
    after: ['owedToMe', 'iOwe', 'sendInvoice', 'splitBill'],
    pattern: '(remove: undo|delete|remove) [it|that]',
    carry: (slots) => (Array.isArray(slots.others) ? { who: peopleIn(slots)[0], split: true } : thatDebt(slots)),
  },
  ofThatDebt(`({phrase} (pay|paying) (it|that|me|{pronoun}) back|{phrase} promised [it|to pay]|(it|that) is|its) ${BY} [, {phrase}]
      |(they|{person}) (said|says|say|promised) (${BY}|[the] end of [the|this|(next: next)] (ending: week|month)|(this|(next: next)) (ending: week|month)|{due:future}|the {day:ordinal})
      |(move|change|push|extend|set) (the|its) due date [back] to ({due:date}|the {day:ordinal})`),
  ofThatDebt(
    'remind me (to pay|about|of) (it|that|the rest|{pronoun}) [back] [on|by] ({due:date}|the {day:ordinal})|remind me on ({due:date}|the {day:ordinal})',
    ['iOwe'],
  ),
]
