import { z } from 'zod'
import { BursarError } from '../../../../../shared/errors.ts'
import type * as Kinds from '../../../../../shared/kinds/index.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import type { Intent } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import type { Turn } from '../../definition.ts'
import { adjustable } from '../sums.ts'
import { period } from './periods.ts'

/** The figure after "to" is the new one, where a sentence also gives the old. */
const amount = Slot.amount({ zero: true, find: ['to {@:number}', '{@:money}', '{@:number}'] })

/** Takes the 150 of "150 is too high", which is the figure that is not wanted, out of the way of the amount. */
export const disliked = Slot.custom({
  schema: z.never(),
  scattered: true,
  find: [
    '{number} [(a|per) (day|week|month|payment)] (is|was|feels|seems|sounds) (way|far|a bit|a little|kinda|pretty|really|too)* (high|low|much|little|tight|generous|small|big|steep|a lot|not enough)',
  ],
  read: () => undefined,
})

/** Whether the verb before a figure raises it or lowers it. */
export function directionBefore({ line }: Said, end: number): 'up' | 'down' | undefined {
  const [verb, up] =
    /\b(?:(raise|increase|bump)|lower|reduce|drop|cut)\b(?!.*[,.;] )/.exec(Line.words(line, { start: 0, end })) ?? []
  return verb ? (up ? 'up' : 'down') : undefined
}

/** "Raise it 50" may mean by 50 or to 50, and "raise it to 50" may be a slip where it is 150 now. Neither is exact. */
export function checkDirection(said: Said, wanted: string | undefined, old: unknown): void {
  const { start = 0 } = said.range('amount') ?? {}
  const direction = directionBefore(said, start)
  if (!direction || !wanted) return
  const isStated = said.line.tokens[start - 1]?.word === 'to'
  const isAgainst = typeof old === 'string' && Money.from(wanted) < Money.from(old) === (direction === 'up')
  said.unsure ||= isAgainst || !isStated
  if (isAgainst && !isStated) throw new Question(`It is ${Money.usdc(old)} now. What should the new amount be?`)
}

/** The slots for the amount of a rule, which may be given by the one that it has now. */
export function amountOf(kind: Kinds.KindName): ReturnType<typeof adjustable> {
  function inForce(said: Said): unknown {
    const wanted = period.read(said, 'period') ?? said.scene.amended?.period
    const [only, another] = said.scene.memories.filter(
      (one) => one.kind === kind && (!wanted || one.subject === wanted),
    )
    return another || said.has('payee') || said.scene.amended?.payee ? undefined : only?.value.amount
  }
  function read(said: Said, name: string): string | undefined {
    const wanted = amount.read(said, name)
    checkDirection(said, wanted, inForce(said))
    // With no topic to go on from, an "and" follows an aside, which may have been about an agent.
    said.unsure ||= !said.scene.last && /^(?:and|also)$/.test(said.line.tokens[0]?.word ?? '')
    return wanted
  }
  return adjustable({ ...amount, read }, inForce)
}

export const payee = Slot.payee(['[to|for] {@:known}', '{@:person}'])

const EXCEPT =
  '(except|excluding|besides|(apart|aside) from|other than|but not|(all|everyone|everybody|anyone|agents|bots) but) [for|to] [my|the] ({name:known}|{name:agent})'

const EVERYONE = /\b(?:all|every\w*|anyone|anybody)\b/

/** Refuses "everyone except Raj", where the one name that a finder sees is the one that is not meant. */
export const noException = Slot.custom({
  schema: z.never(),
  read({ line }) {
    const end = line.tokens.length
    const [found] = scan(compile(EXCEPT, terms), line, [{ start: 0, end }])
    const [name] = found?.captures ?? []
    // In "except Raj, he can have 900", the rule is for Raj.
    const hasOwnSum = name && scan(compile('{number}', terms), line, [{ start: name.end, end }])[0]
    if (!name || (hasOwnSum && !EVERYONE.test(Line.words(line, { start: 0, end: name.start })))) return undefined
    throw new BursarError(
      'UNSUPPORTED',
      `I can’t leave ${Line.written(line, name)} out of a change, so I changed nothing. Ask for it with no exception, or name each one that it is for.`,
    )
  },
})

const OWN =
  /\b(?:my (?:own )?(?:\w+ )?(?:limit|budget|cap|spending)|myself|(?:let|limit|cap) me|i (?:can |may |want to )?(?:spend|pay)|you|every(?:one|body)|overall)\b/
const IT_SPENDS =
  /\b(?:(?:let|want|allow) it|it (?:can|may|should|must)) (?:\w+ ){0,2}(?:spend|buy|pay|ask|get|have)\b|\b(?:have|make) it ask\b/

/** The agent that a limit which names nobody is for: "it", or the one whose limits the message goes on from. */
export function impliedAgent(said: Said): string | undefined {
  const { last, subjects } = said.scene
  const words = Line.words(said.line)
  const isToBeStopped = last?.intent === 'stopAgent' && last.stage !== 'done'
  const isOnAgent = isToBeStopped || /^(?:(?:limit|pause|resume)Agent|listAgents)$/.test(last?.intent ?? '')
  // After "what has Claude been buying?", no other limit is in view.
  const wasAsked =
    /^(?:history|aboutAgentPayees)$/.test(last?.intent ?? '') && last?.frames[0]?.slots.agent !== undefined
  const goesOn = wasAsked || (isOnAgent && /^(?:and|also|plus)\b|\bits\b/.test(words))
  if (!subjects?.agent || said.has('payee') || OWN.test(words) || !(goesOn || IT_SPENDS.test(words))) return undefined
  said.unsure = true
  return subjects.agent
}

const OVERALL = /\b(?:total|overall|all|everything|altogether)\b/i
const NO_CATEGORY = /\b(?:general|own|current|daily|weekly|monthly)\b/i

/** The category that some words name as a kind of spending, where "my total spending" names none. */
export function categoryIn(said: Said | undefined, name: string): string | undefined {
  const words = said?.thing(name)?.replace(/ ?\bspending$/i, '')
  return words && !OVERALL.test(words) && !NO_CATEGORY.test(words) ? words : undefined
}

/** What was just asked about, where a budget that names nothing may be for that: "cap me at 30 a month" after coffee. */
export function impliedCategory(said: Said): string | undefined {
  const { last } = said.scene
  const { about } = /^(?:history|budgetLeft|listRules)$/.test(last?.intent ?? '') ? (last?.frames[0]?.slots ?? {}) : {}
  const [only, another] = [about].flat()
  if (!only || another || OVERALL.test(Line.words(said.line))) return undefined
  said.unsure = true
  return String(only)
}

/** After talk of an agent or of the vault's cap, a limit that names nobody may be meant for that. */
export async function followsOtherLimits(_turn: Turn, _args: unknown, last: Intent | undefined): Promise<boolean> {
  return last?.help.group === 'Agents' || last?.name === 'setMandate'
}

export function setsAgentLimits({ name }: Intent): boolean {
  return name === 'limitAgent' || name === 'connectAgent'
}
