import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Money from '../../../../../shared/money.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { Filter } from '../../../query/query.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { totalOfAll } from './left-out.ts'

// "What would that bring her total to?" counts on money that has not moved yet.

export const COUNTS_ON =
  /\b(?:would|will) (?:(?:that|this|it) (?:bring|make|take|put)|\w+ have (?:had|paid|spent|sent|got|received|earned|made)|\w+(?:['’]s)? total be)\b/i

const Expected = z.object({ amount: f.amount, direction: Filter.shape.direction, party: z.string().optional() })
export type Expected = z.infer<typeof Expected>

/** The intents whose sum is still to be paid or received. */
const TO_COME: Record<string, Filter['direction']> = {
  afford: 'out',
  iOwe: 'out',
  pay: 'out',
  sendInvoice: 'in',
  requestMoney: 'in',
  owedToMe: 'in',
  addLead: 'in',
}

/** The one sum still to come that the conversation is on, if the question counts on one. */
export function expectedIn(said: Said): Expected | undefined {
  const { last, change, unread } = said.scene
  // A figure in a message that was not understood is nearer than any topic.
  if (!(said.has('withThat') || COUNTS_ON.test(said.line.text)) || /\d/.test(unread ?? '')) return undefined
  const topic = TO_COME[last?.intent ?? ''] ? last : change
  const [frame, another] = topic?.frames ?? []
  if (!topic || !frame || another || (topic.intent === 'pay' && topic.stage !== 'waiting')) return undefined
  const { amount, payee, supposed, every } = frame.slots
  const party = Party.transform(nameOf).safeParse(payee).data
  return supposed || every ? undefined : Expected.safeParse({ amount, direction: TO_COME[topic.intent], party }).data
}

export const expected = Slot.custom({ schema: Expected, read: expectedIn })

export const ONLY_THE_PAST = 'This counts only what has happened so far, and nothing that is still to come.'

/** What the filters would come to with that sum. */
export async function withExpected(
  turn: Turn,
  filters: Filter[],
  toCome: Expected | undefined,
  today: string,
): Promise<Outcome[]> {
  if (!toCome) return []
  const fits = filters.some(
    ({ direction, party, span }) =>
      direction === toCome.direction && (span?.last ?? today) >= today && (!party || party === (toCome.party ?? party)),
  )
  const total = fits ? await totalOfAll(turn, filters) : undefined
  if (total === undefined) return [{ reply: ONLY_THE_PAST }]
  const more = Money.from(toCome.amount)
  return [{ reply: `With the ${Money.display(more)} that you spoke of, it would be ${Money.usdc(total + more)}.` }]
}
