import { z } from 'zod'
import { MAX_SHARERS, PartyName, type SplitRequest } from '../../../../../shared/api/debts.ts'
import { record } from '../../../debts/record.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import { define } from '../../definition.ts'
import { peopleIn } from './context.ts'
import { change } from './outcome.ts'
import { draftOf } from './record.ts'
import { amount, DAY, DUE, date, due, I, memo, nameIn, someone } from './slots.ts'

function listOf(one: string): string {
  return `[(me|myself|us) [,|and]] ${one} (, ${one})* [[,] and ${one}] [[,] and (me|myself|i)]`
}

const NAMES = listOf(someone('others'))
const EVENLY = '[evenly|equally|in half|{ways:count} ways]'
const WITH = `${EVENLY} (with|between|among) ${NAMES} ${EVENLY}`
const SHARE = 'my (share|half|part|bit) [is|was|comes to] {share:amount}'
const BILL = `{amount} ${DAY} [(for|on|at) {memo:phrase}] ${DAY} [,|and|.]`
const SPLIT = '[we|i] (split|splitting|are splitting|share) [it|that]'
const SAME = '[with|between] [the] (same: same (people|lot|group|guys|two|three|way|split))'

function namesIn(said: Said): string[] | undefined {
  const { change } = said.scene
  const before = change?.intent === 'splitBill' ? peopleIn(change.frames.at(-1)?.slots ?? {}) : []
  if (before[0] && (said.has('same') || (said.word('others') === 'them' && said.each('others').length === 1))) {
    said.unsure = true
    return before
  }
  const names = [...said.each('others').map((one) => nameIn(one, 'others')), nameIn(said, 'payer')]
  const distinct = [...new Set(names.filter((name) => name !== undefined))]
  return distinct[0] ? distinct : undefined
}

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
  slots: {
    due,
    date,
    ways: Slot.count(['{@:count} ways']),
    share: Slot.amount({ find: [SHARE, '(mine [is|was]|i owe [her|him|them]) {@:amount}'] }),
    absent: Slot.custom({
      schema: PartyName,
      read: nameIn,
      find: ['{@:known} (was not there|did not (come|go))|(not|instead of|without) {@:known}'],
    }),
    payer: Slot.custom({
      schema: PartyName,
      read: nameIn,
      find: ['({@:known}|{@:noun}|{@:person}) [just|has] (paid|covered|got|bought|spent|picked up|booked|fronted)'],
    }),
    amount: Slot.required(
      // Where somebody else paid, the owner's share is all that matters.
      { ...amount, read: (said, name) => amount.read(said, said.has(name) || !said.has('payer') ? name : 'share') },
      'How much was the whole bill?',
    ),
    others: Slot.required(
      Slot.custom({
        schema: z.array(PartyName).max(MAX_SHARERS, `A split can have at most ${MAX_SHARERS} other people.`),
        read: namesIn,
        find: [
          SAME,
          `(with|between|among) ${listOf('({others:known}|{others:pronoun}|{others:noun})')}`,
          listOf('{others:known}'),
        ],
        answer: `[with] ${NAMES}`,
      }),
      'Whom do you split it with?',
    ),
    memo: { ...memo, find: [...memo.find, '(the|a|our) {memo:topic}', '{memo:topic} (came to|was|cost)'] },
  },
  patterns: [
    `${DAY} (${I} (had|got|bought) {memo:phrase} for|[the] {memo:name} (was|cost|came to)) {amount} ${DAY} [,|and|.] ${SPLIT} ${WITH} ${DUE}`,
    `(unsure: {start}) ${NAMES} (split|are splitting|shared) [a|the] {amount} [[for|on] {memo:name}] [,|and] i paid`,
    `${DAY} ${I} (paid|spent) ${BILL} ${SPLIT} (${WITH} [[,] ${SHARE}]|{ways:count} ways) ${DUE}`,
    `${DAY} ${I} (paid|spent) ${BILL} ${SHARE}`,
    `${DAY} ${someone('payer')} [just] (paid|spent) (${BILL} (${SHARE}|${SPLIT} (${EVENLY} [with me]|${WITH}))|for {memo:phrase} [,|and] ${SHARE}) ${DUE}`,
    `${I} split ([the|a|my] {amount} [[for|on] {memo:phrase}]|(the|my|our) {memo:phrase} (of|,) {amount} [,]) ${DAY} ${WITH} [for {memo:phrase}] ${DAY} [[,] ${SHARE}] ${DUE}`,
  ],
  sequels: [
    {
      after: ['recordExpense'],
      pattern: `${SPLIT} ${WITH}`,
      carry: ({ amount, about, date }) => (amount ? { amount, memo: about, date } : undefined),
    },
    {
      after: ['splitBill'],
      pattern: `([the] {memo:name} [was|is|cost|came to] {amount}|[i] [paid|spent] {amount} (for|on) {memo:phrase}) ${DAY} [,] [${SPLIT}] ${SAME}`,
      carry: () => ({}),
    },
  ],
  // "Not Priya, Sam" changes one of the people, and keeps the rest.
  follow(before, { absent, ...said }) {
    const stayed = before.others?.filter((name) => name !== absent) ?? []
    const others = [...new Set([...stayed, ...(said.others ?? [])])]
    return { ...before, ...said, ...(absent && { others: others[0] ? others : undefined, ways: undefined }) }
  },
  resolve({ amount, others, payer, ways, share, memo, date, due }): SplitRequest {
    if (ways !== undefined && ways !== others.length + 1)
      throw new Question(
        `That is ${ways} ways, but with you I count ${others.length + 1}. Say it again with everyone’s name.`,
      )
    return { total: amount, with: others, paidBy: payer, share, memo, date, due }
  },
  describe: draftOf,
  act: (turn, request) => change(turn, (tx) => record(tx, `chat:${turn.key}`, request)),
})
