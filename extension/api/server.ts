import { browser } from 'wxt/browser'
import { BursarError } from '../../shared/errors.ts'
import * as Stored from '../hot/stored.ts'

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
