import { browser } from 'wxt/browser'

/** What was right-clicked. It is text from a web page, so it is only ever searched for addresses. */
export type Order = { key: string; text: string; site: string }

/** A request from the popup or the context menu. It waits in session storage, as the panel may not be open yet. */
export type Handoff = { screen: string } | { order: Order }

type Firefox = { sidebarAction?: { open(): Promise<void> } }

/** Opens the side panel. The browser allows it only before a click's first `await`. */
export async function openPanel(windowId: number, handoff?: Handoff): Promise<void> {
  const opening = (browser as Firefox).sidebarAction?.open() ?? browser.sidePanel.open({ windowId })
  await Promise.all([opening, handoff && browser.storage.session.set({ handoff })])
}

export function clearHandoff(): Promise<void> {
  return browser.storage.session.remove('handoff')
}

/** Calls `listener` with the waiting handoff and with each later one, until the returned function is called. */
export function watchHandoff(listener: (handoff?: Handoff) => void): () => void {
  const read = (): void =>
    void browser.storage.session.get<{ handoff?: Handoff }>('handoff').then(({ handoff }) => listener(handoff))
  read()
  browser.storage.session.onChanged.addListener(read)
  return () => browser.storage.session.onChanged.removeListener(read)
}
