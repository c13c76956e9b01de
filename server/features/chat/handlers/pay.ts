import { setImmediate } from 'node:timers/promises'
import type { Payment } from '../../../../shared/api/payments.ts'
import * as Money from '../../../../shared/money.ts'
import { list } from '../../../../shared/words.ts'
import type { Request } from '../../../actions/order.ts'
import { payeeCards, present } from '../../../actions/present.ts'
import { submit } from '../../../actions/submit.ts'
import * as Memories from '../../../memory/memories.ts'
import { caution } from '../../intent/model/wording.ts'
import { pin } from '../../names/pin.ts'
import { locate } from '../../names/request.ts'
import type { Handler, IntentOf, Turn } from '../handler.ts'
import { who } from '../words.ts'

async function requestsOf(turn: Turn, { payments }: IntentOf<'pay'>): Promise<Request[]> {
  const requests: Request[] = []
  for (const { to, amount, memo } of payments)
    requests.push({ kind: 'payment', ...(await locate(turn, to)), amount: Money.from(amount), memo })
  return requests
}

/** One line for the payments that met the same fate for the same reasons. */
function tell(payments: Payment[]): string[] {
  const groups = new Map<string, string[]>()
  for (const { verdict, reasons, note, ...payment } of payments) {
    const key = JSON.stringify([
      verdict,
      verdict === 'approve' ? note : reasons.map(({ message }) => message).join(' '),
    ])
    groups.set(key, [...(groups.get(key) ?? []), `${Money.usdc(payment.amount)} to ${who(payment)}`])
  }
  return [...groups].map(([key, each]) => {
    const [verdict, why] = JSON.parse(key)
    const [what, is] = [list(each), each.length > 1 ? 'are' : 'is']
    if (verdict === 'deny') return `I can’t pay ${what}. ${why}`
    if (verdict === 'hold') return `${what} ${is} waiting for you. ${why}`
    return why ? `${what} ${is} within your rules. ${why}` : `Sending ${what}.`
  })
}

/** The model's advice about a draft. It sees names and amounts, and no address. */
async function advise({ context, at, modelUp, memoryOff }: Turn, payments: object[]): Promise<string | undefined> {
  if (!context.model || !modelUp) return undefined
  const remembered = memoryOff ? [] : await Memories.list(at, ['limit', 'budget', 'goal', 'habit'])
  return caution(context.model, { payments, remembered: remembered.slice(0, 12).map(({ text }) => text.slice(0, 160)) })
}

export const pay: Handler<'pay'> = {
  async describe(turn, intent) {
    const requests = await requestsOf(turn, intent)
    const cardOf = await payeeCards(
      turn.at,
      requests.map(({ to }) => to),
    )
    const payments = requests.map(({ to, amount, memo, name }) => {
      const card = cardOf(to)
      return { to, amount: Money.format(amount), memo, ...card, name: name ?? card.name }
    })
    const facts = payments.map(({ name, amount, lastPaidAt }) => ({ name, amount, paidBefore: Boolean(lastPaidAt) }))
    return {
      summary: `Pay ${list(payments.map(({ name, to, amount }) => `${name ?? to} ${Money.usdc(amount)}`))}?`,
      caution: await advise(turn, facts),
      ...(payments.length === 1 ? payments[0] : { payments }),
    }
  },

  async act(turn, intent) {
    const { context, caller, key } = turn
    const actions = await submit(context, caller, { key, requests: await requestsOf(turn, intent) })
    // SQLite never yields, and the broadcast should leave before the reply is put together.
    await setImmediate()
    const pinned = await pin(context, caller, actions)
    const payments = await present(context, caller, actions)
    return {
      reply: [...tell(payments), ...pinned.notes].join('\n'),
      payments: payments.map(({ id }) => id),
      proposals: pinned.proposals,
      prompts: payments.some(({ reasons }) => reasons.some(({ code }) => code === 'NO_VAULT')) ? ['open:vault'] : [],
    }
  },
}
