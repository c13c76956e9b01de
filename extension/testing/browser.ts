import 'fake-indexeddb/auto'
import { createContext, runInContext } from 'node:vm'
import { fakeBrowser } from 'wxt/testing/fake-browser'

// A browser for unit tests. Import it before any of the extension's modules, which look for one when they load.

type Provider = { request(request: unknown): Promise<unknown> }

/** A tab that the extension has opened. */
type Tab = { id: number; url: string; visible: boolean; closed: boolean; documentId: string; lines: string[] }

type Injection = {
  target: { tabId: number; documentIds?: string[] }
  func: (...args: never[]) => unknown
  args: unknown[]
}

type State = {
  /** The installed wallets, by the reverse DNS name that each announces. */
  wallets: Map<string, Provider>
  tabs: Tab[]
  /** The rules that rewrite response headers. */
  rules: unknown[]
  /** What goes wrong when the signer page loads. */
  fault?: 'unreachable' | 'redirected' | 'serviceWorker' | 'staysHidden' | 'stillBlank'
}

export const state: State = { wallets: new Map(), tabs: [], rules: [] }

export function resetBrowser(): void {
  fakeBrowser.reset()
  Object.assign(state, { wallets: new Map(), tabs: [], rules: [], fault: undefined })
}

const closeListeners = new Set<(id: number) => void>()

function openTab(url: string, visible: boolean): Tab {
  const id = state.tabs.length + 1
  const address = state.fault === 'redirected' ? `${url}/elsewhere` : url
  const tab = { id, url: address, visible, closed: false, documentId: `document ${id}`, lines: [] }
  state.tabs.push(tab)
  return tab
}

function findTab(id: number): Tab {
  const tab = state.tabs.find((other) => other.id === id && !other.closed)
  if (!tab) throw new Error(`No tab with id: ${id}.`)
  return tab
}

export async function closeTab(id: number): Promise<void> {
  findTab(id).closed = true
  for (const listener of closeListeners) listener(id)
}

/** The globals of a page in which the installed wallets answer EIP-6963's request. */
function pageGlobals(tab: Tab): object {
  const page = new EventTarget()
  page.addEventListener('eip6963:requestProvider', () => {
    for (const [rdns, provider] of state.wallets) {
      const detail = { info: { rdns, name: `Wallet ${rdns}`, icon: 'data:,' }, provider }
      page.dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail }))
    }
  })
  function replaceChildren(...children: { textContent: string }[]): void {
    tab.lines = children.map(({ textContent }) => textContent)
  }
  return {
    Event,
    setTimeout,
    addEventListener: page.addEventListener.bind(page),
    dispatchEvent: page.dispatchEvent.bind(page),
    navigator: { serviceWorker: { controller: state.fault === 'serviceWorker' ? {} : null } },
    document: {
      visibilityState: tab.visible && state.fault !== 'staysHidden' ? 'visible' : 'hidden',
      documentElement: { style: {} },
      body: { style: {}, replaceChildren },
      createElement: () => ({}),
    },
  }
}

/** As in a real browser, only the function's text reaches the page, and only JSON goes in or comes out. */
async function executeScript({ target, func, args }: Injection): Promise<object[]> {
  const tab = findTab(target.tabId)
  if (state.fault === 'unreachable') throw new Error('Frame with ID 0 is showing error page')
  if (state.fault === 'stillBlank') throw new Error('Missing host permission for the tab')
  if (target.documentIds?.includes(tab.documentId) === false) throw new Error('No document with that id.')
  const result = await runInContext(`(${func})(...${JSON.stringify(args)})`, createContext(pageGlobals(tab)))
  return [{ documentId: tab.documentId, result: JSON.parse(JSON.stringify(result)) }]
}

const chrome = {
  runtime: fakeBrowser.runtime,
  storage: fakeBrowser.storage,
  scripting: { executeScript },
  windows: {
    create: async ({ url }: { url: string }) => ({ tabs: [openTab(url, true)] }),
    get: async () => ({ state: 'normal' }),
    update: async (id: number) => Object.assign(findTab(id), { visible: true }),
  },
  tabs: {
    create: async ({ url }: { url: string }) => openTab(url, false),
    get: async (id: number) => ({
      url: state.fault === 'stillBlank' ? undefined : findTab(id).url,
      status: 'complete',
    }),
    update: async (id: number) => ({ windowId: id }),
    remove: closeTab,
    onRemoved: {
      addListener: closeListeners.add.bind(closeListeners),
      removeListener: closeListeners.delete.bind(closeListeners),
    },
  },
  declarativeNetRequest: {
    async updateDynamicRules({ addRules }: { addRules: unknown[] }) {
      state.rules = addRules
    },
  },
}
// wagmi looks for a wallet only where there is a window.
Object.assign(globalThis, { chrome, window: new EventTarget() })
