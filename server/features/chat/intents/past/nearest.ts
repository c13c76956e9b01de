import * as Money from '../../../../../shared/money.ts'
import { nameOf } from '../../../intent/party.ts'
import type { Filter } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import { describeItem, describeSpan } from '../../../query/wording.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { todayOf } from './answer.ts'
import { recentPayments, type Which } from './payments.ts'
import { describeStatus, tellIfOnce } from './status.ts'

// An owner who is told that there is no such payment may pay again, so whatever comes near it is shown.

/** The parts of a question that are given up in turn, those that are most often misread or misremembered first. */
const LOOSENED = ['about', 'span', 'amount'] as const

function describeParts(turn: Turn, { payee, agent, amount, about, span }: Which): string {
  const parts = [
    amount && `of ${Money.usdc(amount)}`,
    agent && `by ${agent === '*' ? 'an agent' : agent}`,
    payee && `to ${nameOf(payee)}`,
    about && `for ${about}`,
    span && describeSpan(span, todayOf(turn)),
  ]
  return parts.filter(Boolean).join(' ')
}

/** The latest entry that fits, which may have been paid outside the vault, or before its recent payments. */
async function inLedger(
  turn: Turn,
  { payee, agent, amount, about, span }: Which,
  direction: Filter['direction'] = 'out',
): Promise<Outcome | undefined> {
  if (turn.memoryOff || agent || !(payee ?? amount ?? about)) return undefined
  const party = payee && ('ens' in payee ? payee.ens : (payee.name ?? payee.address))
  const filter = { direction, party, amount, words: about?.slice(0, 200), span }
  const [item] = (await run(turn.at, { filter, shape: { type: 'any' } })).items
  const where = item?.origin === 'typed' ? ' You told me of it, so I can’t check it on the chain.' : ''
  return item && { reply: `Your ledger has ${describeItem(item)}.${where}`, mentioned: [item.id] }
}

/** The answer where no recent payment fits all that was said. `ending` is what was said to have become of it. */
export async function nearest(
  turn: Turn,
  said: Which,
  { ending, once }: { ending?: string | undefined; once?: true | undefined },
): Promise<Outcome> {
  const [fitting] = await recentPayments(turn, said)
  const none = ['I find no recent payment', describeParts(turn, said), ending].filter(Boolean).join(' ')
  if (fitting) return merge([{ reply: `${none}. The latest:` }, await describeStatus(turn, fitting, undefined)])
  const entry = await inLedger(turn, said)
  if (entry) return entry
  let kept = said
  for (const part of LOOSENED.filter((name) => said[name])) {
    kept = { ...kept, [part]: undefined }
    if (!(kept.payee ?? kept.amount ?? kept.agent)) break
    const [action] = await recentPayments(turn, kept)
    const found = action ? await describeStatus(turn, action, undefined) : await inLedger(turn, kept)
    if (!found) continue
    const left = Object.fromEntries(LOOSENED.flatMap((name) => (kept[name] ? [] : [[name, said[name]]])))
    const reply = `The latest payment ${describeParts(turn, kept)} is below. I can’t match it with “${describeParts(turn, left)}”.`
    return merge([{ reply }, ...(once && action ? [await tellIfOnce(turn, action)] : []), found])
  }
  const received = await inLedger(turn, said, 'in')
  if (received) return merge([{ reply: `${none}, but such money came in.` }, received])
  return { reply: `${none}. I see only what goes through your vault, and what you tell me.` }
}
