import { examples } from '../../intent/examples/index.ts'
import { theOne } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { change, changing } from '../changes.ts'
import { define } from '../definition.ts'

export const stopAgent = define({
  ...changing,
  name: 'stopAgent',
  help: { group: 'Agents', label: 'Stop an agent', say: 'revoke the agent Claude' },
  examples: examples.stopAgent,
  slots: { agent: Slot.required(Slot.agent(), 'Which agent?') },
  patterns: ['(stop|revoke|disconnect) [the] [agent] {agent}'],
  resolve: ({ agent }, scene) =>
    change('agent', theOne(scene, ['agent'], agent, 'No agent has that name.').subject, null),
})
