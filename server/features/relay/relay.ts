import type { Address, Hex } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import { MINUTE, SECOND } from '../../../shared/time.ts'
import type { MoveRequest, Relay, RelayRequest } from '../../../shared/typed-data/relay.ts'
import { describeRevert } from '../../actions/settle/refusals.ts'
import * as Calls from '../../chain/calls.ts'
import { estimate } from '../../chain/direct.ts'
import { verify } from '../../chain/signature.ts'
import { type Transport, WouldRevertError } from '../../chain/transport.ts'
import type { Core, Effects } from '../../core.ts'
import { type Scope, scope, transact } from '../../journal/journal.ts'
import { gasFundsOf } from '../gas/gas.ts'
import { afterDeploying } from './deploy-wallet.ts'
import { type Bound, bind, type Signed } from './message.ts'
import { bindMove } from './move.ts'
import { get } from './status.ts'

/** How long a message may stay unmined. The owner is waiting at a screen, and would not expect it any later. */
const QUEUED_FOR = 5 * MINUTE

export const relayEffects: Effects = {
  async wipe(_, { sql, owner }, { value }) {
    if (value) await sql.deleteFrom('relays').where('owner', '=', owner).execute()
  },
}

/** The id of the message that uses this vault nonce or deposit nonce, if one is being sent or has succeeded. */
async function holder({ sql, owner }: Scope, slot: string): Promise<Hex | undefined> {
  const row = await sql
    .selectFrom('relays')
    .innerJoin('calls', 'calls.id', 'relays.callId')
    .select('relays.id')
    .where('relays.owner', '=', owner)
    .where('slot', '=', slot)
    .where('status', 'in', ['queued', 'signed', 'succeeded'])
    .executeTakeFirst()
  return row?.id
}

/** Simulates the call, and refuses it if it would revert or if there is too little to pay for it. */
async function simulate(
  core: Core,
  transport: Transport,
  owner: Address,
  call: { to: Address; data: Hex },
): Promise<void> {
  const gas = await estimate(core.chain.client, transport.agent, { ...call, gas: null }).catch((error) => {
    throw error instanceof WouldRevertError ? new BursarError(error.code, describeRevert(error.revert), 422) : error
  })
  if (gas > Calls.MAX_GAS)
    throw new BursarError('NOT_RELAYED', 'That takes more gas than this server relays at once.', 422)
  const { funds, budget, cap } = await gasFundsOf(core, transport, owner)
  const cost = BigInt(gas) * cap
  const advice = 'With a little ETH, your wallet can send it itself.'
  if (cost > budget)
    throw new BursarError('OVER_GAS_BUDGET', `Your gas budget for the last 24 hours is used up. ${advice}`, 429)
  if (funds !== null && cost > funds) throw new BursarError('OUT_OF_GAS', `This server is out of gas. ${advice}`, 503)
}

function transportOf({ chain }: Core): Transport {
  if (!chain.transport) throw new BursarError('NO_AGENT', 'This server has no agent key, so it relays nothing.', 503)
  return chain.transport
}

/** The same message again gets the same answer. */
async function send(core: Core, transport: Transport, owner: Address, message: Signed): Promise<Relay> {
  const { clock } = core
  const { name, id, slot, deadline, call } = message
  const taken = async (): Promise<boolean> => (await holder(scope(core, owner), slot)) === id
  if (await taken()) return get(core, owner, id)

  const expiresAt = Math.min(clock.now() + QUEUED_FOR, Number(deadline) * SECOND)
  try {
    if (expiresAt <= clock.now()) throw new BursarError('SIGNATURE_EXPIRED', 'That has expired. Sign it again.', 422)
    await message.check()
    await simulate(core, transport, owner, call)
  } catch (error) {
    // After a double click, the first request may have gone through meanwhile, which makes this one fail.
    if (!(await taken())) throw error
  }

  await transact(core, owner, async (tx) => {
    const other = await holder(tx, slot)
    if (other === id) return
    if (other) throw new BursarError('RELAY_PENDING', 'Something else that you signed is on its way. Wait for it.', 409)
    // With no gas given, the sender simulates it once more just before it signs.
    const callId = await Calls.enqueue(tx, { ...call, expiresAt })
    await tx.sql
      .insertInto('relays')
      .values({ owner, id, name, slot, callId })
      .onConflict((conflict) => conflict.columns(['owner', 'id']).doUpdateSet({ callId }))
      .execute()
    const summary = 'You signed a message for Bursar to send, and it pays the network fee'
    await tx.record({ type: 'relay.queued', subject: id, summary, data: { name } })
  })
  return get(core, owner, id)
}

/** Sends a message that the owner signed, at the server's expense. */
export async function relay(core: Core, owner: Address, request: RelayRequest): Promise<Relay> {
  const { chain } = core
  const { name } = request
  const transport = transportOf(core)
  const candidates = await bind(chain, owner, request)
  const hashes = candidates.map(({ id }) => id)
  const { index, signature, deployment } = await verify(chain, { owner, hashes, signature: request.signature })
  const message = candidates[index] as Bound
  const signed = message.call(signature)
  // An owner who has a vault is deployed already.
  const call = deployment && name === 'CreateVault' ? await afterDeploying(chain, deployment, signed) : signed
  return send(core, transport, owner, { ...message, name, call })
}

/** Sends an owner's move to version 2 as one transaction, at the server's expense. */
export async function relayMove(core: Core, owner: Address, request: MoveRequest): Promise<Relay> {
  return send(core, transportOf(core), owner, await bindMove(core.chain, owner, request))
}
