import { z } from 'zod'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import { describeDue } from '../../../../../shared/kinds/bill.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import { datesOf } from '../../../forecast/bills.ts'
import type { Remembered, Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting, theOne } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { change, changing } from '../../changes.ts'
import { type Card, define, type Turn } from '../../definition.ts'
import { describeUnshared, isShared } from '../ledger/doubts.ts'
import { plainly } from '../personal/plain.ts'
import { remarkOn } from '../sums.ts'
import { WHEN } from '../when.ts'
import { completed, fromFirst, isOnlyRepriced, revised } from './bill-dates.ts'
import {
  ARRIVES,
  amount,
  CAME,
  dropped,
  due,
  instalments,
  isSame,
  likely,
  NOUN,
  name,
  sum,
  withCommonDay,
  withDueDate,
  withoutNoun,
} from './bill-slots.ts'
import { type Explained, explaining } from './explaining.ts'

type Bill = Remembered & { value: Value<'bill'> }

/** Changes that are put on a draft if they are in doubt, even where every word was read. */
type Doubted = Explained & { inDoubt?: boolean; caveat?: string | undefined }

async function needsTap(_: Turn, { inDoubt = false }: Doubted): Promise<boolean> {
  return inDoubt
}

/** A draft's card, with its `caveat` said above it. */
async function describe(turn: Turn, args: Doubted, lead = ''): Promise<Card> {
  const { summary } = await changing.describe(turn, args)
  return { summary: lead + summary, ...(args.caveat && { reply: `${args.caveat} Nothing changes until you confirm.` }) }
}

const RHYTHM =
  '(when: (a|per|each|every) (every: week|month|quarter|year)|(every: weekly|monthly|quarterly|yearly|annually))'
const KNOWN = `[my|the] {name:bill} [${NOUN}]`
const NOW_COSTS = `(is now|now costs|(went|(has|'s) gone|is going) (up|down) to) {amount} [${WHEN}]`
const PRICED = '([of|for] {amount}|[for] [the] same [amount|price])'
const NONE = 'I know of no such bill. To add one, say “Spotify 5.99 every month on the 3rd”.'
/** Marking a date that is further off than this takes a tap, since the owner may have paid the last one late. */
const NEAR_DAYS = 7

/** The bill that "it" means. */
function lastBill({ change }: Scene): string | undefined {
  const [only, another] = change && /^(?:addBill|billPaid)$/.test(change.intent) ? change.frames : []
  return another ? undefined : (only?.slots.name as string | undefined)
}

/** The name in a message, unless it is of no bill and the message says "it" of one that was just spoken of. */
function meant(scene: Scene, name = '', it = false): string {
  const isKnown = name && fitting(scene, ['bill'], withoutNoun(name))[0]
  return isKnown || (name && !it) ? name : (lastBill(scene) ?? name)
}

function theBill(scene: Scene, words = ''): Bill {
  const names = fitting(scene, ['bill'], '').map(({ value }) => `“${value.name}”`)
  const none = names[0] ? `I can’t tell which bill that is. I know of ${names.slice(0, 5).join(', ')}.` : NONE
  return theOne(scene, ['bill'], withoutNoun(words), none) as Bill
}

export const addBill = define({
  ...explaining,
  name: 'addBill',
  help: { group: 'Schedules', label: 'Track a bill', say: 'Spotify 5.99 every month on the 3rd' },
  examples: examples.addBill,
  shownBy: 'listSchedules',
  slots: {
    instalments,
    when: due,
    dated: Slot.custom({
      schema: z.literal(true),
      read: (said) => ['day', 'date', 'weekday'].some((part) => withCommonDay(said).has(part)) || undefined,
    }),
    likely,
    /** "Renews in March" has no day. The answer to that question must not lose the month. */
    month: Slot.custom({
      schema: z.iso.date(),
      read: (said) => Slot.orNothing(() => withDueDate(said).moment('date', 'ahead'))?.date?.toString(),
    }),
    /** What is left of a loan is found only so that it is not taken for each payment. */
    balance: Slot.flag('{figure} (left|remaining|outstanding|to go) [on it] (,|.|and|at|{end})'),
    sum,
    amount,
    /** A second bill of the same name, which leaves the first as it is. */
    another: Slot.flag('another|a second|one more'),
    name: Slot.required<string>(plainly({ ...name, identifies: true }), 'What is the bill for?'),
    called: Slot.flag(),
    isShared,
    reminder: Slot.custom({ schema: z.literal(true), read: ({ line }) => /\bremind/i.test(line.text) || undefined }),
    /** A bill that has come is owed, whether or not its day is known. */
    came: Slot.custom({ schema: z.literal(true), read: ({ line }) => CAME.test(line.text) || undefined }),
    /** A loan or a stipend that "comes on the 11th" is paid to the owner. */
    arrives: Slot.custom({ schema: z.literal(true), read: ({ line }) => ARRIVES.test(line.text) || undefined }),
  },
  sequels: [
    { after: ['addBill'], pattern: `[my|the] {name:noun} [${NOUN}] ${NOW_COSTS}`, carry: () => ({}) },
    {
      after: ['addBill'],
      pattern: '(it|its|that) [is|has] (going|goes|went|gone) (up|down) by {step:number} [[in|from] {date}]',
      carry: ({ name }) => ({ name }),
    },
    {
      after: ['addBill'],
      pattern: `[there is|i have] (another: another|a second|one more) [one|{word}] [,] [${PRICED} [,]] [[is] due] ${WHEN} [[,] ${PRICED}]`,
      carry: ({ name, amount }) => ({ name, amount }),
    },
  ],
  patterns: [
    `{start} [my] {name:noun} (is|costs) {amount} ${RHYTHM} (unsure: ,|and) [it] {word} [out] ${WHEN}`,
    `[my] ({name:purpose} (unsure: is|costs) {amount} ${RHYTHM}|{name:thing} (is|costs) {amount} ${RHYTHM} (,|and) [it] (unsure: renews) [in] ${WHEN})`,
    `{start} [my] {name:topic} (is|costs) {amount} [,] (unsure: due) ${WHEN} [btw]`,
    `{start} [my] {name:noun} [is|costs|:] {amount} [,] [due] (${RHYTHM} [[,] [(unsure: [the] next (charge|payment|bill|one|due) [is] [due])] ${WHEN}]|[on] (when: [the] {day:ordinal} of (each|every) (every: month)))`,
    `[my|the] {name:topic} (called: ${NOUN}) [is|costs|:|of] ({amount} [,] [[and|it] is] [due] ${WHEN}|due ${WHEN} [,] [it is] {amount})`,
    `(add|track) [a|an|my|the] [new] ((called: ${NOUN}) [for|:] {name:topic}|{name:topic} (called: ${NOUN})) [,|of|for|:] {amount} [,] [due] ${WHEN}`,
    `(unsure: i pay) {amount} ${WHEN} (for|on) [my|the] {name:topic}`,
    `(unsure: remind me (about|to pay)) [my|the] {name:topic} [[,|of] {amount}] ${WHEN} [[,] {amount}]`,
    `(change|update|make|move) ${KNOWN} [to] (${WHEN}|{amount} [${WHEN}])`,
    `${KNOWN} ${NOW_COSTS}`,
    `${KNOWN} (unsure: (is|'s|was) (actually|really|only)|should be) {amount}`,
  ],
  follow(before, said) {
    if (said.name && said.amount && !isSame(said.name, before.name)) return said
    const when = said.when && fromFirst(before.when, said.when)
    return { ...before, ...said, ...(when !== said.when && { when, month: undefined }) }
  },
  correct: (_, wanted) => new HandOver('addBill', wanted),
  redrafts: (own, other, { name }) =>
    other.name === 'addBill' && !own.another && isSame(own.name, name) ? own : undefined,
  resolve(said, scene): Doubted | HandOver {
    const { name: words, amount: figure, dated, called, likely, month, arrives, came, instalments: times } = said
    const dates = said.when && times ? { ...said.when, every: said.when.every ?? likely ?? 'month', times } : said.when
    if (arrives && figure) return new HandOver('regularIncome', { amount: figure, when: dates, source: words })
    const bills = fitting(scene, ['bill'], '') as Bill[]
    if (said.another && dates && bills.some(({ value }) => isSame(value.name, words))) {
      const name = `${withoutNoun(words).replace(/ \(.*\)$/, '')} (${Dates.format(dates.date)})`
      return new HandOver('addBill', { ...said, name, another: undefined })
    }
    // "Insurance went up to 90" is about the car insurance, but with dates of its own it is another bill.
    const [near, another] = figure && dates ? [] : (fitting(scene, ['bill'], withoutNoun(words)) as Bill[])
    const known = bills.find(({ value }) => isSame(value.name, words)) ?? (another ? undefined : near)
    const { name = withoutNoun(words), ...old }: Partial<Value<'bill'>> = known?.value ?? {}
    const [amount, today] = [figure ?? old.amount, scene.today.toString()]
    const isRepriced = amount !== old.amount && isOnlyRepriced(old.when, dates, month)
    const when = known
      ? revised(old.when, isRepriced ? undefined : dates, Boolean(dated))
      : (completed(dates, likely, month, today) ?? (came && !month ? { date: today } : undefined))
    const only = said.reminder ? 'I can remind you only of a bill, three days before it is due. ' : ''
    if (!amount) throw new Question(`${only}How much is ${name}?`)
    if (!when) throw new Question(`When is ${name} due? Say “every month on the 3rd”, for instance.`)
    const isDayless = !known && !dated && (when.every || !dates)
    const displaced = old.when && !old.when.every && old.when.date !== when.date ? old.when : undefined
    const guessed = isDayless ? ` I took today as its day. If it isn’t, say “move ${name} to the 3rd”.` : ''
    return {
      ...change('bill', known?.subject ?? unusedSubject(name, bills), {
        name,
        amount,
        when,
        paidUntil: dated && !isRepriced ? undefined : old.paidUntil,
      }),
      afterword:
        known && known.draft !== 'new'
          ? undefined
          : `I’ll count it in what is safe to spend and remind you three days ahead. I won’t pay it.${guessed}`,
      remark: said.isShared ? describeUnshared(amount) : remarkOn({ amount, sum: said.sum }),
      caveat: [
        isDayless &&
          `With no due day given, I took today. Tell me if it is another${when.every ? '' : ', or if it repeats'}.`,
        isRepriced && 'A bill has one amount, so I count the new one from its next date on.',
        dated && when.every && (when.interval || month) && `The next one is on ${Dates.format(when.date)}.`,
        displaced && `That takes the place of the one ${describeDue(displaced)}.`,
      ].find((line) => typeof line === 'string'),
      // "Upwork 900 every month" may as well be money that comes in.
      inDoubt: known
        ? !isSame(name, words) || isRepriced || Boolean(displaced && figure)
        : !(called || Categories.of(name)) || !dates || when.every !== dates.every,
    }
  },
  needsTap,
  describe: (turn, args) => describe(turn, args, 'Track a bill that you pay elsewhere: '),
})

export const billPaid = define({
  ...explaining,
  name: 'billPaid',
  help: { group: 'Schedules', label: 'Mark a bill as paid', say: 'mark the phone bill as paid' },
  examples: examples.billPaid,
  shownBy: 'listSchedules',
  slots: {
    amount: Slot.amount({ find: ['{@:money}', '{@:price}'] }),
    name,
    it: Slot.flag('it|that|this (one|month|months|week|weeks)'),
  },
  patterns: [
    `${KNOWN} (is|was|has been) [already] paid [now|already]|i [have] [already|just] paid ${KNOWN} [already]`,
    `mark (${KNOWN}|[my|the] {name:topic} ${NOUN}) [as] paid`,
  ],
  resolve({ name: words, it, amount }, scene): Doubted | HandOver {
    const name = meant(scene, words, it)
    const { who } = scene.change?.intent === 'iOwe' ? (scene.change.frames.at(-1)?.slots ?? {}) : {}
    if (!name && who) return new HandOver('debtRepaid', { who, amount, direction: 'out' })
    if (name && amount && !fitting(scene, ['bill'], withoutNoun(name))[0])
      return new HandOver('recordExpense', { amount, about: name })
    const { subject, value } = theBill(scene, name)
    const today = scene.today.toString()
    const next = datesOf({ ...value, paidUntil: undefined }, today).next().value
    if (!next) throw new Question(`Nothing more is due for ${value.name}.`)
    if ((value.paidUntil ?? '') >= next)
      throw new Question(`${value.name} is already marked as paid for ${Dates.format(next)}.`)
    return {
      ...change('bill', subject, { ...value, paidUntil: next }),
      afterword: `To put it in your ledger too, say “spent ${Money.display(value.amount)} on ${value.name}”.`,
      inDoubt: Calendar.daysBetween(today, next) > NEAR_DAYS,
    }
  },
  needsTap,
})

export const dropBill = define({
  ...explaining,
  name: 'dropBill',
  help: { group: 'Schedules', label: 'Drop a cancelled bill', say: 'I cancelled my Netflix subscription' },
  examples: examples.dropBill,
  shownBy: 'listSchedules',
  slots: { name: dropped, it: Slot.flag('it|that') },
  sequels: [
    {
      after: ['addBill', 'dropBill', 'billPaid', 'listSchedules', 'convert'],
      pattern: `([i] [have|am] [just] (cancelled|canceled|dropped|ditched|quit|quitting|cancelling|got rid of)|drop|remove|delete|ditch|get rid of) ${KNOWN} [, {words}]
        |i (do not|no longer) (use|have|need|pay for) ${KNOWN} [anymore|any more]`,
      carry: () => ({}),
    },
    {
      after: ['addBill', 'dropBill', 'billPaid', 'listSchedules', 'convert'],
      pattern: `cancel ${KNOWN}`,
      carry: () => ({}),
    },
    {
      after: ['addBill', 'billPaid'],
      pattern: `i (never|barely|hardly|do not|no longer) [even|really] (use|need|watch|want) it [anymore|any more] [,|.] [so] [just] (cancel|drop|remove|delete|get rid of) it
        |i [have] [just] (cancelled|canceled) it|stop tracking (it|that)`,
      carry: ({ name }) => (name ? { name } : undefined),
    },
  ],
  patterns: [
    `(i [have] [just] (cancelled|canceled|unsubscribed from)|forget [about]|stop (tracking|reminding me (about|of))) ${KNOWN}`,
    `(remove|delete) [my|the] {name:bill} ${NOUN}`,
    `(unsure: i [have] [just] (cancelled|canceled)) [my|the] {name:topic} ${NOUN}`,
  ],
  describe,
  resolve({ name: words, it }, scene): Doubted | HandOver {
    const name = meant(scene, words, it)
    // What the owner cancelled may be something that Bursar pays by a schedule.
    if (name && !fitting(scene, ['bill'], withoutNoun(name))[0])
      return new HandOver('stopSchedule', { which: withoutNoun(name) })
    const { subject, value } = theBill(scene, name)
    const afterword = `I no longer count ${Money.usdc(value.amount)} ${describeDue(value.when)}. Only you can cancel it with them.`
    return {
      ...change('bill', subject, null),
      afterword,
      caveat: 'I can stop tracking it. Only you can cancel it with them.',
    }
  },
})
