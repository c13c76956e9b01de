import { z } from 'zod'
import { When } from '../../../../../shared/api/when.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import { describeDue } from '../../../../../shared/kinds/bill.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { datesOf } from '../../../forecast/bills.ts'
import type { Remembered, Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting, theOne } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { change, changing } from '../../changes.ts'
import { define, type Turn } from '../../definition.ts'
import { WHEN, when } from '../when.ts'
import { type Explained, explaining } from './explaining.ts'

type Bill = Remembered & { value: Value<'bill'> }

/** Changes that are put on a draft if they are in doubt, even where every word was read. */
type Doubted = Explained & { inDoubt?: boolean }

async function needsTap(_: Turn, { inDoubt = false }: Doubted): Promise<boolean> {
  return inDoubt
}

const RHYTHM =
  '(when: (a|per|each|every) (every: week|month|quarter|year)|(every: weekly|monthly|quarterly|yearly|annually))'
const NOUN = '(bill|subscription|membership|plan)'
const KNOWN = `[my|the] {name:bill} [${NOUN}]`
const NOW_COSTS = `(is now|now costs|(went|(has|'s) gone|is going) (up|down) to) {amount} [${WHEN}]`
const NONE = 'I know of no such bill. To add one, say “Spotify 5.99 every month on the 3rd”.'
/** Marking a date that is further off than this takes a tap, since the owner may have paid the last one late. */
const NEAR_DAYS = 7

const name = Slot.text([
  '{@:bill}',
  `(my|the|a|an|our) {@:topic} ${NOUN}`,
  `${NOUN} (for|to|called|:|,) [my|the] {@:topic}`,
  '(@: rent|tuition|insurance|mortgage)',
  '{@:noun}',
  '(for|about|pay|my|the) [my|the] {@:topic}',
])

/** A schedule's dates, asked for in words that promise no payment. */
const due = Slot.custom<When>({
  ...when,
  schema: When,
  shared: undefined,
  find: when.find.map((source, at) => (at ? source : `${source}|(when: (/|a|per) (every: wk|mo|yr|week|month|year))`)),
  read(said, slot) {
    try {
      const dates = when.read(said, slot)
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

function withoutNoun(words: string): string {
  return words.replace(/\s+(?:bill|subscription|membership|plan)$/i, '')
}

function isSame(one: unknown, other: unknown): boolean {
  return Name.key(withoutNoun(String(one))) === Name.key(withoutNoun(String(other)))
}

function theBill(scene: Scene, words = ''): Bill {
  return theOne(scene, ['bill'], withoutNoun(words), NONE) as Bill
}

/** New dates keep what they leave out: "Netflix is 13 a month" keeps its day, and "move it to the 5th" its rhythm. */
function revised(old: When | undefined, said: When | undefined, isDated: boolean): When | undefined {
  if (!old?.every || !said) return said ?? old
  if (!said.every) return { ...old, date: said.date, day: undefined }
  return !isDated && said.every === old.every && said.interval === old.interval
    ? { ...said, date: old.date, day: old.day }
    : said
}

export const addBill = define({
  ...explaining,
  name: 'addBill',
  help: { group: 'Schedules', label: 'Track a bill', say: 'Spotify 5.99 every month on the 3rd' },
  examples: examples.addBill,
  shownBy: 'listSchedules',
  slots: {
    when: due,
    dated: Slot.custom({
      schema: z.literal(true),
      read: (said) => ['day', 'date', 'weekday'].some((part) => said.has(part)) || undefined,
    }),
    amount: Slot.amount({ find: ['(to|now) {@:figure}', '{@:money}', '{@:figure}', '{@:number}'] }),
    name: Slot.required<string>({ ...name, identifies: true }, 'What is the bill for?'),
    called: Slot.flag(),
  },
  sequels: [{ after: ['addBill'], pattern: `[my|the] {name:noun} [${NOUN}] ${NOW_COSTS}`, carry: () => ({}) }],
  patterns: [
    `{start} [my] {name:noun} (is|costs) {amount} ${RHYTHM} (unsure: ,|and) [it] {word} [out] ${WHEN}`,
    `{start} [my] {name:topic} (is|costs) {amount} [,] (unsure: due) ${WHEN} [btw]`,
    `{start} [my] {name:noun} [is|costs|:] {amount} [,] [due] (${RHYTHM} [[,] ${WHEN}]|[on] (when: [the] {day:ordinal} of (each|every) (every: month)))`,
    `[my|the] {name:topic} (called: ${NOUN}) [is|costs|:|of] ({amount} [,] [[and|it] is] [due] ${WHEN}|due ${WHEN} [,] [it is] {amount})`,
    `(add|track) [a|an|my|the] [new] ((called: ${NOUN}) [for|:] {name:topic}|{name:topic} (called: ${NOUN})) [,|of|for|:] {amount} [,] [due] ${WHEN}`,
    `(unsure: i pay) {amount} ${WHEN} (for|on) [my|the] {name:topic}`,
    `(unsure: remind me (about|to pay)) [my|the] {name:topic} [[,|of] {amount}] ${WHEN} [[,] {amount}]`,
    `(change|update|make|move) ${KNOWN} [to] (${WHEN}|{amount} [${WHEN}])`,
    `${KNOWN} ${NOW_COSTS}`,
  ],
  correct: (_, wanted) => new HandOver('addBill', wanted),
  redrafts: (own, other, { name }) => (other.name === 'addBill' && isSame(own.name, name) ? own : undefined),
  resolve({ name: words, amount: figure, when: dates, dated, called }, scene): Doubted {
    const bills = fitting(scene, ['bill'], '') as Bill[]
    const known = bills.find(({ value }) => isSame(value.name, words))
    const { name = withoutNoun(words), ...old }: Partial<Value<'bill'>> = known?.value ?? {}
    const [amount, when] = [figure ?? old.amount, revised(old.when, dates, Boolean(dated))]
    if (!amount) throw new Question(`How much is ${name}?`)
    if (!when) throw new Question(`When is ${name} due? Say “every month on the 3rd”, for instance.`)
    const guessed =
      !known && !dated && when.every ? ` I took today as its day. If it isn’t, say “move ${name} to the 3rd”.` : ''
    return {
      ...change('bill', known?.subject ?? unusedSubject(name, bills), {
        name,
        amount,
        when,
        paidUntil: dated ? undefined : old.paidUntil,
      }),
      afterword: known
        ? undefined
        : `I’ll count it in what is safe to spend and remind you three days ahead. I won’t pay it.${guessed}`,
      // "Upwork 900 every month" may as well be money that comes in.
      inDoubt: !(known || called || Categories.of(name)),
    }
  },
  needsTap,
  async describe(turn, args) {
    const { summary } = await changing.describe(turn, args)
    return { summary: `Track a bill that you pay elsewhere: ${summary}` }
  },
})

export const billPaid = define({
  ...explaining,
  name: 'billPaid',
  help: { group: 'Schedules', label: 'Mark a bill as paid', say: 'mark the phone bill as paid' },
  examples: examples.billPaid,
  shownBy: 'listSchedules',
  slots: { name },
  patterns: [
    `${KNOWN} (is|was|has been) [already] paid [now|already]|i [have] [already|just] paid ${KNOWN} [already]`,
    `mark (${KNOWN}|[my|the] {name:topic} ${NOUN}) [as] paid`,
  ],
  resolve({ name }, scene): Doubted {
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
  slots: { name },
  patterns: [
    `(i [have] [just] (cancelled|canceled|unsubscribed from)|forget [about]|stop (tracking|reminding me (about|of))) ${KNOWN}`,
    `(remove|delete) [my|the] {name:bill} ${NOUN}`,
    `(unsure: i [have] [just] (cancelled|canceled)) [my|the] {name:topic} ${NOUN}`,
  ],
  removes: (other) => other.name === 'addBill',
  resolve({ name = '' }, scene): Explained | HandOver {
    // What the owner cancelled may be something that Bursar pays by a schedule.
    if (name && !fitting(scene, ['bill'], withoutNoun(name))[0])
      return new HandOver('stopSchedule', { which: withoutNoun(name) })
    const { subject, value } = theBill(scene, name)
    const afterword = `I no longer count ${Money.usdc(value.amount)} ${describeDue(value.when)}. Only you can cancel it with them.`
    return { ...change('bill', subject, null), afterword }
  },
})
