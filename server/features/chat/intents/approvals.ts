import { examples } from '../../intent/examples/index.ts'
import { define } from '../definition.ts'
import * as Waiting from '../handlers/waiting.ts'
import { SHOW } from './phrases.ts'

export const waiting = define({
  kind: 'waiting',
  name: 'waiting',
  help: { group: 'Questions', label: 'See what is waiting', say: 'what’s waiting?' },
  examples: examples.waiting,
  slots: {},
  patterns: [
    '(what [payments] (is|are)|[is [there]] anything) [still] (waiting|pending|held|on hold) [for (me|[my] approval)]',
    '(what|[does] anything) (needs|need) (me|my (approval|signature))|(what do i|do i) (need|have) to (approve|sign) [anything]',
    `[${SHOW}|any] [my|the] ([pending] approvals|(held|pending|waiting) payments)`,
  ],
  ...Waiting.waiting,
})
