import { browser } from 'wxt/browser'

/** More new things of one sort than this are announced together. */
export const MAX_NOTIFICATIONS = 3

export function notify(id: string, title: string, message: string): Promise<string> {
  return browser.notifications.create(id, { type: 'basic', iconUrl: '/icon/128.png', title, message })
}
