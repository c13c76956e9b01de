import 'fake-indexeddb/auto'
import { fakeBrowser } from 'wxt/testing/fake-browser'

// Import this before any of the extension's modules, which look for the browser when they load.
Object.assign(globalThis, { chrome: fakeBrowser })

export const storage = fakeBrowser.storage.local

/** `extension.json`: `storage.local`, and an IndexedDB database as the browser itself holds it. */
export type BrowserData = {
  storage: Record<string, unknown>
  database: {
    name: string
    version: number
    stores: { name: string; keyPath: string; indexes: string[]; rows: unknown[] }[]
  }
}
