import { readFile } from 'node:fs/promises'
import Papa from 'papaparse'
import { MINUTE } from '../shared/time.ts'
import { addHistory } from './fixtures/history.ts'
import { expect, look, randomAddress, test } from './fixtures/index.ts'

async function exportCsv(page) {
  const download = page.waitForEvent('download', { timeout: 120_000 })
  await page.getByRole('button', { name: 'Export CSV' }).click()
  const text = await readFile(await (await download).path(), 'utf8')
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data
}

test('Activity filters, searches, explains and exports', async ({ open, owner, extension }) => {
  const page = await open('/activity')
  await expect(page.getByText('No payments yet')).toBeVisible()
  await look(page, 'activity-empty')

  const [jose, blocked] = [randomAddress(), randomAddress()]
  const name = 'José María de los Ángeles Fernández-Villaverde y Compañía'
  const memo = '=SUM(1,2); "tip"\n<b>thanks</b>'
  await owner.remember('limit', '', { amount: '100' })
  await owner.remember('contact', name, { name, address: jose })
  await owner.remember('block', blocked, {})
  await owner.pay(jose, '12.345678', memo)
  await owner.pay(blocked, '5')
  await owner.pay(randomAddress(), '250', 'Deposit for the venue')
  const rows = page.getByRole('list', { name: 'Payments' }).getByRole('button')
  await expect(rows).toHaveText([/Waiting for you/, /Denied/, /<b>thanks<\/b>.*Paid/s])
  await look(page, 'activity')

  const exported = await exportCsv(page)
  expect(exported).toMatchObject([
    { status: 'held', reasons: '250 is over your 100 USDC limit.' },
    { status: 'denied' },
    { amount: '12.345678', name, memo: `'${memo}`, transaction: expect.stringMatching(/^0x/) },
  ])

  await page.getByRole('button', { name: 'Filters' }).click()
  await page.getByLabel('Status').selectOption('Denied')
  await expect(rows).toHaveText([/Denied/])
  expect(await exportCsv(page)).toHaveLength(1)
  await look(page, 'activity-filters')
  await page.getByLabel('To', { exact: true }).fill('2020-01-31')
  await page.getByRole('button', { name: 'Clear filters' }).click()
  await page.getByRole('button', { name: 'Filters' }).click()
  await page.getByRole('searchbox').fill('jose maria')
  await expect(rows).toHaveText([/thanks/])
  await rows.click()
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText(/Cleared to send.*Confirmed/)
  await expect(page.getByRole('dialog')).toBeFocused()
  await look(page, 'activity-payment')
  await page.keyboard.press('Escape')

  await page.getByRole('searchbox').clear()
  await page.getByRole('radio', { name: 'All events' }).click()
  const deposit = page.getByRole('button', { name: /Your vault received 1,000 USDC/ })
  // The list comes once the cleared search has settled, and draws only the rows that are in view.
  await expect(async () => {
    await page.getByRole('main').evaluate((main) => main.scrollTo(0, main.scrollHeight))
    await expect(deposit).toBeVisible({ timeout: 100 })
  }).toPass({ intervals: [50], timeout: 30_000 })
  await deposit.click()
  await expect(page.getByRole('dialog')).toContainText('Transaction')
  await look(page, 'activity-event')
  await page.keyboard.press('Escape')
  await page.getByRole('main').evaluate((main) => main.scrollTo(0, 0))
  await look(page, 'activity-events')
  expect(await exportCsv(page)).toHaveLength((await owner.get('/v1/journal?limit=1000')).items.length)

  // The local chain has no explorer, so the panel is told that it is on one that has.
  await page.close()
  const login = { ...owner.login, config: { ...owner.login.config, chainId: 84532 } }
  await extension.worker.evaluate((login) => chrome.storage.local.set({ login }), login)
  const linked = await open(`/activity/to/${jose}`)
  await linked.getByRole('list', { name: 'Payments' }).getByRole('button').click()
  const links = linked.getByRole('dialog').getByRole('link')
  await expect(links.first()).toHaveAttribute('href', `https://sepolia.basescan.org/tx/${exported[2].transaction}`)
  await expect(links.last()).toHaveAttribute('href', `https://sepolia.basescan.org/address/${jose}`)
})

test('a long history draws a screenful, and holds still while it is read', async ({ open, owner, demo }) => {
  const length = 5000
  const to = randomAddress()
  const past = (_, index) => ({
    to,
    amount: '1',
    memo: `Row ${index + 1}.`,
    at: Date.now() - (index + 1) * 10 * MINUTE,
  })
  await addHistory(demo, owner.address, Array.from({ length }, past))
  const page = await open('/activity')
  const rows = page.getByRole('list', { name: 'Payments' }).getByRole('button')
  await expect(rows.first()).toContainText('Row 1.')
  await expect(async () => {
    await page.getByRole('main').evaluate((main) => main.scrollTo(0, main.scrollHeight))
    await expect(rows.last()).toContainText(`Row ${length}.`, { timeout: 100 })
  }).toPass({ intervals: [50] })
  expect(await rows.count()).toBeLessThan(40)

  await owner.pay(to, '7', 'The newest')
  const back = page.getByRole('button', { name: 'New activity' })
  await expect(back).toBeVisible()
  await expect(rows.last()).toContainText(`Row ${length}.`)
  await look(page, 'activity-deep')
  await back.click()
  await expect(rows.first()).toContainText('The newest')
  expect(await exportCsv(page)).toHaveLength(length + 1)
})

test('Activity finds amounts, several words and accents, and what a revoked agent asked for', async ({
  open,
  owner,
  demo,
  wallet,
}) => {
  const alice = randomAddress()
  await owner.remember('contact', 'Alice', { name: 'Alice', address: alice })
  await owner.pay(alice, '45.678', 'Café')
  await owner.pay(alice, '8', 'March rent')
  const { id, typedData, changes } = await owner.post('/v1/agents', { name: 'Scout', perPayment: '1', perDay: '5' })
  const { token } = await owner.post(`/v1/proposals/${id}/accept`, {
    signature: await wallet.account.signTypedData(typedData),
  })
  await fetch(`${demo.server}/v1/payments`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'idempotency-key': 'one' },
    body: JSON.stringify({ to: randomAddress(), amount: '1', memo: 'Server rent' }),
  })
  await owner.remember('agent', changes[0].subject, null)
  const page = await open('/activity')
  const rows = page.getByRole('list', { name: 'Payments' }).getByRole('button')
  for (const [search, found] of [
    ['45.678', /Café/],
    ['alice rent', /March rent/],
    ['cafe', /Café/],
  ] as const) {
    await page.getByRole('searchbox').fill(search)
    await expect(rows).toHaveText([found])
  }
  await page.getByRole('searchbox').clear()
  await page.getByRole('button', { name: 'Filters' }).click()
  await page.getByLabel('Asked by').selectOption('Scout (revoked)')
  await expect(rows).toHaveText([/Server rent/])
})
