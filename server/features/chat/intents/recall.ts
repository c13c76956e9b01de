import { z } from 'zod'
import type { KindName } from '../../../../shared/kinds/index.ts'
import { examples } from '../../intent/examples/index.ts'
import * as Slot from '../../intent/slot.ts'
import { define } from '../definition.ts'
import * as Recall from '../handlers/recall.ts'
import { SHOW } from './phrases.ts'

const LIMITS: KindName[] = ['limit', 'payeeLimit', 'budget', 'frequency', 'cooldown', 'reserve']
const LISTS: [names: string, kinds: KindName[]][] = [
  ['rules|settings', [...LIMITS, 'newPayees', 'trust', 'block', 'blockName', 'freeze']],
  ['[spending] (limit|limits)', LIMITS],
  ['[daily|weekly|monthly] (budget|budgets)', ['budget']],
  ['reserve', ['reserve']],
  ['[savings] (goal|goals)|progress', ['goal']],
  ['contacts|payees|address book', ['contact']],
  ['blocks|blocklist|blocked (payees|addresses)', ['block', 'blockName']],
  ['habit|habits', ['habit']],
  ['leads|deadlines|gigs', ['lead']],
  ['preferences', ['preference']],
  ['notes', ['note']],
  ['name|job', ['identity']],
  ['time zone|timezone', ['timeZone']],
  ['who (is|have i) blocked', ['block', 'blockName']],
  ['who (is trusted|do i trust)', ['trust']],
  ['memory|memories', []],
]

const LIST = LISTS.map(([names], index) => `(list${index}: ${names})`).join('|')

export const recall = define({
  kind: 'recall',
  name: 'recall',
  help: { group: 'About you', label: 'See what you remember', say: 'what do you know about me?' },
  examples: examples.recall,
  slots: {
    kinds: Slot.custom<string[]>({
      schema: z.array(z.string()),
      read: (said) => LISTS.find((_, index) => said.has(`list${index}`))?.[1],
      find: [LIST],
    }),
    about: Slot.text(),
  },
  patterns: [
    `[${SHOW}] [all] [my|the|your] (${LIST})|what (${LIST}) do (i|you) have`,
    'what do you (know|remember) [about me]|what have i told you|who am i|do you (know|remember) me',
    '(what do you (know|remember)|what did i (say|tell you)) about {about:phrase}',
    'do you remember {about:phrase}',
    "who is {about:known}|what is {about:known} 's address",
  ],
  resolve: ({ kinds = [], about }) => ({ kinds, about }),
  ...Recall.recall,
})

export const goalProgress = define({
  kind: 'recall',
  name: 'goalProgress',
  help: { group: 'Ledger and goals', label: 'See how my goals are going', say: 'what am I saving for?' },
  examples: examples.goalProgress,
  slots: { about: Slot.goal() },
  patterns: [
    'what am i saving [up] for',
    'how (much (have i|did i) (saved|save|set aside)|(close|far) am i) [(for|to|from|towards) {about:phrase}] [goal]',
    'how (is|are) (my|the) [{about:phrase}] (goal|goals|fund|savings) [going|doing|coming along]',
    'how am i doing (on|with) (my|the) [{about:phrase}] (goal|goals|fund)',
    'how much (more do i need|is left to save) [for {about:phrase}]',
    '(how long (until|till|before) i can|when (can|will) i [be able to]) (buy|afford) {about:phrase}',
  ],
  resolve: ({ about }) => ({ kinds: ['goal'], about: about?.replace(/^goals?$/i, '') || undefined }),
  ...Recall.recall,
})
