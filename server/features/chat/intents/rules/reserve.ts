import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { change, changing } from '../../changes.ts'
import { define } from '../../definition.ts'
import { remarkOn } from '../sums.ts'
import { brief, stays } from './periods.ts'
import { amountOf, disliked } from './slots.ts'
import { NEVER, RESERVE, SET, TO } from './wording.ts'

const reserve = amountOf('reserve')

export const setReserve = define({
  ...changing,
  name: 'setReserve',
  help: { group: 'Rules', label: 'Keep a reserve', say: 'keep 200 in reserve' },
  examples: examples.setReserve,
  shownBy: 'listRules',
  slots: {
    brief,
    disliked,
    amount: Slot.required(reserve.amount, 'How much should I keep in reserve?'),
    sum: reserve.sum,
  },
  patterns: [
    `[always] (keep|leave|hold|maintain) [at least|a minimum of|back] {amount} [(in|as) ${RESERVE}|in (the|my) (vault|account|wallet)|untouched|spare|for emergencies|aside] [at all times]`,
    `${NEVER} [let (my|the) (balance|vault)] (go|drop|fall|dip) (below|under) {amount}`,
    `[${SET}|keep] ${RESERVE} ${TO} {amount}`,
    `keep (my|the) balance (above|over) {amount}`,
    `keep a {amount} ${RESERVE}`,
    `${NEVER} (touch|spend) (the|my) last {amount}`,
    `(${SET}|keep) ${RESERVE}`,
  ],
  resolve: ({ amount, sum, brief }) => ({
    ...change('reserve', '', { amount }),
    remark: remarkOn({ amount, sum }, brief && stays('reserve')),
  }),
  correct: (_, wanted) => new HandOver('setReserve', wanted),
})
