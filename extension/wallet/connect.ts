import { type Address, type EIP1193Provider, type Hex, http } from 'viem'
import { createSiweMessage } from 'viem/siwe'
import { createConfig, injected } from 'wagmi'
import { connect, getConnection, signMessage } from 'wagmi/actions'
import { BursarError } from '../../shared/errors.ts'
import { createApi } from '../api/client.ts'
import { tellTimeZone } from '../api/time-zone.ts'
import * as Stored from '../hot/stored.ts'
import { type WalletAccess, withProvider } from './bridge.ts'
import { joinNetwork } from './join.ts'
import { chainOf } from './network.ts'

type Connection = { address: Address; sign(message: string): Promise<Hex> }

/** Asks the wallet for an account, and to switch to Bursar's network or add it. */
async function connectWallet(access: WalletAccess, provider: EIP1193Provider): Promise<Connection> {
  const { config, wallet } = access
  const wagmi = createConfig({
    chains: [chainOf(config)],
    transports: { [config.chainId]: http() },
    multiInjectedProviderDiscovery: false,
    storage: null,
  })
  const connector = injected({ target: { ...wallet, provider: () => provider }, shimDisconnect: false })
  // wagmi is not asked to switch, because it reports a switch that failed as a success.
  const [address] = (await connect(wagmi, { connector })).accounts
  if (!address) throw new BursarError('WALLET_FAILED', `${wallet.name} gave no account.`)
  await joinNetwork(access, provider)
  const signer = { account: address, connector: getConnection(wagmi).connector }
  return { address, sign: (message) => signMessage(wagmi, { ...signer, message }) }
}

/** Asks the wallet for its address, without signing in. */
export async function identify(access: WalletAccess): Promise<Address> {
  return (await withProvider(access, 'Connect. This moves no money.', (provider) => connectWallet(access, provider)))
    .address
}

/** Signs in with Ethereum (EIP-4361). Every open page of the extension then reloads, signed in. */
export async function signIn(access: WalletAccess): Promise<void> {
  const { server, config } = access
  const api = createApi(server)
  const signed = await withProvider(access, 'Connect, then sign in. This moves no money.', async (provider) => {
    const { address, sign } = await connectWallet(access, provider)
    const { nonce } = await api.post('/v1/auth/nonce')
    const message = createSiweMessage({
      address,
      nonce,
      chainId: config.chainId,
      domain: new URL(server).host,
      uri: server,
      version: '1',
      statement: 'Sign in to Bursar. This moves no money.',
    })
    return { address, message, signature: await sign(message) }
  })
  const session = await api.post('/v1/auth/verify', { json: { message: signed.message, signature: signed.signature } })
  await Stored.remove('farewell', 'glance', 'announced')
  const login = { ...session, ...access, owner: signed.address }
  await tellTimeZone(createApi(server, login))
  await Stored.set({ login })
}
