import type { Webhook } from '../../../shared/api/alerts.ts'
import { BursarError } from '../../../shared/errors.ts'
import { HOUR, SECOND } from '../../../shared/time.ts'
import type { Context } from '../../context.ts'
import { isLoopback } from '../../origin.ts'

/** Longer than the 10 seconds that `fetch` gives a connection, so that a message which times out has been sent. */
const TIMEOUT = 15 * SECOND
const RETRY_AFTER = 30 * SECOND

/** Why a message may not have arrived, and how long to wait if trying again could help. */
export type Failure = { problem: string; wait?: number }

/** A webhook's URL, if it is on a host that the operator allows. */
export function parse({ settings: { webhookHosts } }: Context, text: string): URL {
  const bare = text.replace(/\p{Cf}|^[\s"'<`]+|[\s"'>`]+$/gu, '')
  const url = URL.canParse(bare) ? new URL(bare) : undefined
  const secure = url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(bare))
  if (!url || !secure || url.username || url.password || url.pathname === '/')
    throw new BursarError('INVALID_WEBHOOK', 'Paste the webhook’s whole address, which begins with https://.')
  if (webhookHosts.includes(url.host)) return url
  const allowed = webhookHosts[0] ? `It allows ${webhookHosts.join(', ')}.` : 'It sends no alerts.'
  throw new BursarError('HOST_NOT_ALLOWED', `This server does not send to ${url.host}. ${allowed}`, 403)
}

export function serviceOf(url: string): Webhook['service'] {
  return /^\/api\/(v\d+\/)?webhooks\//.test(new URL(url).pathname) ? 'Discord' : 'Slack'
}

/** The request body for each service, with markup, mentions and link previews turned off. */
const bodies = {
  Discord: (text: string) => ({
    content: text.replace(/[\\*_~`|<>[\]:#@]|^[-+]/gm, '\\$&'),
    allowed_mentions: { parse: [] },
    flags: 4,
  }),
  Slack(text: string) {
    const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
    const blocks = [{ type: 'section', text: { type: 'plain_text', text: escaped, emoji: false } }]
    return { text: escaped, blocks, mrkdwn: false, link_names: false, unfurl_links: false, unfurl_media: false }
  },
}

/** Sends one message. It follows no redirect, and checks the host again, since the operator's list may have changed. */
export async function post(context: Context, url: string, text: string): Promise<Failure | undefined> {
  const service = serviceOf(url)
  try {
    const { ok, status, headers, body } = await fetch(parse(context, url), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      // A zero-width space after each @ breaks a mention, even if the service was guessed wrongly.
      body: JSON.stringify(bodies[service](text.replaceAll('@', '@\u200b'))),
      redirect: 'manual',
      signal: AbortSignal.timeout(context.settings.webhookTimeout ?? TIMEOUT),
    })
    await body?.cancel()
    if (ok) return undefined
    const problem = `${service} answered with HTTP ${status}.`
    if (status !== 429 && status < 500) return { problem: `${problem} The webhook may have been deleted.` }
    return { problem, wait: Math.min(Math.ceil(Number(headers.get('retry-after')) * SECOND) || RETRY_AFTER, HOUR) }
  } catch (error) {
    if (error instanceof BursarError) return { problem: error.message }
    if ((error as Error).name === 'TimeoutError')
      return { problem: `${service} did not answer in time. The message may have arrived, so it is not sent again.` }
    return { problem: `${service} could not be reached.`, wait: RETRY_AFTER }
  }
}
