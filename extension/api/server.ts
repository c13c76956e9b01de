import { browser } from 'wxt/browser'
import { Config } from '../../shared/api/config.ts'
import * as Chains from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import * as Stored from '../hot/stored.ts'
import { createApi } from './client.ts'

const LOOPBACK = ['localhost', '127.0.0.1']

/** The server chosen in Settings, or else the one that this copy of the extension was packed with. */
export async function currentServer(): Promise<string> {
  return (await Stored.get('server')) ?? (await (await fetch('/server.json')).json()).server
}

function parseUrl(text: string, { code, noun }: { code: string; noun: string }): URL {
  const local = LOOPBACK.some((host) => text.toLowerCase().split(/[:/]/)[0] === host)
  const written = text.includes('://') ? text : `${local ? 'http' : 'https'}://${text}`
  const url = URL.canParse(written) ? new URL(written) : undefined
  if (!url || url.username || !/^[\w.-]+$/.test(url.hostname))
    throw new BursarError(code, `Give an address such as https://${noun === 'server' ? 'bursar' : noun}.example.`)
  if (url.protocol !== 'https:' && !(url.protocol === 'http:' && LOOPBACK.includes(url.hostname)))
    throw new BursarError(code, `A ${noun} must use HTTPS, unless it is on localhost.`)
  return url
}

/** Turns a server's address, as people type it, into an origin. */
export function parseServer(text: string): string {
  return parseUrl(text, { code: 'INVALID_SERVER', noun: 'server' }).origin
}

/** Turns a node's address into a URL. Its path and query are kept, because a provider's key is there. */
export function parseNode(text: string): string {
  return parseUrl(text, { code: 'INVALID_NODE', noun: 'node' }).href
}

/** Asks for permission to reach this host. Browsers allow that only before a click handler's first `await`. */
export async function requestHost(server: string): Promise<void> {
  const { protocol, hostname } = new URL(server)
  if (!(await browser.permissions.request({ origins: [`${protocol}//${hostname}/*`] })))
    throw new BursarError('NO_PERMISSION', `Bursar needs your permission to reach ${hostname}.`)
}

export class PinError extends BursarError {
  override name = 'PinError'

  constructor(changed: string) {
    super(
      'PIN_MISMATCH',
      `This server names a different ${changed} than when you first connected, so it may be stolen.`,
    )
  }
}

/**
 * Fetches the server's settings. Its chain, token and factory are saved the first time, and must match from then on.
 */
export async function fetchConfig(server: string): Promise<Config> {
  const parsed = Config.safeParse(await createApi(server).get('/v1/config'))
  if (!parsed.success) throw new BursarError('INVALID_SERVER', `${server} is not a Bursar server.`)
  const { chainId, token, factory } = parsed.data
  const network = Chains.find(chainId)
  if (!network) throw new BursarError('WRONG_CHAIN', `Bursar does not run on chain ${chainId}.`)
  if (network.usdc && network.usdc !== token)
    throw new BursarError('WRONG_TOKEN', `This server's token is not USDC on ${network.name}.`)
  const pins = await Stored.get('pins')
  const pin = pins?.[server]
  if (pin && pin.chainId !== chainId) throw new PinError('chain')
  if (pin && pin.token !== token) throw new PinError('token')
  if (pin && pin.factory !== factory) throw new PinError('vault factory')
  // The vault's address is read through this URL, so on a public chain the server must not choose it.
  const config = { ...parsed.data, rpcUrl: network.rpcUrl ?? parsed.data.rpcUrl }
  await Stored.set({ pins: { ...pins, [server]: config } })
  return config
}

export async function forgetPin(server: string): Promise<void> {
  const { [server]: _, ...pins } = (await Stored.get('pins')) ?? {}
  await Stored.set({ pins })
}
