import { type Address, type Hex, type TypedDataDefinition, toHex, zeroAddress } from 'viem'
import { getBlock, readContract } from 'viem/actions'
import { BursarError } from '../../shared/errors.ts'
import { factoryAbi, vaultAbi } from '../../shared/generated/abi.ts'
import { formatSpan, MINUTE, toSeconds } from '../../shared/time.ts'
import * as Deposit from '../../shared/typed-data/deposit.ts'
import * as Forms from '../../shared/typed-data/forms.ts'
import { toJson } from '../../shared/typed-data/json.ts'
import type { Relay, RelayRequest } from '../../shared/typed-data/relay.ts'
import type { Account } from '../api/account.ts'
import { OfflineError } from '../api/client.ts'
import { chainClient, throwChainError } from './network.ts'
import { sign } from './owner.ts'
import type { OwnerAction } from './owner-action.ts'
import { NoGasError, unknownOutcome } from './transact.ts'

/** How long a signed message stays valid. */
export const VALID_FOR = 10 * MINUTE
const MINING_TIMEOUT = 2 * MINUTE

type Message = {
  typedData: TypedDataDefinition<Record<string, unknown>, string>
  /**
   * Checks on the chain that the action happened. The server's word, such as that a vault is paused, is not trusted.
   */
  isDone(): Promise<boolean>
}

/** The vault that an action is for, with its nonce; or the factory that is to create one. */
type Target = { to: Address; nonce?: number }

/** When a message that is signed now stops being valid, in seconds. */
export async function nextDeadline(account: Account): Promise<bigint> {
  const { timestamp } = await getBlock(chainClient(account)).catch(throwChainError)
  return BigInt(Math.max(Number(timestamp), toSeconds(Date.now())) + toSeconds(VALID_FOR))
}

/** Builds the message to sign from the action and the chain. Nothing in it comes from the server. */
async function buildMessage(account: Account, action: OwnerAction, { to, nonce = 0 }: Target): Promise<Message> {
  const { config, owner } = account
  const { chainId, token } = config
  const chain = chainClient(account)
  const deadline = await nextDeadline(account)

  const { name, ...fields } = action
  if (name === 'CreateVault') {
    const form = { name, chainId, to, message: { owner, ...fields, deadline } } as Forms.Form
    const find = { address: to, abi: factoryAbi, functionName: 'vaultOf', args: [owner] } as const
    return { typedData: Forms.typedData(form), isDone: async () => (await readContract(chain, find)) !== zeroAddress }
  }
  if (action.name === 'Deposit') {
    const once = toHex(crypto.getRandomValues(new Uint8Array(32)))
    const message = { from: owner, to, value: action.amount, validAfter: 0n, validBefore: deadline, nonce: once }
    const deposit = { chainId, token, message }
    return {
      typedData: await Deposit.typedData(chain, deposit).catch(throwChainError),
      isDone: () => Deposit.isUsed(chain, deposit),
    }
  }
  const form = { name, chainId, to, message: { ...fields, nonce: BigInt(nonce), deadline } } as Forms.Form
  const read = { address: to, abi: vaultAbi, functionName: 'nonce' } as const
  return { typedData: Forms.typedData(form), isDone: async () => (await readContract(chain, read)) > nonce }
}

function ignoreOffline(error: unknown): undefined {
  if (!(error instanceof OfflineError)) throw error
}

/** Only the server says that it failed, and whoever has the signature can send it until its deadline. */
function reportedFailure({ note }: Relay): BursarError {
  const sentences = [
    'The server says that it did not go through.',
    note,
    `Your signature stays valid for up to ${formatSpan(VALID_FOR)}, so it could still be sent.`,
    'Check the vault before you sign again.',
  ]
  return new BursarError('OUTCOME_UNKNOWN', sentences.filter(Boolean).join(' '))
}

/** Refuses, before the wallet is asked anything, if the server cannot pay the fee either. */
export async function assertRelays({ api }: Account): Promise<void> {
  const gas = await api.get('/v1/gas').catch(ignoreOffline)
  if (!gas)
    throw new NoGasError(', and the server that would pay it does not answer. Start the server, or add some ETH')
  if (gas.payer === 'nobody') throw new NoGasError(', and this server has no agent to pay it')
}

/** Hands a signed message to the server with `post`, and returns the transaction's hash once the chain shows it done. */
export async function follow(
  { api }: Account,
  post: () => Promise<Relay>,
  { isDone, waitsForServer }: Pick<Message, 'isDone'> & { waitsForServer: boolean },
): Promise<Hex> {
  let state: Relay | undefined
  let isFirst = true
  for (const end = Date.now() + MINING_TIMEOUT; Date.now() < end; await new Promise((wake) => setTimeout(wake, 500))) {
    // The server sends a message at most once, so it is safe to repeat a request whose reply was lost.
    const answer = state ? api.get('/v1/relay/:id', { param: { id: state.id } }) : post()
    try {
      state = await answer
    } catch (error) {
      if (!(error instanceof BursarError)) throw error
      if (error instanceof OfflineError && !waitsForServer) throw error
      // Only a plain refusal of the first request shows that the server has not stored the message.
      if (!(error instanceof OfflineError))
        throw isFirst && error.status !== 500 ? error : unknownOutcome(`The server answered “${error.message}”`)
    }
    isFirst = false
    if (state?.txHash && (await isDone().catch(() => false))) return state.txHash
    if (state?.status === 'failed' || state?.status === 'expired') throw reportedFailure(state)
  }
  throw unknownOutcome(`${state?.note ?? ''} It is not mined yet`.trim())
}

/** Has the owner sign an action, which the server sends and pays for. Returns the transaction's hash once it is mined. */
export async function relay(account: Account, purpose: string, action: OwnerAction, target: Target): Promise<Hex> {
  const { api } = account
  await assertRelays(account)
  const { typedData, isDone } = await buildMessage(account, action, target)
  const signature = await sign(account, `${purpose} Bursar pays the network fee.`, typedData)
  const request = { name: typedData.primaryType as RelayRequest['name'], message: toJson(typedData).message, signature }
  return follow(account, () => api.post('/v1/relay', { json: request }), { isDone, waitsForServer: true })
}
