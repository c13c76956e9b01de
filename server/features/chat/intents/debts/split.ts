import * as Money from '../../../../../shared/money.ts'
import { describe } from '../../../debts/debts.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { define } from '../../definition.ts'
import { ABOUT_DEBTS, peopleIn } from './context.ts'
import { DAY, DUE } from './dates.ts'
import { recordDraft, rehearse, removeSplit, type Split } from './drafted.ts'
import { change } from './outcome.ts'
import { draftOf } from './record.ts'
import { ONLY_ONCE } from './repeats.ts'
import { named, RATIO, SHARE, weighted } from './shares.ts'
import { I, someone } from './slots.ts'
import { NAMES, SAME, SPLIT_EVENLY, slots, TIP } from './split-slots.ts'
import { STORY } from './story.ts'
import { partOf } from './sums.ts'

const EVENLY = `[evenly|equally|in half|{ways:count} ways|(unsure: ${RATIO})]`
const WITH = `${EVENLY} (with|between|among) ${NAMES} ${EVENLY}`
const THEIRS = '(unsure: [but] ({their:known}|{their:person}) [only] (owes [me]|pays) {theirs:amount})'
const BILL = `{amount} [${TIP}] ${DAY} [(for|on|at) {memo:phrase}] ${DAY} [,|and|.]`
const SPLIT = '[we|i] (split|splitting|are splitting|share) [it|that]'

export const splitBill = define({
  kind: 'record',
  name: 'splitBill',
  help: {
    group: 'Debts',
    label: 'Split a bill',
    say: 'paid 90 for electricity, split it with Sam and Priya',
    first: true,
  },
  examples: examples.splitBill,
  slots,
  patterns: [
    `${DAY} (${I} (had|got|bought) {memo:phrase} for|[the] {memo:name} (was|cost|came to)) {amount} ${DAY} [,|and|.] ${SPLIT} ${WITH} ${DUE}`,
    `(unsure: {start}) ${NAMES} (split|are splitting|shared|went halves on) ([a|the] {amount} [[for|on] {memo:name}]|{memo:phrase} [,|.] [it was|it cost|it came to] {amount}) [,|.|and] (i|${someone('payer')}) paid`,
    `${DAY} ${I} (paid|spent) ${BILL} ${SPLIT} (${WITH} [[,] ${SHARE}]|{ways:count} ways) ${DUE}`,
    `${DAY} ${I} (paid|spent) ${BILL} ${SHARE}`,
    `(unsure: {start}) ${DAY} ${I} (paid|spent) ${BILL} (for|with|w) ${NAMES} [(after|before|at|on|in|last|yesterday|today|tonight) [{phrase}]] [,|and|.] ${SPLIT} ${EVENLY} ${DUE}`,
    `(unsure: {start}) [also] ${DAY} ${I} (paid|spent) ${BILL} [for|between|there were] [the] {ways:count} of us [,|:|-] (${NAMES} [[,|.] ${SPLIT} ${EVENLY}]|${SPLIT} ${EVENLY})`,
    `${DAY} ${someone('payer')} [just] (paid|spent) (${BILL} (${SHARE}|${SPLIT} (${EVENLY} [with me]|${WITH}))|for {memo:phrase} [,|and] ${SHARE}) ${DUE}`,
    `(unsure: {start}) (${I} (paid|spent) {amount}|[the|our|my] {memo:name} (is|was) {amount}) [${STORY}] [,|.|and] (${SPLIT} (it|that)|shared|split) (${EVENLY}|[${EVENLY}] (story: (with|between) {words})|{ways:count} ways ${STORY}) {end}`,
    `${I} split ([the|a|my] {amount} [${TIP}] [[for|on] {memo:phrase}]|(the|my|our) {memo:phrase} (of|,) {amount} [,]) ${DAY} ${WITH} [for {memo:phrase}] ${DAY} [[,] (${SHARE}|${THEIRS})] ${DUE}`,
  ],
  sequels: [
    {
      after: ['recordExpense'],
      pattern: `${SPLIT} ${WITH}`,
      carry: ({ amount, about, date }) => (amount ? { amount, memo: about, date } : undefined),
    },
    {
      after: ['splitBill'],
      pattern: `([the] {memo:name} [was|is|cost|came to] {amount}|[i|${someone('payer')} [also]] [paid|spent] {amount} (for|on) {memo:phrase}) ${DAY} [,] ([${SPLIT}] ${SAME}|(same: split (it|that) (too|as well)))`,
      carry: () => ({}),
    },
    {
      after: ABOUT_DEBTS,
      pattern: `${STORY} [,] [${SPLIT}] ${SAME} [as (before|last time)]|${SAME} [,|:] ${STORY}|${STORY} [,] (same: split (it|that) (too|as well))`,
      // With no amount it is no new bill.
      carry: (_, { amount }) => (amount ? {} : undefined),
    },
  ],
  // "Not Priya, Sam" changes one of the people, and keeps the rest.
  follow(before, { absent, joins, mine, even, ...said }) {
    // The reply will say that the split is as it was.
    if (said.doubt && said.doubt !== SPLIT_EVENLY) return { ...before, doubt: said.doubt }
    // A head count that has grown, as in "Priya had some, so 4", adds whoever is named.
    const grows = said.ways !== undefined && said.ways > (said.others?.length ?? 0) + 1
    // One that has shrunk, as in "Sam left early, so 3 ways", takes them out.
    const rest = before.others?.filter((name) => !said.others?.includes(name)) ?? []
    const shrinks = grows && said.ways === rest.length + 1
    const keeps = absent ?? joins ?? said.payer ?? said.theirs ?? said.weights ?? said.ratio ?? (grows || undefined)
    const others = (shrinks ? rest : [...new Set([...(before.others ?? []), ...(said.others ?? [])])]).filter(
      (name) => name !== absent,
    )
    const shares =
      (said.share ?? said.ownPart ?? said.theirs ?? said.ratio ?? even)
        ? { share: undefined, theirs: undefined, ownPart: undefined, ratio: undefined }
        : {}
    return {
      ...before,
      doubt: undefined,
      repeats: undefined,
      ...shares,
      ...(even && { weights: undefined }),
      ...(said.amount && { each: undefined, second: undefined }),
      ...(mine && { payer: undefined }),
      ...((absent ?? joins) && before.others && { ways: undefined }),
      ...said,
      ...(said.theirs && { theirs: { ...before.theirs, ...said.theirs } }),
      ...(said.weights && { weights: { ...before.weights, ...said.weights } }),
      ...(keeps && { others: others[0] ? others : undefined }),
    }
  },
  resolve(said): Split & { remark?: string | undefined } {
    const { amount, each, second, tip, payer, ways, share, ownPart, ratio, memo, date, due, instead } = said
    const [theirs, weights] = [named(said.theirs, said.others), named(said.weights, said.others)]
    // Whoever is paid for by somebody else owes nothing.
    const others = said.others.filter((name) => weights[name] !== '0/1')
    const [first = '', another] = others
    const stray = Object.keys(theirs).find((name) => !others.includes(name))
    if (stray) throw new Question(`${stray} is not in this split. Say it again with everyone’s name.`)
    const bill = (Money.from(amount) + Money.from(second ?? '0')) * BigInt(each ? (ways ?? said.others.length + 1) : 1)
    const total = bill + (tip?.includes('/') ? partOf(bill, tip) : Money.from(tip ?? '0'))
    // Where somebody else paid, the other people need no names.
    if (!payer && ways !== undefined && ways !== said.others.length + 1)
      throw new Question(
        `That is ${ways} ways, but with you I count ${said.others.length + 1}. Say it again with everyone’s name.`,
      )
    const fixed = { ...weighted(total, others, theirs, weights), ...theirs }
    const isUneven = Object.keys(fixed).length > 0
    const part = ownPart ?? ratio ?? (payer && ways ? `1/${ways}` : undefined)
    const own =
      share ??
      (isUneven && !another ? Money.format(Money.left(total, Money.from(fixed[first] ?? '0'))) : undefined) ??
      (part && Money.format(partOf(total, part)))
    return {
      total: Money.format(total),
      with: others,
      paidBy: payer,
      share: own,
      fixed: isUneven && another ? fixed : undefined,
      memo,
      date,
      due,
      instead,
      remark: said.doubt ?? (said.repeats && ONLY_ONCE),
    }
  },
  // A figure in the memo may be part of the sum.
  needsTap: async (_, { memo = '', instead }) => instead !== undefined || /\d/.test(memo),
  correct: (done, wanted) => new HandOver('splitBill', { ...wanted, instead: peopleIn(done)[0] }),
  async describe(turn, { instead, ...request }) {
    if (!instead) return draftOf(turn, request)
    return rehearse(turn, async (tx) => {
      const old = await removeSplit(tx, instead, tx.now)
      const { summary } = await draftOf({ ...turn, at: tx }, request)
      return { summary: `${summary} It replaces: ${old.map(describe).join('. ')}.` }
    })
  },
  act: (turn, request) => change(turn, (tx) => recordDraft(tx, turn.key, request)),
})
