import * as Agents from '../../../agents/agents.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { define } from '../../definition.ts'
import { apply } from './apply.ts'
import {
  type Amounts,
  added,
  amount,
  amountsOf,
  earlier,
  limits,
  monthly,
  most,
  NO_SUCH_PERIOD,
  per,
  TERMS,
} from './terms.ts'
import { isSame } from './which.ts'

type Terms = Amounts & { name: string }

const NOUN = '(agent|bot|assistant|script)'
const NO_NAME = /^(?:second|third|other|extra|separate) \w+$/i
const NEWCOMER = `(my|the|a|an) [new] (name: [{word}] {word} ${NOUN})`
const CALLED = '((call|name) it|it is called|its name is) {name}'
const GIVEN = `[(cap|limit) it (at|to)|give it|let it spend|it (can|should|may|will) (spend|get|have)|it gets] (${TERMS})`

export const connectAgent = define({
  name: 'connectAgent',
  kind: 'change',
  help: { group: 'Agents', label: 'Connect an agent', say: 'give my coding agent 20 a day, max 2 per payment' },
  examples: examples.connectAgent,
  shownBy: 'listAgents',
  slots: {
    amount,
    most,
    monthly,
    per,
    name: Slot.text([
      '(called|named|(call|name) it) {@:noun}',
      `for (my|the|a|an) [new] (@: [{word}] {word} ${NOUN})`,
      `(my|the|a|an) [new] (@: [{word}] {word} ${NOUN})`,
      `(connect|give|let|add|${NOUN} for|key for|token for|one for|hook up|set up) ({@:agent}|{@:noun})`,
      `my (@: ${NOUN})`,
      '{@:agent}',
    ]),
    earlier,
    another: Slot.flag('another|second|new|like|same|again|too|as well|reconnect'),
  },
  sequels: [
    {
      after: ['connectAgent', 'openScreen'],
      pattern: `${CALLED} [[,] [and|with] ${GIVEN}]|${GIVEN} [[,] [and] ${CALLED}]`,
      carry: ({ place = 'connect', ...before }, said) =>
        place === 'connect'
          ? {
              name: before.name,
              ...(!said.amount && { amount: before.amount, per: before.per }),
              earlier: amountsOf(before),
            }
          : undefined,
    },
  ],
  follow: added,
  redrafts: (own, other) =>
    other.name === 'connectAgent' && own.earlier ? { most: amountsOf(own).perPayment, ...own } : undefined,
  patterns: [
    `((give|allow) ${NEWCOMER}|let ${NEWCOMER} spend|(connect|add|set up) ${NEWCOMER} with) ${TERMS}`,
    `(connect|add|create|set up) (a|an) [new] ${NOUN} [(called|named) {name}] [with ${TERMS}]`,
    '[how (do|can) i] (set up|setup|use|connect) mcp',
  ],
  resolve({ name, another, ...said }, scene): Terms | HandOver {
    const { amount, per, most, monthly } = said
    const isKnown = name && (fitting(scene, ['agent'], name)[0] || /^(?:agent|bot)$/i.test(name))
    const agents = scene.memories.some(({ kind }) => kind === 'agent')
    if (isKnown && agents && amount && per && per !== 'other')
      return new HandOver('limitAgent', { agent: name, amount, per, most, monthly })
    const connected =
      name && !another ? fitting(scene, ['agent'], name).find(({ value }) => isSame(value.name, name)) : undefined
    if (connected && !amount) return new HandOver('listAgents', { agent: name, already: true })
    if (connected && !per) throw new Question('Is that a day, or per payment?')
    const title = NO_NAME.test(name ?? '') ? undefined : name && name.charAt(0).toUpperCase() + name.slice(1)
    const isOther = per === 'other' || per === 'week'
    const values = { name: title, ...amountsOf(isOther ? { ...said, amount: undefined } : said) }
    // With only a budget for the month, it may all go in one day.
    const { perMonth, perDay = perMonth, perPayment = perDay } = values
    if (title && perDay && perPayment && !isOther) return { name: title, perDay, perPayment, perMonth }
    const remark = amount && isOther ? NO_SUCH_PERIOD : undefined
    return new HandOver('openScreen', { place: 'connect', values, remark })
  },
  correct: (_, wanted) => new HandOver('connectAgent', wanted),
  describe: (_, terms) => ({ summary: `Connect “${terms.name}”, to spend up to ${limits(terms)}?` }),
  async act(turn, terms) {
    const proposed = `connect “${terms.name}”, to spend up to ${limits(terms)}. You then get its token and its MCP settings.`
    return apply(turn, [await Agents.connectChange(turn.at, terms)], { done: 'It is connected already.', proposed })
  },
})
