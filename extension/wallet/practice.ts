import { createWalletClient, type EIP1193Parameters, type EIP1474Methods, type Hex, http, numberToHex } from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { estimateGas } from 'viem/actions'
import type { Config } from '../../shared/api/config.ts'
import * as Chains from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import * as Stored from '../hot/stored.ts'
import { chainOf } from './network.ts'
import { askNodes } from './nodes.ts'

async function practiceKey(): Promise<Hex> {
  const key = (await Stored.get('practiceKey')) ?? generatePrivateKey()
  await Stored.set({ practiceKey: key })
  return key
}

/** A wallet with a random key kept in this browser. It signs without asking, so it works on the local chain only. */
export async function practiceProvider(config: Config): Promise<(request: unknown) => Promise<unknown>> {
  if (config.chainId !== Chains.local.id)
    throw new BursarError('WRONG_CHAIN', 'The practice wallet works only on the practice chain.')
  const account = privateKeyToAccount(await practiceKey())
  const client = createWalletClient({ account, chain: chainOf(config), transport: http() })
  return async (input) => {
    const request = input as EIP1193Parameters<EIP1474Methods>
    switch (request.method) {
      case 'eth_accounts':
      case 'eth_requestAccounts':
        return [account.address]
      case 'eth_chainId':
        return numberToHex(config.chainId)
      case 'eth_getBlockByNumber':
        return askNodes({ config }, request)
      case 'personal_sign':
        return account.signMessage({ message: { raw: request.params[0] } })
      case 'eth_signTypedData_v4':
        return account.signTypedData(JSON.parse(request.params[1]))
      case 'eth_sendTransaction': {
        const [{ to, data, value = 0 }] = request.params
        const call = { to, data, value: BigInt(value) }
        // Wallets add to an estimate, since a call may cost more a second later.
        return client.sendTransaction({ ...call, gas: ((await estimateGas(client, call)) * 3n) / 2n })
      }
      default:
        throw new BursarError('WALLET_FAILED', `The practice wallet cannot do ${request.method}.`)
    }
  }
}
