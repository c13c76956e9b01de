import { examples } from '../../../intent/examples/index.ts'
import * as Slot from '../../../intent/slot.ts'
import { change, changing } from '../../changes.ts'
import { define } from '../../definition.ts'
import { ASK, NEVER, NEWCOMER, UNASKED } from './wording.ts'

export const askForNewPayees = define({
  ...changing,
  name: 'askForNewPayees',
  help: { group: 'Rules', label: 'Ask before paying anyone new', say: 'ask me before paying anyone new' },
  examples: examples.askForNewPayees,
  shownBy: 'listRules',
  slots: {
    off: Slot.flag(
      '(stop|quit) (asking|holding|checking|confirming)|(do not|no need to|no longer) (ask|check|hold|need)|turn off',
    ),
  },
  patterns: [
    `(${ASK} (before [you] (paying|pay|sending to)|about|for)|hold [payments to]|confirm|${NEVER} pay) ${NEWCOMER} [${UNASKED}]`,
    `(off: stop (asking [me]|holding)|(do not|no need to) ask [me]) [before paying|about|for] ${NEWCOMER}`,
  ],
  resolve: ({ off }) => change('newPayees', '', off ? null : {}),
})
