import { type Browser, browser } from 'wxt/browser'
import { BursarError } from '../../shared/errors.ts'
import { SECOND } from '../../shared/time.ts'
import { showPurpose } from './in-page.ts'

export class SignerClosedError extends BursarError {
  override name = 'SignerClosedError'

  constructor() {
    super('SIGNER_CLOSED', 'The signing window was closed, so nothing was signed. Try again when you are ready.')
  }
}

export type SignerPage = {
  /** Runs a function from `in-page.ts` in the page, where the wallets' own scripts are. */
  run<Args extends string[], Result>(func: (...args: Args) => Promise<Result>, ...args: Args): Promise<Result>
  /** Brings the page's window to the front. */
  raise(): Promise<void>
  isClosed(): boolean
  close(): Promise<void>
}

/** Overrides the server's response headers, so that only extensions can run scripts on its origin. */
async function blockServerScripts(server: string): Promise<void> {
  const value =
    "default-src 'none'; script-src chrome-extension: moz-extension:; style-src 'unsafe-inline'; connect-src *; frame-ancestors 'none'"
  const rule: Browser.declarativeNetRequest.Rule = {
    id: 1,
    condition: { urlFilter: `|${server}/`, resourceTypes: ['main_frame', 'sub_frame'] },
    action: {
      type: 'modifyHeaders',
      responseHeaders: [
        { header: 'content-security-policy', operation: 'set', value },
        { header: 'cross-origin-opener-policy', operation: 'set', value: 'same-origin' },
      ],
    },
  }
  await browser.declarativeNetRequest.updateDynamicRules({ removeRuleIds: [rule.id], addRules: [rule] })
}

/** Wallets hold back their prompts while the tab is hidden, so a page that will prompt gets a visible window. */
async function openTab(url: string, visible: boolean): Promise<number> {
  const tab = visible
    ? (await browser.windows.create({ url, type: 'popup', width: 380, height: 260 }))?.tabs?.[0]
    : await browser.tabs.create({ url, active: false })
  if (tab?.id === undefined) throw new SignerClosedError()
  return tab.id
}

async function raise(tabId: number): Promise<void> {
  const tab = await browser.tabs.update(tabId, { active: true })
  if (!tab) return
  const isMinimized = (await browser.windows.get(tab.windowId)).state === 'minimized'
  await browser.windows.update(tab.windowId, { focused: true, ...(isMinimized && { state: 'normal' }) })
}

/** Opens the server's blank page. Wallets inject themselves into web pages, but not into an extension's pages. */
export async function openSignerPage(
  server: string,
  words?: { heading: string; purpose: string },
): Promise<SignerPage> {
  await blockServerScripts(server)
  const url = `${server}/signer`
  const tabId = await openTab(url, words !== undefined)
  let closed = false
  const closing = new Promise<undefined>((resolve) => {
    browser.tabs.onRemoved.addListener(function onRemoved(id) {
      if (id !== tabId) return
      browser.tabs.onRemoved.removeListener(onRemoved)
      closed = true
      resolve(undefined)
    })
  })
  const close = (): Promise<void> => browser.tabs.remove(tabId).catch(() => undefined)
  try {
    await waitUntilLoaded(tabId)
    const [frame] = await browser.scripting
      .executeScript({ target: { tabId }, func: showPurpose, args: [words?.heading ?? '', words?.purpose ?? ''] })
      .catch(() => [])
    if (closed) throw new SignerClosedError()
    if (!frame) throw new BursarError('NO_SIGNER', `${url} did not load, and the browser has no saved copy of it.`)
    if (!frame.result || (await browser.tabs.get(tabId)).url !== url)
      throw new BursarError('UNSAFE_SIGNER', `${url} is not the blank page that it should be, so nothing was signed.`)
    // Target this very document, so that a request cannot reach a page that replaces it.
    const target = frame.documentId ? { tabId, documentIds: [frame.documentId] } : { tabId }
    return {
      close,
      raise: () => raise(tabId).catch(() => undefined),
      isClosed: () => closed,
      async run<Args extends string[], Result>(func: (...args: Args) => Promise<Result>, ...args: Args) {
        const running = browser.scripting.executeScript({ target, world: 'MAIN', func, args }).catch(() => undefined)
        const result = (await Promise.race([running, closing]))?.[0]?.result
        if (result) return result as Result
        closed = true
        throw new SignerClosedError()
      },
    }
  } catch (error) {
    await close()
    throw error
  }
}

async function waitUntilLoaded(tabId: number): Promise<void> {
  for (const end = Date.now() + 30 * SECOND; Date.now() < end; ) {
    const tab = await browser.tabs.get(tabId).catch(() => undefined)
    if (!tab) throw new SignerClosedError()
    // In Firefox a new tab is first a complete blank page, whose URL the extension may not see.
    if (tab.status === 'complete' && tab.url && tab.url !== 'about:blank') return
    await new Promise((resolve) => setTimeout(resolve, 25))
  }
}
