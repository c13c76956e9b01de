import { Config } from '../../shared/api/config.ts'
import * as Chains from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import { createApi } from '../api/client.ts'
import * as Stored from '../hot/stored.ts'
import { noteOffer } from './offer.ts'

export class PinError extends BursarError {
  override name = 'PinError'

  constructor(changed: string) {
    super(
      'PIN_MISMATCH',
      `This server names a different ${changed} than when you first connected, so it may be stolen.`,
    )
  }
}

/** A node that does not answer stops no sign-in, because the code is checked again before any vault is used. */
function ignoreNoNode(error: unknown): void {
  if (!(error instanceof BursarError && error.code === 'CHAIN_OFFLINE')) throw error
}

async function assertGenuine(config: Config): Promise<void> {
  const { assertFactory2, identifyFactory } = await import('./genuine.ts')
  await identifyFactory({ config }, config.factory)
  if (config.factory2) await assertFactory2({ config }, config.factory2)
}

/**
 * Fetches the server's settings. Its chain, token and factories are saved the first time, and must match from then on.
 * It may later add one version 2 factory, which must follow the first.
 */
export async function fetchConfig(server: string): Promise<Config> {
  const parsed = Config.safeParse(await createApi(server).get('/v1/config'))
  if (!parsed.success) throw new BursarError('INVALID_SERVER', `${server} is not a Bursar server.`)
  const { chainId, token, factory, factory2 } = parsed.data
  const network = Chains.find(chainId)
  if (!network) throw new BursarError('WRONG_CHAIN', `Bursar does not run on chain ${chainId}.`)
  if (network.usdc && network.usdc !== token)
    throw new BursarError('WRONG_TOKEN', `This server's token is not USDC on ${network.name}.`)
  const pins = await Stored.get('pins')
  const pin = pins?.[server]
  if (pin && pin.chainId !== chainId) throw new PinError('chain')
  if (pin && pin.token !== token) throw new PinError('token')
  if (pin && pin.factory !== factory) throw new PinError('vault factory')
  if (pin?.factory2 && factory2 && pin.factory2 !== factory2) throw new PinError('vault factory')
  // The vault's address is read through this URL, so on a public chain the server must not choose it.
  const rpcUrl = network.rpcUrl ?? parsed.data.rpcUrl
  const config = { ...parsed.data, rpcUrl, factory2: pin ? pin.factory2 : factory2 }
  if (!pin) await assertGenuine(config).catch(ignoreNoNode)
  await Stored.set({ pins: { ...pins, [server]: config } })
  if (config.factory2 || !factory2) return config

  await noteOffer(server, factory2)
  const { pinOffer } = await import('./find-vault.ts')
  await pinOffer({ server, config }, factory2).catch(ignoreNoNode)
  return (await Stored.get('pins'))?.[server] ?? config
}

export async function forgetPin(server: string): Promise<void> {
  const { [server]: _pin, ...pins } = (await Stored.get('pins')) ?? {}
  const { [server]: _offer, ...offers } = (await Stored.get('offers')) ?? {}
  await Stored.set({ pins, offers })
}
