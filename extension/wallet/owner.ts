import {
  type Account,
  type Chain,
  type Client,
  createClient,
  custom,
  type EIP1193Provider,
  type Hex,
  isAddressEqual,
  type Transport,
  type TypedData,
  type TypedDataDefinition,
} from 'viem'
import { signTypedData } from 'viem/actions'
import { BursarError } from '../../shared/errors.ts'
import { endLogin, type Login } from '../hot/stored.ts'
import { withProvider } from './bridge.ts'
import { assertOnNetwork } from './join.ts'
import { chainOf } from './network.ts'

async function assertOwner(login: Login, provider: EIP1193Provider): Promise<void> {
  const { wallet, owner } = login
  const known = await provider.request({ method: 'eth_accounts' })
  const [account] = known.length ? known : await provider.request({ method: 'eth_requestAccounts' })
  if (!account || !isAddressEqual(account, owner)) {
    const message = `${wallet.name} is now on another account, so nothing was signed. Sign in again to continue.`
    throw new BursarError('ACCOUNT_CHANGED', message)
  }
  await assertOnNetwork(login, provider)
}

/** Runs `task` with the owner's wallet, after checking that it is still on the signed-in account and chain. */
export async function withOwner<Result>(
  login: Login,
  purpose: string,
  task: (client: Client<Transport, Chain, Account>) => Promise<Result>,
): Promise<Result> {
  try {
    return await withProvider(login, purpose, async (provider) => {
      await assertOwner(login, provider)
      const transport = custom(provider, { retryCount: 0 })
      return task(createClient({ account: login.owner, chain: chainOf(login.config), transport }))
    })
  } catch (error) {
    if (error instanceof BursarError && error.code === 'ACCOUNT_CHANGED') await endLogin(login, error.message)
    throw error
  }
}

/** Has the owner sign a message. Build it from the fields on screen, never from a server's `typedData`. */
export function sign<const Types extends TypedData | Record<string, unknown>, Primary extends string>(
  login: Login,
  purpose: string,
  message: TypedDataDefinition<Types, Primary>,
): Promise<Hex> {
  return withOwner(login, purpose, (client) => signTypedData(client, message as TypedDataDefinition))
}
