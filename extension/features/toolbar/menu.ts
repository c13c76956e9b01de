import { browser } from 'wxt/browser'
import { openPanel } from './panel.ts'

export function addPayMenu(): void {
  browser.runtime.onInstalled.addListener(async () => {
    await browser.contextMenus.removeAll()
    browser.contextMenus.create({
      id: 'pay',
      title: 'Pay this address',
      contexts: ['selection', 'link'],
      targetUrlPatterns: ['ethereum:*', '*://*/*0x*'],
    })
  })

  browser.contextMenus.onClicked.addListener(({ linkUrl = '', selectionText = '', frameUrl, pageUrl }, tab) => {
    if (!tab) return
    const page = frameUrl ?? pageUrl ?? ''
    const order = {
      key: crypto.randomUUID(),
      text: /^ethereum:|0x/i.test(linkUrl) ? linkUrl : selectionText,
      site: (URL.canParse(page) && new URL(page).host) || 'a page with no address',
    }
    void openPanel(tab.windowId, { order })
  })
}
