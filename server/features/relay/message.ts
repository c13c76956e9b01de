import { type Address, erc20Abi, type Hex, hashTypedData, zeroAddress } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import { factoryAbi, vaultAbi } from '../../../shared/generated/abi.ts'
import { usdc } from '../../../shared/money.ts'
import * as Deposit from '../../../shared/typed-data/deposit.ts'
import * as Forms from '../../../shared/typed-data/forms.ts'
import type { Relay, RelayRequest } from '../../../shared/typed-data/relay.ts'
import type { Chain } from '../../chain/chain.ts'

type Call = { to: Address; data: Hex }

/** A message bound to its owner's own contracts. The request names no target and holds no calldata. */
export type Bound = {
  id: Hex
  slot: string
  /** In seconds. */
  deadline: bigint
  call(signature: Hex): Call
  /** Refuses what the contract would refuse, with a clearer message. */
  check(): Promise<void>
}

/** A message whose signature has been checked, with the call that carries it. */
export type Signed = Omit<Bound, 'call'> & { name: Relay['name']; call: Call }

export function relayError(message: string): BursarError {
  return new BursarError('NOT_RELAYED', message, 422)
}

async function deposit(chain: Chain, owner: Address, vault: Address, terms: Deposit.Deposit): Promise<Bound> {
  const { from, to, value, validBefore, nonce } = terms.message
  if (from !== owner || to !== vault) throw relayError('Only a transfer from your wallet to your vault is relayed.')
  if (value === 0n) throw relayError('A deposit must be above zero.')
  return {
    id: hashTypedData(await Deposit.typedData(chain.client, terms)),
    slot: `deposit:${nonce}`,
    deadline: validBefore,
    call: (signature) => Deposit.call(terms, signature),
    async check() {
      const balance = await chain.client.readContract({
        address: chain.token,
        abi: erc20Abi,
        functionName: 'balanceOf',
        args: [owner],
      })
      if (balance < value) throw new BursarError('INSUFFICIENT_FUNDS', `Your wallet holds only ${usdc(balance)}.`, 422)
    },
  }
}

/** Each vault counts its nonces from zero, so each version has slots of its own. */
export function slotOf(version: 1 | 2, nonce: bigint): string {
  return `${version === 1 ? 'vault' : 'vault2'}:${nonce}`
}

export async function assertNonce({ client }: Chain, vault: Address, nonce: bigint): Promise<void> {
  const next = await client.readContract({ address: vault, abi: vaultAbi, functionName: 'nonce' })
  if (BigInt(next) !== nonce)
    throw new BursarError('STALE_NONCE', `The vault's nonce is ${next}, not ${nonce}. Sign it again.`, 409)
}

export function vaultExists(vault: Address): BursarError {
  return new BursarError('VAULT_EXISTS', `You already have a vault, at ${vault}.`, 409)
}

/** The owner's vaults that exist: that of the first factory if it is of version 1, and that of version 2. */
export async function vaultsOf(chain: Chain, owner: Address): Promise<{ version1?: Address; version2?: Address }> {
  async function at(address: Address | null): Promise<Address | undefined> {
    if (!address) return undefined
    const vault = await chain.client.readContract({ address, abi: factoryAbi, functionName: 'vaultOf', args: [owner] })
    return vault === zeroAddress ? undefined : vault
  }
  const { factory, factory2 } = chain
  const [version1, version2] = await Promise.all([at(factory === factory2 ? null : factory), at(factory2)])
  return { version1, version2 }
}

function form(terms: Forms.Form, slot: string, check: Bound['check']): Bound {
  const id = hashTypedData(Forms.typedData(terms))
  return { id, slot, deadline: terms.message.deadline, call: (signature) => Forms.call(terms, signature), check }
}

/** A version 2 vault may follow one of version 1, but only once that has no mandate. */
async function assertRetired({ client }: Chain, vault: Address): Promise<void> {
  if ((await client.readContract({ address: vault, abi: vaultAbi, functionName: 'grants' })).length > 0)
    throw new BursarError('VAULT_EXISTS', `You already have a vault, at ${vault}. Move it to version 2 instead.`, 409)
}

/** All that is relayed to a vault that its owner has moved from. It must never get a mandate again. */
const FOR_OLD_VAULT: RelayRequest['name'][] = ['Withdraw', 'RevokeMandate']

/** The contracts that a message may be for. Its signature tells which. */
export async function bind(chain: Chain, owner: Address, { name, message }: RelayRequest): Promise<Bound[]> {
  const { id: chainId, factory, factory2, token } = chain
  const { version1, version2 } = await vaultsOf(chain, owner)
  const vault = version2 ?? version1
  // The request's schema is made from the same tables of fields as these types.
  const formFor = (to: Address): Forms.Form => ({ name, chainId, to, message }) as Forms.Form
  if (name === 'CreateVault') {
    if (message.owner !== owner) throw relayError('Only your own vault can be created for you.')
    // Programs that know only the first factory sign for that one.
    return [...new Set([factory2 ?? factory, factory])].map((to) =>
      form(formFor(to), to === factory ? 'create' : 'create2', async () => {
        if (version1 && !version2 && to === factory2) await assertRetired(chain, version1)
        else if (vault) throw vaultExists(vault)
      }),
    )
  }
  if (!vault) throw new BursarError('NO_VAULT', 'You have no vault yet. Create it first.', 409)
  if (name === 'TransferWithAuthorization')
    return [await deposit(chain, owner, vault, { chainId, token, message } as Deposit.Deposit)]
  const nonce = message.nonce as bigint
  const targets = version1 && version2 && FOR_OLD_VAULT.includes(name) ? [version2, version1] : [vault]
  return targets.map((to) =>
    form(formFor(to), slotOf(to === version1 ? 1 : 2, nonce), () => assertNonce(chain, to, nonce)),
  )
}
