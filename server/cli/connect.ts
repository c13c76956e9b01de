import { find, local } from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import { type Chain, type ChainOptions, createChain } from '../chain/chain.ts'
import { sponsored } from '../chain/sponsored/sponsored.ts'
import type { TransportFactory } from '../chain/transport.ts'
import type { Db } from '../db/db.ts'
import { type OpenOptions, open } from '../db/open.ts'
import { isLoopback } from '../origin.ts'
import { readKey } from './key.ts'
import type { Variables } from './settings.ts'

function missing(name: keyof Variables, advice = 'Run "bursar deploy", or try "bursar demo" first.'): never {
  throw new BursarError('INVALID_CONFIG', `${name} is not set. ${advice}`)
}

function transportOf(variables: Variables): TransportFactory | undefined {
  const { BUNDLER_URL: bundlerUrl, PAYMASTER_URL: url, PAYMASTER_CONTEXT: context } = variables
  if (!bundlerUrl) return url ? missing('BUNDLER_URL', 'PAYMASTER_URL needs it.') : undefined
  const advice = 'With BUNDLER_URL set, run "bursar deploy" again to deploy it.'
  return sponsored({
    bundlerUrl,
    delegate: variables.BURSAR_AGENT_ACCOUNT ?? missing('BURSAR_AGENT_ACCOUNT', advice),
    paymaster: url ? { url, context } : { address: variables.BURSAR_PAYMASTER ?? missing('BURSAR_PAYMASTER', advice) },
  })
}

/** The network that the settings name, with its usual node and token unless they name others. */
export function networkOf(variables: Variables): Pick<ChainOptions, 'id' | 'rpcUrls' | 'token'> {
  const id = variables.BURSAR_CHAIN_ID ?? missing('BURSAR_CHAIN_ID')
  const known = find(id)
  const rpcUrls = variables.BURSAR_RPC_URLS ?? [known?.rpcUrl ?? missing('BURSAR_RPC_URLS', 'A local chain needs it.')]
  return {
    id,
    rpcUrls,
    token: variables.BURSAR_TOKEN ?? known?.usdc ?? missing('BURSAR_TOKEN', 'A local chain needs it.'),
  }
}

/** The chain that the settings describe. Makes no request, so `withContracts` must yet tell the factories' versions. */
export function chainOf(variables: Variables): Chain {
  const { id, rpcUrls, token } = networkOf(variables)
  // Any URL but a bare one on loopback may hold a key, and so is never handed to clients.
  const bare = rpcUrls.find(
    (url) => id === local.id && isLoopback(url) && new URL(url).origin === url.replace(/\/$/, ''),
  )
  return createChain({
    id,
    rpcUrls,
    publicRpcUrl:
      variables.BURSAR_PUBLIC_RPC_URL ??
      find(id)?.rpcUrl ??
      bare ??
      missing('BURSAR_PUBLIC_RPC_URL', 'Wallets need it.'),
    token,
    factory: variables.BURSAR_FACTORY ?? missing('BURSAR_FACTORY'),
    factory2: variables.BURSAR_FACTORY2,
    agentKey: readKey(variables),
    transport: transportOf(variables),
    depth: variables.BURSAR_DEPTH,
    feeCeiling: variables.BURSAR_FEE_CEILING_GWEI,
    gasBudget: variables.BURSAR_GAS_BUDGET_ETH,
    pollMs: variables.BURSAR_POLL_MS,
    patienceMs: variables.BURSAR_PATIENCE_MS,
  })
}

/** The database that the settings describe. */
export async function databaseOf(variables: Variables, options?: Pick<OpenOptions, 'readOnly' | 'upTo'>): Promise<Db> {
  const { DATABASE_URL: url, BURSAR_DATA: folder } = variables
  let db: Db | undefined
  try {
    db = await open({ url, folder, ...options })
    await db.sql.introspection.getTables()
    return db
  } catch (error) {
    await db?.close()
    if (error instanceof BursarError || !(error instanceof Error)) throw error
    const cause = /corrupted migrations|migration .* doesn't exist/.test(error.message)
      ? 'the data is from a newer Bursar'
      : error.message || ('code' in error && error.code)
    throw new BursarError(
      'NO_DATABASE',
      `Cannot open the database ${url ? 'at DATABASE_URL' : `in ${folder}`}: ${cause}.`,
    )
  }
}
