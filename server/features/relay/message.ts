import { type Address, erc20Abi, type Hex, hashTypedData, zeroAddress } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import { factoryAbi, vaultAbi } from '../../../shared/generated/abi.ts'
import { usdc } from '../../../shared/money.ts'
import * as Deposit from '../../../shared/typed-data/deposit.ts'
import * as Forms from '../../../shared/typed-data/forms.ts'
import type { RelayRequest } from '../../../shared/typed-data/relay.ts'
import type { Chain } from '../../chain/chain.ts'

/** A message bound to its owner's own contracts. The request names no target and holds no calldata. */
export type Bound = {
  id: Hex
  slot: string
  /** In seconds. */
  deadline: bigint
  call(signature: Hex): { to: Address; data: Hex }
  /** Refuses what the contract would refuse, with a clearer message. */
  check(): Promise<void>
}

function relayError(message: string): BursarError {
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

function form({ client }: Chain, terms: Forms.Form): Bound {
  const nonce = terms.name === 'CreateVault' ? null : terms.message.nonce
  return {
    id: hashTypedData(Forms.typedData(terms)),
    slot: nonce === null ? 'create' : `vault:${nonce}`,
    deadline: terms.message.deadline,
    call: (signature) => Forms.call(terms, signature),
    async check() {
      if (nonce === null) return
      const next = await client.readContract({ address: terms.to, abi: vaultAbi, functionName: 'nonce' })
      if (BigInt(next) === nonce) return
      throw new BursarError('STALE_NONCE', `The vault's nonce is ${next}, not ${nonce}. Sign it again.`, 409)
    },
  }
}

export async function bind(chain: Chain, owner: Address, { name, message }: RelayRequest): Promise<Bound> {
  const { id: chainId, client, factory, token } = chain
  const vault = await client.readContract({ address: factory, abi: factoryAbi, functionName: 'vaultOf', args: [owner] })
  // The request's schema is made from the same tables of fields as these types.
  if (name === 'CreateVault') {
    if (message.owner !== owner) throw relayError('Only your own vault can be created for you.')
    const check = async (): Promise<void> => {
      if (vault !== zeroAddress) throw new BursarError('VAULT_EXISTS', `You already have a vault, at ${vault}.`, 409)
    }
    return { ...form(chain, { name, chainId, to: factory, message } as Forms.Form), check }
  }
  if (vault === zeroAddress) throw new BursarError('NO_VAULT', 'You have no vault yet. Create it first.', 409)
  if (name === 'TransferWithAuthorization')
    return deposit(chain, owner, vault, { chainId, token, message } as Deposit.Deposit)
  return form(chain, { name, chainId, to: vault, message } as Forms.Form)
}
