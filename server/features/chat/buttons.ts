import type { ChatReply } from '../../../shared/api/chat.ts'
import type { PaymentRequest } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Payee from '../../../shared/reading/payee.ts'
import { byKey } from '../../actions/submit.ts'
import type { Context } from '../../context.ts'
import type { DraftContent } from '../../db/tables/chat.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import { transact } from '../../journal/journal.ts'
import type { Caller } from '../auth/sessions.ts'
import { carryOut } from './carry-out.ts'
import * as Conversation from './conversation.ts'
import type { Turn } from './definition.ts'
import * as Drafts from './drafts.ts'
import { replied, toReply } from './reply.ts'
import { begin } from './turn.ts'

// A button does what its word would do if it were typed, and moves the dialogue on by the same events.

async function tapYes(turn: Turn, id: string, check?: (content: DraftContent) => void): Promise<ChatReply> {
  const outcome = await carryOut(turn, id, check)
  const pending = await transact(turn.context, turn.at.owner, async (tx) =>
    Conversation.apply(tx, turn.caller.session, [
      { type: 'confirmed', drafts: [id] },
      await replied(tx, outcome, outcome),
    ]),
  )
  return toReply(turn, outcome, pending)
}

export async function confirm(context: Context, caller: Caller, id: string): Promise<ChatReply> {
  return tapYes(await begin(context, caller, ''), id)
}

export function dismiss(context: Context, { owner, session }: Caller, id: string): Promise<void> {
  return transact(context, owner, async (tx) => {
    if (!(await Drafts.withdraw(tx, id)))
      throw new BursarError('DRAFT_CLOSED', 'That draft was already confirmed.', 409)
    await Conversation.apply(tx, session, [{ type: 'declined', drafts: [id] }])
  })
}

/** Starts a new chat: nothing said so far is followed up, and its open drafts are dropped. */
export function startAfresh(context: Context, { owner, session }: Caller): Promise<void> {
  return transact(context, owner, async (tx) => {
    for (const id of await Conversation.reset(tx, session)) await Drafts.withdraw(tx, id)
  })
}

/** Confirms a payment draft through `POST /v1/payments`. Undefined if the key is not a draft's id. */
export async function payDraft(
  context: Context,
  caller: Caller,
  key: string,
  body: PaymentRequest,
): Promise<ActionRow[] | undefined> {
  if (caller.id !== 'owner' || !Drafts.ID.test(key)) return undefined
  const turn = await begin(context, caller, '')
  const { address, ens } = Payee.parse(body.to, { chainId: context.chain.id, token: context.chain.token })
  const { payments } = await tapYes(turn, key, ({ intent, card, names }) => {
    const same = card.to === (ens === undefined ? address : new Map(names).get(ens)) && card.amount === body.amount
    if (intent.kind !== 'pay' || !same || (body.memo && body.memo !== card.memo))
      throw new BursarError('IDEMPOTENCY_CONFLICT', 'This Idempotency-Key is a draft of something else.', 409)
  })
  const ordered = await byKey(turn.at, caller, key)
  // A payment that settles up has a key of its own, which comes from the debts.
  const [settling] = ordered[0] ? [] : payments
  return settling ? turn.at.sql.selectFrom('actions').selectAll().where('id', '=', settling.id).execute() : ordered
}
