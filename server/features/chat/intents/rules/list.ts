import { isAddress } from 'viem'
import { z } from 'zod'
import type { Memory } from '../../../../../shared/api/changes.ts'
import type { KindName } from '../../../../../shared/kinds/index.ts'
import { hasLapsed } from '../../../../../shared/kinds/limit.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { payeeCards } from '../../../../actions/present.ts'
import * as Memories from '../../../../memory/memories.ts'
import { examples } from '../../../intent/examples/index.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import { HandOver } from '../../../intent/intent.ts'
import { nameOf } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { locate } from '../../../names/request.ts'
import { define } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { stillWaiting } from '../../still-waiting.ts'
import { kindsOf, type List, listed, patternOf, whenEmpty } from '../personal/lists.ts'
import { SHOW } from '../phrases.ts'
import { categoryIn } from './slots.ts'

const LIMITS: KindName[] = ['limit', 'payeeLimit', 'budget', 'frequency', 'cooldown', 'reserve']
const ALL_RULES: List = {
  names: 'rules|settings',
  kinds: [...LIMITS, 'newPayees', 'trust', 'block', 'blockName', 'freeze'],
  empty: 'You have no rules yet, so I ask before every payment. Try “you can spend up to 100 without asking”.',
}
const RULES: List[] = [
  ALL_RULES,
  { ...ALL_RULES, names: '[spending] (limit|limits)|auto-approve|auto approve', kinds: LIMITS },
  {
    names: '[daily|weekly|monthly] (budget|budgets)',
    kinds: ['budget'],
    empty: 'You have no budget. To set one, say “spend at most 100 a week”.',
  },
  { names: 'reserve', kinds: ['reserve'], empty: 'You keep no reserve. To keep one, say “keep 200 in reserve”.' },
  {
    names: 'blocks|[who is on my] (blocklist|block list)|blocked [payees|addresses]|who (is|have i) blocked',
    kinds: ['block', 'blockName'],
    empty: 'Nobody is blocked.',
  },
  { names: 'trusted|who (is trusted|do i trust)', kinds: ['trust'], empty: 'You have marked nobody as trusted.' },
]

export const listRules = define({
  kind: 'recall',
  name: 'listRules',
  help: { group: 'Rules', label: 'See my rules', say: 'what limits have I got?' },
  examples: examples.listRules,
  slots: {
    payee: Slot.payee(['[for|on] {@:mention}', '{@:person}']),
    kinds: kindsOf(RULES),
    its: Slot.flag('its'),
    about: Slot.custom({
      schema: z.string(),
      read: (said) => categoryIn(seek(said, 'my {about:thing} budget'), 'about'),
    }),
  },
  sequels: [
    {
      after: ['setLimit', 'setBudget', 'setReserve'],
      pattern: '[confirm|check] [that] (it is|is it|my limit is|is my limit) still {number}',
      carry: () => ({}),
    },
    { after: ['block'], pattern: 'why (can not i|can i not) pay ({payee:known}|{payee:pronoun})', carry: () => ({}) },
  ],
  patterns: [
    `[${SHOW}] [all] [my|the|your] (${patternOf(RULES)})|what (${patternOf(RULES)}) (do (i|you) have|have i [got|set])`,
    'is ({payee:known}|{payee:person}) [still] (blocked|trusted)',
    'what is my {thing} budget',
  ],
  changedBy({ kinds = ['limit'], payee, about }, { memories }) {
    if (about) return new HandOver('setCategoryBudget', { category: about })
    const [only] = kinds.length === 1 ? kinds : []
    const [budget, another] = memories.filter(({ kind }) => kind === 'budget')
    if (only === 'budget') return new HandOver('setBudget', { period: another ? undefined : budget?.subject })
    return new HandOver(only === 'reserve' ? 'setReserve' : 'setLimit', { payee })
  },
  resolve({ kinds = ALL_RULES.kinds, payee, its, about }, { subjects }) {
    if (about) return new HandOver('budgetLeft', { about })
    return its && subjects?.agent ? new HandOver('listAgents', { agent: subjects.agent }) : { kinds, payee }
  },
  follow: (_, said) => said,
  async answer(turn, { kinds, payee }) {
    const to = payee && (await locate(turn, payee)).to
    const all = await Memories.list(
      turn.at,
      payee ? ALL_RULES.kinds : kinds.includes('budget') ? [...kinds, 'categoryBudget'] : kinds,
    )
    const concerns = ({ kind, subject }: Memory): boolean =>
      subject === to || (kind === 'blockName' && payee !== undefined && subject === Name.key(nameOf(payee)))
    const found = payee ? all.filter(concerns) : all
    const off = turn.memoryOff ? '\nMemory is off, so for now every payment waits for you.' : ''
    const ofPayees = /^(?:trust|block|unblock)$/
    const setting = turn.intents.flatMap(({ name, help }) =>
      help.group === 'Rules' || name === 'setCategoryBudget' || ofPayees.test(name) ? name : [],
    )
    const drafts = await Drafts.stillDrafts(turn.at, setting, payee && nameOf(payee))
    const waits = ofPayees.test(turn.unfinished?.intent ?? '') && (await stillWaiting(turn, drafts.join()))
    const pending = [...drafts, ...(waits ? [waits] : [])].map((line) => `\n${line}`).join('')
    if (found.length === 0)
      return {
        reply:
          (payee ? `No rule names ${nameOf(payee)}, so your general rules apply.` : whenEmpty(RULES, kinds)) + pending,
      }
    const cardOf = await payeeCards(
      turn.at,
      found.slice(0, 200).flatMap(({ subject }) => (isAddress(subject) ? subject : [])),
    )
    const general = await Memories.get(turn.at, 'limit')
    const describe = ({ kind, subject, text, value, signed }: Memory): string => {
      const name = isAddress(subject) && cardOf(subject).name
      const lapsed = kind === 'payeeLimit' && hasLapsed({ amount: String(value?.amount), signed }, general)
      return `${text}${name ? ` (${name})` : ''}${lapsed ? '. This has lapsed, so your general limit applies.' : ''}`
    }
    const outcome = listed('Your rules:', found, describe, 'rules')
    return { ...outcome, reply: outcome.reply + off + pending }
  },
})
