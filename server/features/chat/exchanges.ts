import type { Scope } from '../../journal/journal.ts'
import type { Event } from '../intent/dialogue.ts'
import * as Tokens from '../intent/grammar/tokens.ts'
import type { Kind, Understood } from '../intent/intent.ts'
import * as Conversation from './conversation.ts'
import type { Outcome, Turn } from './definition.ts'
import { LEAVE_OUT } from './intents/past/sequels.ts'
import { definitionOf } from './steps.ts'

// People build on what they have just said, whether or not it was understood.

const MAX_MESSAGE = 300
const MAX_REPLY = 1000
const HAS_FIGURE = /\d USDC/
const SUM = /\d%|\d [^\d]*\d/
const FIGURES: Kind[] = ['balance', 'history', 'summary', 'afford', 'recall', 'schedules']

/** A message this short goes on from the one before, unless the grammar reads it whole. */
const SHORT = 4
const BUILDS_ON =
  /^(?:(?:ok|oh|hmm|no|,|\.) )*(?:and|so|but|plus|minus|now|then|what (?:about|if))\b|\b(?:that|it|those|these|them|then|both|still|instead|too|s?he|him|her|this(?! (?:day|week|month|year)))\b/

/** Whether a message got a fixed answer, whose figures are examples. */
function isGeneral(turn: Turn, intents: Understood[]): boolean {
  return intents.every((one) => definitionOf(turn, one).aside || one.intent === 'unsupported')
}

/** Whether a message asked for something and got neither a figure nor a card. Talk of other things is no such miss. */
function isMissed(turn: Turn, intents: Understood[], { reply, drafts }: Outcome): boolean {
  if (isGeneral(turn, intents)) return SUM.test(turn.text)
  if (HAS_FIGURE.test(reply) || drafts?.[0]) return false
  return intents.some((one) => {
    if (one.intent === 'unknown') return one.args.near !== undefined || /\d/.test(turn.text)
    return !definitionOf(turn, one).acts && Boolean(one.problem ?? one.unused ?? one.intent === 'convert')
  })
}

export function exchanged(turn: Turn, intents: Understood[], outcome: Outcome): Event {
  const isSum = intents.some(({ intent }) => intent === 'convert') || undefined
  if (turn.memoryOff && !isSum) return { type: 'exchanged', exchange: { message: '', reply: '' } }
  const shown = [...(outcome.drafts ?? []).map(({ summary }) => summary), outcome.reply]
  const reply = isGeneral(turn, intents) ? '' : shown.join('\n')
  const missed = isMissed(turn, intents, outcome) || undefined
  const exchange = { message: turn.text.slice(0, MAX_MESSAGE), reply: reply.slice(0, MAX_REPLY), missed, isSum }
  return { type: 'exchanged', exchange }
}

/** Names the message that was not understood, beside a figure for one that builds on it. */
export async function afterMiss(at: Scope, turn: Turn, intents: Understood[], { reply }: Outcome): Promise<string> {
  const givesFigure = intents.some(({ kind, intent }) => FIGURES.includes(kind) || intent === 'convert')
  if (!givesFigure || !HAS_FIGURE.test(reply)) return ''
  const words = Tokens.split(turn.text).map(({ word }) => word)
  const isShort = words.filter((word) => /\w/.test(word)).length <= SHORT
  const buildsOn =
    (isShort && intents.some(({ certainty }) => certainty === 'guess')) || BUILDS_ON.test(words.join(' '))
  // A tap on a button has the earlier message read again.
  const isTaken = turn.text === LEAVE_OUT || turn.intents.some(({ help }) => help.label === turn.text)
  if (!buildsOn || isTaken) return ''
  const before = await Conversation.lastExchange(at, turn.caller.session)
  if (!before?.missed) return ''
  return `I didn’t follow “${before.message.slice(0, 80)}”, so this may leave that out.`
}
