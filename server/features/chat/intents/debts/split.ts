import { describe } from '../../../debts/debts.ts'
import { olderBill } from '../../../debts/record.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Entries from '../../../ledger/entries.ts'
import { define } from '../../definition.ts'
import { ABOUT_DEBTS, peopleIn } from './context.ts'
import { DAY, DUE } from './dates.ts'
import { recordDraft, rehearse, removeSplit } from './drafted.ts'
import { change } from './outcome.ts'
import { draftOf } from './record.ts'
import { alreadyNoted, sameSplit } from './restated.ts'
import { RATIO, SHARE } from './shares.ts'
import { I, someone } from './slots.ts'
import { splitOf } from './split-request.ts'
import { NAMES, SAME, SPLIT_EVENLY, slots, TIP } from './split-slots.ts'
import { STORY } from './story.ts'

const JUST_PAID = /\b(?:paid|spent|bought|got|had|today|tonight|another)\b/i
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
    // Whoever has a set share stays, though "me and Sam halve the rest" does not name them.
    const keeps =
      absent ??
      joins ??
      said.payer ??
      said.theirs ??
      said.weights ??
      said.ratio ??
      (said.others && before.theirs) ??
      (grows || undefined)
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
      ...((absent ?? joins) && before.others && { ways: undefined, ratio: undefined }),
      ...said,
      ...(said.theirs && { theirs: { ...before.theirs, ...said.theirs } }),
      ...(said.weights && { weights: { ...before.weights, ...said.weights } }),
      ...(keeps && { others: others[0] ? others : undefined }),
    }
  },
  resolve: splitOf,
  // A figure in the memo may be part of the sum.
  needsTap: async ({ at }, request) =>
    request.instead !== undefined || /\d/.test(request.memo ?? '') || (await olderBill(at, request)) !== undefined,
  correct: (done, wanted) => new HandOver('splitBill', { ...wanted, instead: peopleIn(done)[0] }),
  async describe(turn, { instead, ...request }) {
    const twins = await sameSplit(turn, request)
    if (twins[0]) throw alreadyNoted(twins)
    const older = instead ? undefined : await olderBill(turn.at, request)
    if (older && !JUST_PAID.test(turn.text)) {
      const args = { ...request, date: older.date }
      return { ...(await draftOf(turn, args)), args }
    }
    const caution =
      older && `Your ledger has ${Entries.describe(older)}. If it is that bill, give me that date, or it counts twice.`
    if (!instead) return { ...(await draftOf(turn, request)), caution }
    return rehearse(turn, async (tx) => {
      const old = await removeSplit(tx, instead, tx.now)
      const { summary } = await draftOf({ ...turn, at: tx }, request)
      return { summary: `${summary} It replaces: ${old.map(describe).join('. ')}.` }
    })
  },
  act: (turn, request) => change(turn, (tx) => recordDraft(tx, turn.key, request)),
})
