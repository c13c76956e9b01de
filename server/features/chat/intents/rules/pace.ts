import { z } from 'zod'
import { DAY, HOUR, MINUTE, SECOND } from '../../../../../shared/time.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Changes, change, changing } from '../../changes.ts'
import { define } from '../../definition.ts'
import { periodBut } from './periods.ts'
import { followsOtherLimits } from './slots.ts'
import { COOLDOWN, NEVER, OVER, PAUSE, PAYMENTS, PER, SET, TO, UP_TO } from './wording.ts'

function secondsOf(said: Said): number | undefined {
  const unit = { s: SECOND, m: MINUTE, h: HOUR }[said.word('unit').charAt(0)] ?? DAY
  return said.has('unit') ? (said.count('length') * unit) / SECOND : undefined
}

export const setPace = define({
  ...changing,
  name: 'setPace',
  needsTap: followsOtherLimits,
  help: { group: 'Rules', label: 'Limit how often I pay', say: 'no more than 5 payments a day' },
  examples: examples.setPace,
  shownBy: 'listRules',
  slots: {
    count: Slot.count([`{@:count} ${PAYMENTS}`, '(@: once|twice)']),
    seconds: Slot.custom({ schema: z.int(), read: secondsOf, find: [PAUSE] }),
    period: periodBut(['year'], 'I can count payments per hour, day, week or month.'),
    /** A sum of money for a period is a budget, however much it sounds like a pace. */
    amount: Slot.amount({ find: ['{@:number}'] }),
    hours: Slot.custom({
      ...Slot.flag('(between|after|before|from) {clock:date}'),
      read: (said) => (said.has('clock') && said.moment('clock', 'ahead')?.time ? true : undefined),
    }),
  },
  sequels: [
    {
      after: ['setPace'],
      pattern: `[wait|leave] [at least] ${PAUSE} (between (each|them) [one]|apart|in between)`,
      carry: () => ({}),
    },
  ],
  patterns: [
    `([make|allow|pay] ${UP_TO}|${NEVER} (make|pay|send) ${OVER}|limit [me|it] to|only make|[only] allow) {count} ${PAYMENTS} ${PER}`,
    `{count} ${PAYMENTS} ${PER} [max|at most]`,
    `(pay ${UP_TO}|only pay|${NEVER} pay ${OVER}) (count: once|twice) ${PER}`,
    `limit payments to {count} ${PER}`,
    `[always] [wait|leave|keep|pause] [at least] ${PAUSE} between [each|any two] ${PAYMENTS}`,
    `[${SET}|add] (${COOLDOWN} ${TO} ${PAUSE}|[a] ${PAUSE} ${COOLDOWN}) [between ${PAYMENTS}]`,
  ],
  resolve({ count, period, seconds, hours, amount }): Changes | HandOver {
    if (hours) return new HandOver('unsupported', { about: 'hours' })
    // Amid other words, "a day" is found as a length of time.
    const per = period ?? { [HOUR]: 'hour', [DAY]: 'day' }[(seconds ?? 0) * SECOND]
    if (count !== undefined && per) return change('frequency', per, { count })
    if (amount && per && per !== 'hour') return new HandOver('setBudget', { amount, period: per })
    if (count === undefined && seconds) return change('cooldown', '', { seconds })
    throw new Question(
      'How often may I pay? Say “no more than 5 payments a day”, or “wait 10 minutes between payments”.',
    )
  },
})
