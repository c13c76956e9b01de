import { examples } from '../../intent/examples/index.ts'
import { HandOver } from '../../intent/intent.ts'
import { fitting, stems } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { type Changes, change, changing } from '../changes.ts'
import { define } from '../definition.ts'
import * as Earn from '../handlers/earn.ts'

const MONEY = '[my] [idle|spare] (money|usdc|funds|savings|cash)'
const PART = '({amount}|it [all]|all [of it]|everything|my money)'

export const opportunities = define({
  kind: 'opportunities',
  name: 'opportunities',
  help: { group: 'Earning', label: 'See where money could earn', say: 'where could my money earn?' },
  examples: examples.opportunities,
  slots: { amount: Slot.amount() },
  patterns: [
    `(where|how) (could|can|should|would) (${MONEY} (earn|grow)|i (earn|invest|get yield)) [more|interest|yield|something|the most] [[on] ${MONEY}]`,
    `[show [me]|list|any|what are] [the|my] [best] (opportunities|yields|yield|rates|markets|positions|earn|earning options)`,
    `what (is|am i) earning|(put|make) ${MONEY} (to work|work|earn)`,
  ],
  ...Earn.opportunities,
})

export const allocate = define({
  kind: 'allocate',
  name: 'allocate',
  help: { group: 'Earning', label: 'Put money in a market', say: 'put 200 in Steady Vault' },
  examples: examples.allocate,
  shownBy: 'opportunities',
  slots: {
    amount: Slot.required(Slot.amount(), 'How much?'),
    market: Slot.required(
      Slot.text(['(in|into) {@:market}', '(with|to) [the] {@:noun}']),
      'Into which market? Give its name, or ask “where could my money earn?”.',
    ),
  },
  patterns: [
    '((put|deposit|invest|move|park) {amount} (in|into)|(allocate|supply) {amount} (to|in|into)) {market}',
    '(invest|put [some] money) (in|into) {market}',
  ],
  // "Put 200 in the MacBook" names a goal, not a market.
  resolve: ({ amount, market }, scene) =>
    stems(market)[0] && fitting(scene, ['goal'], market)[0]
      ? new HandOver('setAside', { amount, goal: market })
      : { amount, market },
  ...Earn.allocate,
})

export const redeem = define({
  kind: 'redeem',
  name: 'redeem',
  help: { group: 'Earning', label: 'Take money out of a market', say: 'take it back out' },
  examples: examples.redeem,
  shownBy: 'opportunities',
  slots: { amount: Slot.amount(), market: Slot.text(['(from|of) {@:market}']) },
  patterns: [
    `(take|pull|get|move) ${PART} [back] out [of {market}]`,
    `(take out|pull out|redeem|cash out) [${PART}] [(from|of) {market}]`,
    `withdraw ${PART} from {market}`,
  ],
  ...Earn.redeem,
})

export const setRiskPolicy = define({
  ...changing,
  name: 'setRiskPolicy',
  help: { group: 'Earning', label: 'Change my risk policy', say: 'only use low risk markets' },
  examples: examples.setRiskPolicy,
  slots: {
    band: {
      ...Slot.choice({ low: 'low', medium: 'medium', high: 'high' }),
      find: ['(@: low|medium|high) risk|risk [level] (to|is) (@: low|medium|high)'],
    },
    invested: Slot.text(['{@:percent} [of my (money|balance)] (invested|in (markets|earn))']),
    not: Slot.flag('no|not|never|avoid'),
  },
  patterns: [
    '(only [use|allow]|use only|allow) (band: low|medium|high) risk [markets]|set [my|the] risk [level] to (band: low|medium|high)',
    'keep (at most|no more than) {invested:percent} [of my (money|balance)] (invested|in (markets|earn))',
    '[set|change|show|what is] [my|the] risk (policy|settings)',
  ],
  // "No high risk markets" names the band above the one meant, so the owner chooses on the screen.
  resolve({ band, invested, not }): Changes | HandOver {
    const changes = [
      ...(band && !not ? change('earnRisk', '', { band }).changes : []),
      ...(invested ? change('earnExposure', '', { percent: Number.parseFloat(invested) }).changes : []),
    ]
    return changes[0] ? { changes } : new HandOver('openScreen', { place: 'risk' })
  },
})
