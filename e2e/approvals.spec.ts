import { getAddress } from 'viem'
import { button, expect, look, randomAddress, test } from './fixtures/index.ts'

test('a held payment is paid once, from two windows; a lookalike shows its digits', async ({ open, owner }) => {
  const to = randomAddress()
  await owner.remember('limit', '', { amount: '100' })
  await owner.remember('contact', 'Alice', { name: 'Alice', address: to })
  await owner.pay(to, '150', 'October rent')
  const pages = [await open('/approvals'), await open('/approvals')]
  for (const page of pages) await expect(page.getByRole('article')).toContainText(/Waiting for you.*Alice.*100 USDC/)
  const [page] = pages
  await look(page, 'approvals')
  // Both are found first, since one window's approval takes the other's button away.
  const buttons = await Promise.all(pages.map((each) => button(each, 'Approve').elementHandle()))
  await Promise.all(buttons.map((each) => each.evaluate((it) => [it.click(), it.click()])))
  for (const each of pages) await expect(each.getByText('Nothing is waiting')).toBeVisible()
  await expect.poll(() => owner.balanceOf(to)).toBe('150')
  await look(page, 'approvals-empty')

  const middle = [...to.slice(10, 14)].map((digit) => (digit === '0' ? '1' : '0')).join('')
  const twin = getAddress(`${to.slice(0, 10)}${middle}${to.slice(14)}`.toLowerCase())
  await owner.pay(twin, '5')
  await expect(page.getByRole('list', { name: 'Reasons' }).locator('mark')).toHaveText([
    ...to.slice(10, 14),
    ...twin.slice(10, 14),
  ])
  await look(page, 'approvals-lookalike')
  await button(page, 'Reject').click()
  await expect(page.getByText('Nothing is waiting')).toBeVisible()

  await owner.pay(to, '180')
  await button(page, 'Approve and allow this payee up to…').click()
  await page.getByLabel('Pay without asking, up to').fill('200')
  await look(page, 'approvals-allow')
  await button(page, 'Allow and approve').click()
  await expect.poll(() => owner.balanceOf(to)).toBe('330')
  expect((await owner.pay(to, '200')).verdict).toBe('approve')
  expect((await owner.pay(randomAddress(), '200')).verdict).toBe('hold')
})

test('badge and notification come with the panel closed and the service worker stopped', async ({
  open,
  owner,
  extension,
}) => {
  const page = await open('/approvals')
  const toolbar = () =>
    page.evaluate(async () => [await chrome.action.getBadgeText({}), Object.keys(await chrome.notifications.getAll())])
  const cdp = await extension.context.newCDPSession(page)
  await cdp.send('ServiceWorker.enable')
  const stopWorker = () => cdp.send('ServiceWorker.stopAllWorkers')

  // A page with no script, from which to look at the toolbar.
  await page.goto(`${extension.origin}/privacy.html`)
  const first = await owner.pay(randomAddress(), '10')
  await expect.poll(toolbar).toEqual(['1', [first.id]])
  await stopWorker()
  const second = await owner.pay(randomAddress(), '20')
  await expect.poll(toolbar, { timeout: 90_000 }).toEqual(['2', expect.arrayContaining([second.id])])

  await page.goto(`${extension.origin}/sidepanel.html#/approvals`)
  const card = page.getByRole('article', { name: 'Payment of 20 USDC' })
  await card.waitFor()
  await stopWorker()
  await button(card, 'Approve').click()
  await expect.poll(() => owner.balanceOf(second.to)).toBe('20')
})
