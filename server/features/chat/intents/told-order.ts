import * as Line from '../../intent/grammar/line.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { everywhere } from '../../intent/grammar/seek.ts'
import type { Party } from '../../intent/party.ts'
import { orderSlots } from './order.ts'

// The payee and the memo of an order that is one clause of a longer sentence.

/** The payee of the second part of "send Bob 15 for lunch and 8 for coffee", which names nobody. */
function samePayee(said: Said): Party | undefined {
  const before = { start: 0, end: said.range('amount')?.start ?? 0 }
  const isSecond = /\d.* (?:and|then|,)(?: another)?$/.test(Line.words(said.line, before))
  if (!isSecond || said.scene.amended || !(said.has('memo') || said.has('when'))) return undefined
  const [only, another] = everywhere(said, '(pay|send|give|to) ({payee:known}|{payee:pronoun})')
  if (!only || another || everywhere(said, '{known}')[1]) return undefined
  said.unsure = true
  return only.partyIfAny()
}

/** Where the words after a "for" run on into the rest of the sentence, or name no thing. */
const NO_PURPOSE =
  / (?:so|because|bc|cos|cuz) .*|^(?:(?:me|us)(?: at .*)?|him|her|them|that|this|the same(?: thing)?|two|three|four|five|six)$/i

function purposeOf(said: Said, name: string): string | undefined {
  const text = orderSlots.memo.read(said, name)
  const isOwn = said.has('marked') || said.line.tokens[said.range(name)?.start ?? -1]?.type === 'quote'
  return isOwn ? text : text?.replace(NO_PURPOSE, '') || undefined
}

export const toldSlots: typeof orderSlots = {
  ...orderSlots,
  payee: { ...orderSlots.payee, read: (said, name) => orderSlots.payee.read(said, name) ?? samePayee(said) },
  memo: { ...orderSlots.memo, read: purposeOf },
}
