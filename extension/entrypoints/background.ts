import { browser } from 'wxt/browser'
import { defineBackground } from 'wxt/utils/define-background'
import { endDroppedSessions } from '../api/sessions.ts'
import { addPayMenu } from '../features/toolbar/menu.ts'
import { watchApprovals } from '../features/toolbar/watch.ts'

export default defineBackground(() => {
  addPayMenu()
  watchApprovals()
  endDroppedSessions()
  browser.runtime.onInstalled.addListener(({ reason }) => {
    if (reason === 'install') void browser.tabs.create({ url: '/installed.html' })
  })
})
