import { browser } from 'wxt/browser'

/** What was right-clicked. It is text from a web page, so it is only ever searched for addresses. */
export type Order = { key: string; selection: string; link: string; site: string }

/** A request from the popup or the context menu. It waits in session storage, as the panel may not be open yet. */
export type Handoff = { screen: string } | { order: Order }

type Firefox = { sidebarAction?: { open(): Promise<void> } }

/** Each window has a panel of its own, and only the one in the window that was clicked takes the handoff. */
function slotOf(windowId: number | undefined): string {
  return `handoff ${windowId}`
}

async function ownSlot(): Promise<string> {
  return slotOf((await browser.windows.getCurrent()).id)
}

/** Opens the side panel. The browser allows it only before a click's first `await`. */
export async function openPanel(windowId: number, handoff?: Handoff): Promise<void> {
  const opening = (browser as Firefox).sidebarAction?.open() ?? browser.sidePanel.open({ windowId })
  await Promise.all([opening, handoff && browser.storage.session.set({ [slotOf(windowId)]: handoff })])
}

export async function clearHandoff(): Promise<void> {
  await browser.storage.session.remove(await ownSlot())
}

/** Calls `listener` with this window's waiting handoff and each later one, until the returned function is called. */
export function watchHandoff(listener: (handoff?: Handoff) => void): () => void {
  async function read(): Promise<void> {
    const slot = await ownSlot()
    listener((await browser.storage.session.get<Record<string, Handoff>>(slot))[slot])
  }
  void read()
  browser.storage.session.onChanged.addListener(read)
  return () => browser.storage.session.onChanged.removeListener(read)
}
