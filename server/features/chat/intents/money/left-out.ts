import { isDeepStrictEqual } from 'node:util'
import * as Dates from '../../../../../shared/dates.ts'
import { counted, list } from '../../../../../shared/words.ts'
import type { Scene } from '../../../intent/context.ts'
import { HandOver } from '../../../intent/intent.ts'
import { stems } from '../../../intent/remembered.ts'
import { type Definition, define, type Turn } from '../../definition.ts'
import { shownIn } from '../../shown.ts'
import { MONTHS } from '../personal/deadline.ts'
import { describeFlow, type Flow } from './flows.ts'
import type { Supposed } from './price.ts'

// Words that qualify a question leave a trace in an answer that used them. Any that left none are named as unused.

type Answered = { name: string; text: string; args: Record<string, unknown>; reply: string }
type Asked = Supposed & { until?: string; date?: string; length?: number; amount?: string; uncarried?: string[] }

const TIME = `(?:${MONTHS.join('|')}|spring|summer|autumn|fall|winter|christmas|xmas|easter|new year|payday|term|semester|(?:mon|tues|wednes|thurs|fri|satur|sun)day|next \\w+|then)\\b`
const COUNT = '(?:\\d+|an?|two|three|four|five|six|seven|eight|nine|ten|twelve|a few|a couple of)'
const REST_OF_CLAUSE = `(?:(?! (?:(?:can|could|will|would|do|am|should) (?:i|we)|how|what'?s?|when|is (?:it|that|there)|and|but|so)\\b)(?:[^,.;?!]|[,.]\\d))+`
const START = `(?:start|starting|beginning|from|as of) (?:in |on |from )?${TIME}`
/** The "if" of "I wonder if" opens the question itself. */
const NO_QUESTION = '(?<!\\b(?:know|see|check|ask|wonder|wondering|tell me|sure|ok|okay) )'
const CROSSES = '(?:stay|keep|go|be)\\w* (?:me )?(?:above|below|under|over|within)|blow|bust|break|exceed|eat into'
const EITHER = /\d\S* (?:\w+,? ){0,4}(?:or|vs\.?|versus) (?!so\b|less|more|not\b|some|there)(?:\w+ ){0,4}\W?\d/i
const SUPPOSES = /^(?:afford|safeToSpend|forecast|runway)$/
/** It asks for the same figure on purpose. */
const ONLY_LEFT = /^\D*\b(?:left|leave)(?: me| over| with| then| after that)*\W*$/i
const IDLE =
  /^(?:if|once|unless|after|before|until|till|assum\w*|suppos\w*|the|that|this|them|those|both|all|and|for|not|don|get|buy|bought|pay|paid|spend|day|week|month|every|\w\w?)$/
const NO_INCOME =
  /\b(?:nothing|no (?:\w+ )?(?:income|work|money|job|clients?|pay)|quit|laid off|fired|lo(?:se|st)|stop\w*|dr(?:y|ies) up)\b/

function has({ args }: Answered, ...names: string[]): boolean {
  return names.some((name) => args[name] !== undefined)
}

/** Only these two answers follow a supposed sum through time. The others take it to run from now on, for good. */
function timed({ name, args }: Answered): Flow[] {
  return /^(?:forecast|safeToSpend)$/.test(name) ? ((args.supposed ?? []) as Flow[]) : []
}

function isEchoed(part: string, { args, reply }: Answered): boolean {
  const held = stems([reply, ...((args.supposed ?? []) as Flow[]).map(({ what }) => what)].join(' '))
  return stems(part).some((word) => !IDLE.test(word) && held.includes(word))
}

function isDated(part: string, answered: Answered): boolean {
  if (has(answered, 'date', 'until', 'length', 'byThen', 'during', 'past')) return true
  const isThen = part.endsWith('then') && /, \d{4}/.test(answered.reply)
  return isThen || timed(answered).some(({ date }) => date) || isEchoed(part, answered)
}

/** A condition counts where the answer repeats its words, holds what it points at, or takes it for granted anyway. */
function isSupposed(part: string, answered: Answered): boolean {
  const { name, reply } = answered
  if (/\d/.test(part) && name !== 'goalProgress') return true
  if (isEchoed(part, answered) || has(answered, 'hoped', 'weekly', 'monthly', 'lump', 'target', 'like')) return true
  if (NO_INCOME.test(part)) return /nothing com|^Safe|^By/.test(reply)
  if (new RegExp(`^(?:un)?til|^before|\\b${TIME}`).test(part) && has(answered, 'date', 'until', 'length')) return true
  if (/^(?:un)?til|^before/.test(part)) return /\b(?:takes?|lasts|to go|due on)\b/.test(reply)
  const points = /\b(?:it|that|this|them|those|both|everything|goals?|savings|bills)\b/.test(part)
  const isHeld = has(answered, 'supposed', 'amount') || /^(?:convert|goalProgress)$/.test(name)
  return points && (isHeld || /, less |aside/.test(reply)) && !/no date ahead/.test(reply)
}

/** A length of time may have been read as a date, which counts only if the answer looks ahead to no other. */
function isSpanned(part: string, answered: Answered): boolean {
  if (/(?:night|day)s?$/.test(part) && ((answered.args.supposed ?? []) as Flow[]).some(({ times }) => times))
    return true
  if (has(answered, 'length', 'months', 'quantity', 'stay', 'worked') || timed(answered).some(({ times }) => times))
    return true
  if (part.endsWith(' a year')) return /a year/i.test(answered.reply)
  return /, \d{4}|Over \d+ days/.test(answered.reply) && has(answered, 'date', 'until') && !/\bby /i.test(answered.text)
}

const KINDS: [words: string, isUsed: (part: string, answered: Answered) => boolean][] = [
  [`${COUNT} (?:days|times|nights) a week`, (_, { name }) => !SUPPOSES.test(name)],
  [START, (_, answered) => timed(answered).some(({ date }) => date) || answered.reply.includes('Starting on')],
  [`(?:for|over) (?:the next |just |only )?${COUNT} (?:more )?(?:night|day|week|month|year)s?\\b`, isSpanned],
  [`(?:by|before|until|till|til|through|during|over|in(?= the)) (?:the )?(?:end of )?(?:the )?${TIME}`, isDated],
  [`${NO_QUESTION}(?:if|unless|once|assuming|as long as|after|before|until|till) ${REST_OF_CLAUSE}`, isSupposed],
  [`(?:${CROSSES}) (?:it|that|this)\\b(?! down)`, (_, { reply }) => /budget|set aside/.test(reply)],
  [
    'how much (?:more|extra|less)\\b',
    (_, { reply }) => /short|more|less|to go|left|leave|spare|Safe|differ/.test(reply),
  ],
  ['(?:that|it|this) leaves?\\b', (_, { reply }) => !/^(?:Spread over|Over) a year/.test(reply)],
]

export function unusedParts(answered: Answered): string[] {
  const parts = KINDS.flatMap(([words, isUsed]) =>
    (answered.text.match(new RegExp(`\\b${words}`, 'gi')) ?? []).filter((one) => !isUsed(one.toLowerCase(), answered)),
  )
  return [...new Set(parts)].filter((part) => !parts.some((other) => other !== part && other.includes(part)))
}

/** Whether "A or B" has a figure on each side, and the answer adds them up or takes one without comparing them. */
export function isUncompared({ text, reply }: Answered): boolean {
  return EITHER.test(text) && !/\b(?:(?:less|more|cheaper) than|the same)\b/.test(reply)
}

/** What the last question supposed or looked ahead to, and this one neither keeps nor replaces. */
function uncarried(name: string, now: Asked, { last }: Scene): string[] {
  if (!last || !SUPPOSES.test(name) || !(SUPPOSES.test(last.intent) || last.intent === 'balance')) return []
  const { supposed = [], unpriced = [], hoped, until, date = until, length }: Asked = last.frames.at(-1)?.slots ?? {}
  const [held, isTimed] = [JSON.stringify(now).toLowerCase(), now.until ?? now.date ?? now.length]
  const isKept = ({ way, amount, what }: Flow): boolean =>
    [amount, what].some((part) => part && held.includes(`"${part}"`)) ||
    (way === 'in' && now.hoped !== undefined) ||
    (name === last.intent && Boolean(now.supposed?.some((flow) => flow.way === way)))
  const horizon = date ? `the time until ${Dates.format(date)}` : length && `the ${counted(length, 'day')}`
  return [
    ...supposed.filter((flow) => !isKept(flow)).map((flow) => `the ${describeFlow(flow)}`),
    ...unpriced.filter((what) => !held.includes(`"${what}"`)),
    ...(hoped && now.hoped === undefined && !held.includes('"way":"in"') ? ['the money that may come in'] : []),
    ...(horizon && last.intent !== 'afford' && name !== 'runway' && !isTimed ? [horizon] : []),
  ]
}

/** Whether a message changed nothing in the question before it. */
function isAskedAgain(name: string, slots: object, { last }: Scene): boolean {
  const plain = (one: object = {}): unknown => JSON.parse(JSON.stringify({ ...one, stated: undefined }))
  return SUPPOSES.test(name) && last?.intent === name && isDeepStrictEqual(plain(slots), plain(last.frames[0]?.slots))
}

/** Defines a question whose answer names each qualifying part that left no trace in it. */
export const defineFigure: typeof define = (own): Definition => {
  const definition = define(own)
  if (!('answer' in definition)) return definition
  const { name, resolve, answer } = definition
  return {
    ...definition,
    resolve(slots, scene, intents) {
      const args = resolve ? resolve(slots, scene, intents) : slots
      if (args instanceof HandOver) return args
      if (isAskedAgain(name, slots as object, scene)) return { ...(args as Asked), again: true }
      const dropped = uncarried(name, args as Asked, scene)
      return dropped[0] ? { ...(args as Asked), uncarried: dropped } : args
    },
    async answer(turn: Turn, given: unknown) {
      const { uncarried, again, ...args } = given as Asked & { again?: true }
      const outcome = await answer(turn, args)
      const answered = { name, text: turn.text, args, reply: outcome.reply }
      // A calculation accounts for its own words.
      if (!/\d USDC/.test(outcome.reply) || 'calculation' in args) return outcome
      if (isUncompared(answered)) return { reply: 'I can’t compare those, so I give no figure. Ask about each.' }
      const unused = unusedParts(answered).map((words) => `“${words.trim().slice(0, 60)}”`)
      const own = unused[0] && `I couldn’t use ${list(unused)}, so this answer leaves that out.`
      const earlier = uncarried && `This leaves out ${list(uncarried)} from your last question.`
      const isSame =
        again && !own && !ONLY_LEFT.test(turn.text) && isDeepStrictEqual(shownIn(outcome), turn.before.shown)
      const same = isSame && 'Those are the same figures as before: I found nothing new to count in your message.'
      return { ...outcome, reply: [outcome.reply, own, earlier, same].filter(Boolean).join('\n') }
    },
  }
}
