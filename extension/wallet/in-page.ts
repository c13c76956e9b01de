import type { EIP1193Provider } from 'viem'

// The browser copies each function here into the signer page, so none may use anything from outside itself.

export type WalletInfo = { id: string; name: string; icon: string }
type Failure = { code: number; message: string; data?: unknown }
export type Outcome = { result: unknown } | { error: Failure } | { hidden: true }

type Announcement = CustomEvent<{ info: { rdns: string; name: string; icon: string }; provider: EIP1193Provider }>

/** The wallets that announce themselves by EIP-6963. */
export async function listWallets(): Promise<WalletInfo[]> {
  const found = new Map<string, WalletInfo>()
  addEventListener('eip6963:announceProvider', (event) => {
    const { rdns, name, icon } = (event as Announcement).detail.info
    found.set(rdns, { id: rdns, name, icon })
  })
  dispatchEvent(new Event('eip6963:requestProvider'))
  await new Promise((resolve) => setTimeout(resolve, 300))
  return [...found.values()]
}

/** Passes one EIP-1193 request, given as JSON, to the wallet with this id, unless the page is hidden. */
export async function forwardRequest(id: string, request: string): Promise<Outcome> {
  const provider = await new Promise<EIP1193Provider | undefined>((resolve) => {
    addEventListener('eip6963:announceProvider', (event) => {
      const { info, provider } = (event as Announcement).detail
      if (info.rdns === id) resolve(provider)
    })
    dispatchEvent(new Event('eip6963:requestProvider'))
    setTimeout(resolve, 3000)
  })
  if (!provider) return { error: { code: 4900, message: 'It is not installed or not enabled in this browser.' } }
  if (document.visibilityState === 'hidden') return { hidden: true }
  try {
    return { result: (await provider.request(JSON.parse(request))) ?? null }
  } catch (error) {
    const { code = -32603, message = 'It gave no reason.', data } = Object(error) as Partial<Failure>
    try {
      return { error: { code, message, data: JSON.parse(JSON.stringify(data ?? null)) } }
    } catch {
      return { error: { code, message } }
    }
  }
}

/** Replaces the page's content with the reason for signing. Returns false if a service worker served the page. */
export function showPurpose(heading: string, purpose: string): boolean {
  const line = (tag: string, textContent: string): HTMLElement =>
    Object.assign(document.createElement(tag), { textContent })
  document.title = 'Bursar'
  document.documentElement.style.cssText = 'color-scheme:light dark;height:100%;display:grid;place-items:center'
  document.body.style.cssText =
    'font:15px/1.5 system-ui;font-variant-ligatures:no-contextual;overflow-wrap:anywhere;margin:24px;text-align:center'
  document.body.replaceChildren(line('h3', heading), line('p', purpose), line('small', 'This window closes by itself.'))
  return !navigator.serviceWorker?.controller
}
