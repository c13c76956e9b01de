import { type Address, type EIP1193Provider, http } from 'viem'
import { createSiweMessage } from 'viem/siwe'
import { createConfig, injected } from 'wagmi'
import { connect, signMessage } from 'wagmi/actions'
import { createApi } from '../api/client.ts'
import { tellTimeZone } from '../api/time-zone.ts'
import * as Stored from '../hot/stored.ts'
import { type Route, withProvider } from './bridge.ts'
import { chainOf } from './network.ts'

type Connection = { wagmi: Parameters<typeof connect>[0]; address: Address }

/** Asks the wallet for an account and for Bursar's network, which it adds if it does not know it. */
export async function connectWallet({ config, wallet }: Route, provider: EIP1193Provider): Promise<Connection> {
  const wagmi = createConfig({
    chains: [chainOf(config)],
    transports: { [config.chainId]: http() },
    multiInjectedProviderDiscovery: false,
    storage: null,
  })
  const connector = injected({ target: { ...wallet, provider: () => provider }, shimDisconnect: false })
  const { accounts } = await connect(wagmi, { connector, chainId: config.chainId })
  return { wagmi, address: accounts[0] }
}

/** Asks the wallet whose it is, and nothing more. */
export async function identify(route: Route): Promise<Address> {
  return (await withProvider(route, 'Connect. This moves no money.', (provider) => connectWallet(route, provider)))
    .address
}

/** Signs in with Ethereum. Every open page of the extension follows. */
export async function signIn(route: Route): Promise<void> {
  const { server, config } = route
  const api = createApi(server)
  const signed = await withProvider(route, 'Connect, then sign in. This moves no money.', async (provider) => {
    const { wagmi, address } = await connectWallet(route, provider)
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
    return { address, message, signature: await signMessage(wagmi, { message }) }
  })
  const session = await api.post('/v1/auth/verify', { json: { message: signed.message, signature: signed.signature } })
  await Stored.remove('farewell', 'glance', 'announced')
  const login = { ...session, ...route, owner: signed.address }
  await tellTimeZone(createApi(server, login))
  await Stored.set({ login })
}
