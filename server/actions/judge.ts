import type { Address } from 'viem'
import { agentId } from '../../shared/actor.ts'
import type { Decision } from '../../shared/api/payments.ts'
import { BursarError } from '../../shared/errors.ts'
import * as Money from '../../shared/money.ts'
import type { Core } from '../core.ts'
import { type ActionRow, SignedApproval } from '../db/tables/core.ts'
import { type Scope, scope } from '../journal/journal.ts'
import { forAgent } from '../policy/disclosure.ts'
import { Input } from '../policy/input.ts'
import { evaluate, VERSION } from '../policy/policy.ts'
import { inputFor } from './facts.ts'
import { fundsOf } from './funds.ts'
import { kindOf } from './kinds/index.ts'
import type { Actor, Request } from './order.ts'
import { refresh } from './refresh.ts'
import { sheetApprovalOf } from './sheet.ts'

/** The verdict on an input, by the checks of its kind of action. It is a pure function. */
export function decide(input: Input): Decision {
  return evaluate(kindOf(input.request).checks, input)
}

/** A decision as the journal stores it, with all that is needed to replay it. */
export function journalled(input: Input, { verdict, reasons }: Decision): object {
  return { policy: VERSION, input: Input.encode(input), verdict, reasons }
}

export type Judgement = { request: Request; input: Input; decision: Decision }

/** Judges an order as a whole. A request that is denied by itself is left out of the order's total. */
export async function judge(core: Core, at: Scope, actor: Actor, requests: Request[]): Promise<Judgement[]> {
  const funds = await fundsOf(at)
  const alone: Judgement[] = []
  const seen = new Set<string>()
  for (const request of requests) {
    const input = await inputFor(core, at, actor, request, { funds })
    const same = `${request.to} ${request.amount}`
    if (seen.has(same)) input.facts.repeated = true
    seen.add(same)
    alone.push({ request, input, decision: decide(input) })
  }
  const rest = alone.filter(({ decision }) => decision.verdict !== 'deny')
  if (rest.length < 2) return alone
  const total = Money.sum(rest.map(({ request }) => request.amount))
  for (const judgement of rest) {
    Object.assign(judgement.input.request, { total, count: rest.length })
    judgement.decision = decide(judgement.input)
  }
  return alone
}

export type Rejudged = { action: ActionRow; input: Input; decision: Decision; journalled: object }

/**
 * Judges held, queued or submitted actions again, by the rules as they are now, and writes nothing. Give them oldest
 * first, and none that the snapshot shows as paid. Each is judged as if it were ordered now, after those before it
 * that still pass, so it never counts against itself.
 */
export async function judgeQueued(core: Core, at: Scope, actions: ActionRow[]): Promise<Rejudged[]> {
  const funds = await fundsOf(at, new Set(actions.map(({ id }) => id)))
  const judgements: Rejudged[] = []
  for (const action of actions) {
    const { kind, to, amount } = action
    const approval = SignedApproval.safeParse(action.approval).data
    // A scheduled run that was held, and that the owner then signed by itself or in a sheet, is the owner's own order.
    const signedAlone = action.verdict === 'hold' && approval?.id === action.id
    const takenOver = action.actor === 'schedule' && (signedAlone || sheetApprovalOf(action) !== undefined)
    const actor = { owner: at.owner, id: takenOver ? 'owner' : action.actor }
    const request = { kind, to, amount, name: action.detail?.name, detail: action.detail ?? {} }
    const input = await inputFor(core, at, actor, request, { funds, known: { repeated: false } })
    input.request.approved = action.approval !== null
    const decision = decide(input)
    if (decision.verdict === 'approve' && action.status !== 'held') funds.include(action)
    judgements.push({ action, input, decision, journalled: journalled(input, decision) })
  }
  return judgements
}

const FROM_SNAPSHOT = ['NO_VAULT', 'INSUFFICIENT_FUNDS', 'OVER_MANDATE', 'BELOW_RESERVE']

/** Whether a deposit, a new mandate or an `unpause` that the snapshot has not seen could change the verdict. */
export function restsOnSnapshot({ input, decision }: Judgement): boolean {
  if (kindOf(input.request).needsFreshVault) return true
  // An agent could time the extra read of the chain, so only the reasons that it is told may cause one.
  const { reasons } = agentId(input.request.actor) === undefined ? decision : forAgent(decision)
  return input.facts.vault?.paused === true || reasons.some(({ code }) => FROM_SNAPSHOT.includes(code))
}

/** Reads the vault again before a refusal. If the chain does not answer, nothing is decided. */
export async function lookAgain(core: Core, owner: Address): Promise<void> {
  try {
    await refresh(core, owner)
  } catch (error) {
    core.log.warn({ err: error }, 'The vault could not be read')
    throw new BursarError('CHAIN_UNAVAILABLE', 'The chain is not answering, so nothing was decided. Try again.', 503)
  }
}

/** The verdict that a request would get now. Nothing happens. */
export async function preview(core: Core, actor: Actor, request: Request): Promise<Decision> {
  const look = async (): Promise<Judgement> => {
    const input = await inputFor(core, scope(core, actor.owner), actor, request)
    return { request, input, decision: decide(input) }
  }
  const first = await look()
  if (!restsOnSnapshot(first)) return first.decision
  await lookAgain(core, actor.owner)
  return (await look()).decision
}
