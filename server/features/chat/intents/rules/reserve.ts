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

const KEEP = '(keep|leave|hold|maintain)'
const LEAST = '(at least|a minimum of|back)'
const KEPT = `((in|as) ${RESERVE}|in (the|my) (vault|account|wallet)|untouched|spare|for emergencies)`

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
    // With no word of a rule, "keep 50" may be about any sum that is under discussion.
    `(always ${KEEP} [${LEAST}]|${KEEP} ${LEAST}) {amount} [${KEPT}] [at all times]`,
    `${KEEP} ({amount} (${KEPT} [at all times]|at all times)|(unsure: {amount} [aside]))`,
    `${NEVER} [let (my|the) (balance|vault)] (go|drop|fall|dip) (below|under) {amount}`,
    `[${SET}|keep] ${RESERVE} ${TO} {amount} [instead]`,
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
