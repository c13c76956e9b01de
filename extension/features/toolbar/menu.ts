import { browser } from 'wxt/browser'
import { openPanel } from './panel.ts'

export function addPayMenu(): void {
  browser.runtime.onInstalled.addListener(async () => {
    await browser.contextMenus.removeAll()
    const title = 'Pay this address'
    const link = { id: 'pay', title, targetUrlPatterns: ['ethereum:*', '*://*/*0x*'] }
    if (!('sidebarAction' in browser))
      return void browser.contextMenus.create({ ...link, contexts: ['selection', 'link'] })
    // Firefox shows an item that has URL patterns only on a link, so selected text needs an item of its own.
    browser.contextMenus.create({ ...link, contexts: ['link'] })
    browser.contextMenus.create({ id: 'pay selection', title, contexts: ['selection'] })
  })

  browser.contextMenus.onClicked.addListener(({ linkUrl = '', selectionText = '', frameUrl, pageUrl }, tab) => {
    if (!tab) return
    const page = frameUrl ?? pageUrl ?? ''
    const order = {
      key: crypto.randomUUID(),
      selection: selectionText,
      link: linkUrl,
      site: (URL.canParse(page) && new URL(page).host) || 'a page with no address',
    }
    void openPanel(tab.windowId, { order })
  })
}
