import { z } from 'zod'
import { PartyName } from '../../../../../shared/api/debts.ts'
import * as f from '../../../../../shared/api/fields.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import type { DebtRow } from '../../../../db/tables/debts.ts'
import type { Scope, Tx } from '../../../../journal/journal.ts'
import { OPPOSITE } from '../../../debts/books.ts'
import * as Debts from '../../../debts/debts.ts'
import * as Edits from '../../../debts/edits.ts'
import { openDebts } from '../../../debts/open.ts'
import { findParty, openWith } from '../../../debts/parties.ts'
import { type Changed, record } from '../../../debts/record.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Turn } from '../../definition.ts'
import { peopleIn } from './context.ts'
import { due } from './dates.ts'
import { assertShown, cardWith, recordShown } from './drafted.ts'
import { DELAY, sequels } from './edit-sequels.ts'
import { ADDED_LINE } from './lines.ts'
import { memo, reference, withReference } from './memo.ts'
import { change, noSuchDebt } from './outcome.ts'
import { billAfter, type Edit, redrafts, withHours, withShare } from './redraft.ts'
import { stepped } from './shares.ts'
import { DEBT, nameIn, WHO, whose } from './slots.ts'
import { clauseAt } from './story.ts'
import { DOWN, sumSlots, THEN_ADDED, THEN_OFF, UP, unitsAfterStep } from './sum-slots.ts'
import { amountOrPart, Fraction, fractionIn, type Sum, totalOf } from './sums.ts'
import { chosen, number, which } from './which.ts'

const STEP = '({part:percent}|{@:amount})'
const THE_DEBT = `[the|that|my] [${WHO} ['s]] ${DEBT} [(to|from|with|for) ${WHO}]`

/** The latest open debt that fits, or all the debts of its split. The owner sees them on a draft first. */
async function find(turn: Turn, at: Scope, said: Edit): Promise<[DebtRow, ...DebtRow[]]> {
  const { who, was, split, number } = said
  assertMemoryOn(turn)
  const open = who ? await openWith(at, await findParty(at, who)) : await openDebts(at)
  const [latest] = chosen(open, said)
    .filter(({ amount, kind }) => (!was || amount === Money.from(was)) && (!split || kind === 'split'))
    .sort((a, b) => b.seq - a.seq)
  if (!latest) throw await noSuchDebt(at, was ? {} : { who, number }, said.amount)
  const net = Debts.totalLeft(open, 'in') - Debts.totalLeft(open, 'out')
  const isNet = who && said.amount && !was && [net, -net].includes(Money.from(said.amount))
  if (isNet && open.some(({ direction }) => direction !== latest.direction))
    throw new Question(`To set what you owe each other off, say “settle up with ${latest.name}”. I changed nothing.`)
  const others = split ? await Debts.having(at, { batch: latest.batch }) : []
  return [latest, ...others.filter(({ id, state }) => id !== latest.id && state !== 'deleted')]
}

function newDue({ due: old, date }: DebtRow, { due, delay }: Edit): string | undefined {
  return delay ? Calendar.addDays(old ?? date, delay) : due
}

function newAmount({ amount: old }: DebtRow, { amount, step }: Edit): string | undefined {
  if (!step) return amount
  const by = amountOrPart(old, step.by)
  return Money.format(Money.parse(Money.format(step.sign === '+' ? old + by : Money.left(old, by))))
}

/** Makes the change that the draft under this key showed. */
export async function edit(turn: Turn, tx: Tx, key: string, said: Edit): Promise<Changed> {
  const debts = await find(turn, tx, said)
  await assertShown(tx, key, debts.map(Debts.describe))
  const [old] = debts
  const { name } = said
  const memo = withReference(said.memo ?? old.memo, said.reference)
  const due = newDue(old, said)
  const amount = newAmount(old, said)
  if (!said.remove && !said.reverse) return Edits.correct(tx, old.id, { name, amount, memo, due })
  const told = []
  for (const { id } of debts) told.push((await Edits.remove(tx, id)).summary)
  if (said.remove) return { summary: told.join('. '), debts: [] }
  return record(tx, `chat:${key}`, {
    direction: OPPOSITE[old.direction],
    kind: old.kind === 'invoice' ? 'invoice' : 'loan',
    name: name ?? old.name,
    amount: amount ?? Money.format(old.amount),
    memo,
    date: old.date,
    due: due ?? old.due ?? undefined,
  })
}

export const editDebt = define({
  kind: 'correct',
  name: 'editDebt',
  help: { group: 'Debts', label: 'Change or delete a debt', say: 'change Acme’s invoice to 2500' },
  examples: examples.editDebt,
  slots: {
    remove: Slot.flag(
      'delete|remove|cancel|void|scrap|bin|ditch|scratch|erase|drop|get rid of|undo|(take|leave) {pronoun} (off|out)',
    ),
    reverse: Slot.flag('(other|wrong) way [round|around]|backwards|reversed'),
    split: {
      ...Slot.flag('split'),
      // "Split the rest" goes with one person's share.
      read: (said, name) => (said.has(name) && !/\bsplit (?:the rest|what)/i.test(said.line.text)) || undefined,
    } as Slot.Slot<true>,
    instalments: sumSlots.instalment,
    pace: sumSlots.pace,
    /** By how many days the due date moves. */
    delay: Slot.custom({
      schema: z.int().min(1).max(366),
      read: (said, name) =>
        said.has('span') ? said.count(name) * (said.word('span').startsWith('week') ? 7 : 1) : undefined,
      find: [DELAY],
    }),
    due: {
      ...due,
      find: [...due.find, '(to|on) the {day:ordinal}', '(this|(next: next)) (ending: week|month)'],
      // In "he helps me tomorrow for 80, take that off", the day is part of the reason.
      read: (said, name) => due.read(said, said.has(name) || (said.has('bare') && said.has('step')) ? name : 'anyDay'),
    } as typeof due,
    units: {
      ...sumSlots.units,
      read: (said, name) =>
        said.has('unitStep') ? unitsAfterStep(said, said.scene.change?.frames[0]?.slots) : said.amountIfAny(name),
    } as typeof sumSlots.units,
    /** Takes no value, but finds a `due` date. It comes after the units, since "8 hours" could be one too. */
    anyDay: Slot.custom({ schema: z.never(), read: () => undefined, find: ['to {@:future}', '(bare: {@:future})'] }),
    step: Slot.custom({
      schema: z.object({ sign: z.enum(['+', '-']), by: z.union([Fraction, f.amount]) }),
      read(said, name) {
        const by = fractionIn(said, 'part') ?? said.amountIfAny(name)
        return by ? { sign: said.has('less') ? ('-' as const) : ('+' as const), by } : undefined
      },
      find: [
        `add [on|a|an|another] ${STEP}|(less: knock|take) (${STEP} off|off ${STEP})|${STEP} (less: off|discount)`,
        ADDED_LINE,
        `((less: ${DOWN})|${UP}) (by ${STEP}|{part:percent})`,
        `${THEN_ADDED}|(less: ${THEN_OFF})`,
      ],
    }),
    number,
    rate: {
      ...sumSlots.rate,
      // In "we raised the rate. It should be 880", the rate is only the reason.
      read(said, name) {
        const { start, end } = clauseAt(said.line, said.range('amount')?.start ?? 0)
        const at = said.range(name)?.start ?? start
        return at >= start && at < end ? sumSlots.rate.read(said, name) : undefined
      },
    } as typeof sumSlots.rate,
    reference,
    was: Slot.amount({ find: ['(not|instead of|from|the) {@:amount}'] }),
    amount: Slot.amount({ find: ['(be|make it|say) {@:figure}', ...Slot.amount().find] }),
    who: whose(`{@:noun} ['s] ${DEBT}`),
    which,
    memo: { ...memo, find: ['(was|is|its) [actually] for (memo: [a|an|the] {topic})'] },
    /** Only a correction of the debt that was just spoken of gives another name. */
    name: Slot.custom({ schema: PartyName, read: nameIn }),
  },
  patterns: [
    `(change|correct|update|fix) ${THE_DEBT} to {amount}`,
    `(remove: delete|remove|cancel|void) ${THE_DEBT}`,
    `${THE_DEBT} is [now] due {due:date}`,
  ],
  sequels,
  redrafts,
  resolve({ instalments, pace, ...spoken }, { change }): Edit | HandOver {
    if (instalments)
      throw new Question(
        'A debt has one due date and no instalments, so I changed nothing. Tell me of each part once it is paid, and I’ll take it off.',
      )
    const before = change?.frames[0]?.slots ?? {}
    const { units, rate, ...said } = withHours(spoken, before)
    if (units || (rate && said.amount)) {
      const sum = { ...before, ...(units && { units }), ...(said.amount && { amount: said.amount }) }
      if (!sum.units || !sum.amount || (!before.units && !said.amount) || (said.who && said.who !== before.who))
        throw new Question('What does it come to now? Say “change Acme’s invoice to 2500”, for instance.')
      return { ...said, was: undefined, amount: totalOf(sum as Sum) }
    }
    // A split that is only asked about may lack a part, and there is nothing recorded to replace.
    const split = change?.intent === 'splitBill' && change.stage === 'done' ? before : undefined
    const sharers = split?.amount ? peopleIn(split) : []
    const bill = split && billAfter(said, split)
    if (bill) return new HandOver('splitBill', { ...split, amount: bill, instead: sharers[0] })
    // One person's share changes everyone else's.
    const share = split && said.who && said.step ? stepped(split, said.who, said.step) : said.amount
    if (split && said.who && share && !said.split && sharers[1] && sharers.includes(said.who))
      return new HandOver('splitBill', { ...split, ...withShare(split, said.who, share), instead: said.who })
    if (split?.amount && split.others && said.split && !said.remove)
      return new HandOver('splitBill', {
        ...split,
        amount: said.amount ?? split.amount,
        due: said.due ?? split.due,
        instead: peopleIn(split)[0],
      })
    const { remove, name, reverse, step, delay, amount, due, memo, reference } = said
    if (remove ?? name ?? reverse ?? step ?? delay ?? amount ?? due ?? memo ?? reference) return said
    throw new Question('What should change? Say “change Acme’s invoice to 2500” or “delete Sam’s debt”, for instance.')
  },
  needsTap: async () => true,
  describe: (turn, said) =>
    cardWith(turn, said.who, async (turn) => {
      const debts = await find(turn, turn.at, said)
      if (said.remove) return { summary: `Delete this? ${debts.map(Debts.describe).join('. ')}.` }
      const [debt] = debts
      const { name = debt.name, memo = debt.memo } = said
      const due = newDue(debt, said) ?? debt.due
      const next = {
        ...debt,
        name,
        memo: withReference(memo, said.reference) ?? '',
        due,
        direction: said.reverse ? OPPOSITE[debt.direction] : debt.direction,
        amount: Money.from(newAmount(debt, said) ?? Money.format(debt.amount)),
      }
      // Confirming would be refused, so it gets no card.
      if (next.amount !== debt.amount && (debt.kind === 'split' || debt.source))
        throw new Question('That amount goes with an entry in your ledger. Delete the debt, and record it again.')
      return { summary: `Change “${Debts.describe(debt)}” to “${Debts.describe(next)}”?` }
    }),
  act: (turn, said) =>
    change(turn, async (tx) => {
      await recordShown(tx, turn.key, said.who)
      return edit(turn, tx, turn.key, said)
    }),
})
