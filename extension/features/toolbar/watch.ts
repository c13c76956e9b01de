import { browser } from 'wxt/browser'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Money from '../../../shared/money.ts'
import * as Words from '../../../shared/words.ts'
import { createApi } from '../../api/client.ts'
import { coalesce } from '../../api/coalesce.ts'
import { followEvents } from '../../api/events.ts'
import { RELEASE } from '../../hot/release.ts'
import * as Stored from '../../hot/stored.ts'
import { groupHeld } from '../approvals/held.ts'
import { MAX_NOTIFICATIONS, notify } from './notify.ts'
import { announceReminders, REMINDER_ID } from './reminders.ts'

const ALARM = 'check'
const AGENTS = 'agents'

/**
 * Announces each of the owner's held payments once, and clears the notifications of those that no longer wait. All
 * agents share one notification, which is shown when an agent that had nothing waiting has a payment held.
 */
async function announce(held: Payment[]): Promise<void> {
  const announced = (await Stored.get('announced')) ?? []
  const ids = held.map(({ id }) => id)
  await Stored.set({ announced: ids })
  for (const id of announced.filter((id) => !ids.includes(id))) await browser.notifications.clear(id)
  const isFresh = ({ id }: Payment): boolean => !announced.includes(id)
  const { own, agents } = groupHeld(held)

  if (agents.length === 0) await browser.notifications.clear(AGENTS)
  if (agents.some(({ payments }) => payments.every(isFresh))) {
    const names = Words.list(agents.map(({ name }) => name))
    await notify(AGENTS, 'An agent is waiting for you', `Click to review the payments asked by ${names}.`)
  }

  const fresh = own.filter(isFresh)
  if (!own.length) await browser.notifications.clear('several')
  if (fresh.length > MAX_NOTIFICATIONS) await notify('several', 'Payments are waiting for you', 'Click to review them.')
  else
    for (const { id, amount, name, to, reasons } of fresh)
      await notify(id, `Waiting for you: ${Money.usdc(amount)} to ${name ?? to}`, reasons[0]?.message ?? '')
}

/** The latest held payments. Agents can fill the page, so the owner's own are then fetched separately. */
async function fetchHeld(api: ReturnType<typeof createApi>): Promise<Payment[]> {
  // This runs after every event, so the server is spared judging them again.
  const query = { status: 'held', standing: false } as const
  const { items, next } = await api.get('/v1/payments', { query })
  for (const actor of next ? ['owner', 'schedule'] : [])
    items.push(...(await api.get('/v1/payments', { query: { ...query, actor } })).items)
  return items
}

async function check(): Promise<void> {
  const login = await Stored.get('login')
  if (!login) {
    for (const id of Object.keys(await browser.notifications.getAll())) await browser.notifications.clear(id)
    return browser.action.setBadgeText({ text: '' })
  }
  const api = createApi(login.server, login)
  const overview = await api.get('/v1/overview')
  const count = overview.waiting.payments
  const held = count ? await fetchHeld(api) : []
  if ((await Stored.get('login'))?.token !== login.token) return
  await Stored.set({ glance: { overview, at: Date.now(), release: RELEASE } })
  await browser.action.setBadgeText({ text: count > 99 ? '99+' : count ? `${count}` : '' })
  await announce(held)
  await announceReminders(api)
}

/**
 * Keeps the badge, the notifications and the popup's figures current. Events make that instant while the service
 * worker lives; the alarm starts it again once the browser has stopped it.
 */
export function watchApprovals(): void {
  // While the server is unreachable, the badge keeps its last value.
  const recheck = coalesce(() => check().catch(() => undefined))
  let stop: (() => void) | undefined

  function follow(login?: Stored.Login): void {
    stop?.()
    stop =
      login &&
      followEvents(createApi(login.server, login), { onEvent: recheck, onOnline: (online) => online && recheck() })
    void (login ? browser.alarms.create(ALARM, { periodInMinutes: 0.5 }) : browser.alarms.clear(ALARM))
    if (!login) recheck()
  }

  void browser.action.setBadgeBackgroundColor({ color: '#474fe0' })
  browser.alarms.onAlarm.addListener(recheck)
  browser.runtime.onStartup.addListener(recheck)
  browser.notifications.onClicked.addListener((id) => {
    void browser.tabs.create({ url: `/dashboard.html#/${id.startsWith(REMINDER_ID) ? 'money/coming' : 'approvals'}` })
  })
  Stored.watch('login', follow)
  void Stored.get('login').then(follow)
}
