import { expect, look, randomAddress, test } from './fixtures/index.ts'
import { scheduleDueNow } from './fixtures/schedule.ts'

const LANDLORD = 'Konstantinopoulos-Featherstonehaugh Property Management'

test('a schedule takes one signature, and can be skipped and stopped', async ({ open, owner, wallet }) => {
  await owner.remember('contact', LANDLORD, { name: LANDLORD, address: randomAddress() })
  const page = await open('/schedules')
  await expect(page.getByText('Nothing is scheduled')).toBeVisible()
  await look(page, 'schedules-empty')

  await page.getByRole('button', { name: 'New schedule' }).click()
  const sheet = page.getByRole('dialog')
  await sheet.getByLabel('To', { exact: true }).fill(LANDLORD)
  await sheet.getByLabel('Amount').fill('800')
  await sheet.getByLabel('Memo').fill('Rent')
  await look(page, 'schedules-form')
  await sheet.getByRole('button', { name: 'Review' }).click()
  await expect(sheet).toContainText('9,600 USDC in 12 payments')
  await expect(sheet).toContainText(LANDLORD)
  await expect(sheet).toContainText('your own computer')
  await sheet.getByText('All 12 dates').click()
  await look(page, 'schedules-sign')
  await sheet.getByRole('button', { name: 'Sign' }).click()

  const card = page.getByRole('article', { name: 'Schedule of 800 USDC' })
  await expect(card).toContainText('All 12 dates')
  await look(page, 'schedules')
  await card.getByRole('button', { name: 'Skip next' }).click()
  await sheet.getByRole('button', { name: 'Skip it' }).click()
  await expect(card).toContainText('All 11 dates')
  await card.getByRole('button', { name: 'Stop' }).click()
  await sheet.getByRole('button', { name: 'Stop it' }).click()
  await expect(page.getByText('Nothing is scheduled')).toBeVisible()
  expect(wallet.prompts).toHaveLength(1)
})

test('a run that is short of funds is topped up and paid, and its schedule renewed', async ({
  open,
  owner,
  wallet,
}) => {
  const to = await scheduleDueNow(owner, '1200')

  const page = await open('/schedules')
  const topUp = page.getByRole('button', { name: 'Top up and pay' })
  await expect(topUp).toBeVisible()
  await look(page, 'schedules-waiting')
  await topUp.click()
  await expect.poll(() => owner.balanceOf(to)).toBe('1200')
  expect(wallet.prompts).toHaveLength(1)

  const approvals = await open('/approvals')
  await expect(approvals.getByRole('article', { name: 'A suggestion' })).toContainText(/running out.*your own computer/)
  await look(approvals, 'schedules-renewal')
  await approvals.close()

  await page.getByRole('button', { name: 'Renew' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Sign', exact: true }).click()
  await expect(page.getByRole('article', { name: 'Schedule of 1,200 USDC' })).toContainText('All 30 dates')
})
