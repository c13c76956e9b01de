import type { Page } from '../../../shared/api/fields.ts'
import type { Payment, PaymentQuery, PaymentRequest, Preview } from '../../../shared/api/payments.ts'
import { backlogRefusal } from '../../actions/backlog.ts'
import { NO_AGENT } from '../../actions/deliver.ts'
import { preview } from '../../actions/judge.ts'
import { list } from '../../actions/list.ts'
import type { Actor } from '../../actions/order.ts'
import { disclose, payeeCards, present } from '../../actions/present.ts'
import { submit } from '../../actions/submit.ts'
import type { Context } from '../../context.ts'
import { scope } from '../../journal/journal.ts'
import type { Caller } from '../auth/sessions.ts'
import { payDraft } from '../chat/buttons.ts'
import { pin } from '../names/pin.ts'
import { toRequest } from '../names/request.ts'

/** One payment, as the REST API and MCP both take it. */
export async function pay(context: Context, actor: Caller, key: string, body: PaymentRequest): Promise<Payment> {
  const drafted = await payDraft(context, actor, key, body)
  const actions = drafted ?? (await submit(context, actor, { key, requests: [await toRequest(context, body)] }))
  if (!drafted) await pin(context, actor, actions)
  return (await present(context, actor, actions))[0] as Payment
}

/** A page of the payments that an actor may see. An agent sees only its own. */
export async function listPayments(context: Context, actor: Actor, query: PaymentQuery): Promise<Page<Payment>> {
  // An agent may not search, because the results would reveal the owner's names for payees.
  const own = actor.id === 'owner' ? {} : { actor: actor.id, search: undefined }
  const { items, next } = await list(scope(context, actor.owner), { ...query, ...own })
  return { items: await present(context, actor, items, { withStanding: query.standing }), next }
}

export async function previewPayment(context: Context, actor: Actor, body: PaymentRequest): Promise<Preview> {
  const request = await toRequest(context, body)
  const { to } = request
  const at = scope(context, actor.owner)
  const decision = await preview(context, actor, request)
  const refusal = await backlogRefusal(at, actor, decision.verdict)
  const cardOf = await payeeCards(at, actor.id === 'owner' ? [to] : [])
  const note = refusal?.message ?? (context.chain.agent ? undefined : NO_AGENT)
  return { ...disclose(actor, decision), to, ...cardOf(to), note }
}
