import { expect, look, randomAddress, signChange, test } from './fixtures/index.ts'

test('rules are set by form, signed only when looser, and tried without paying', async ({ open, owner, wallet }) => {
  const page = await open('/rules')
  const row = (title: string) => page.getByRole('button', { name: new RegExp(`^${title}`) })
  const sheet = page.getByRole('dialog')
  async function set(title: string, text: string) {
    await row(title).click()
    await sheet.getByRole('textbox').fill(text)
    await sheet.getByRole('button', { name: 'Save' }).click()
  }
  await expect(row('Limit per payment')).toContainText('Always ask')
  await set('Limit per payment', '1.500')
  await expect(sheet.getByRole('alert')).toContainText('could mean more than one amount')
  await look(page, 'rules-form')
  await sheet.getByRole('textbox').fill('$100')
  await sheet.getByRole('button', { name: 'Save' }).click()
  await signChange(page)
  await expect(row('Limit per payment')).toContainText('100 USDC')

  for (const [title, text, shown] of [
    ['Budget per week', '1.304,50', '1,304.50 USDC'],
    ['Reserve', '200', '200 USDC'],
    ['Payments per day', '10', '10'],
    ['Wait between payments', '120', '2 hours'],
  ]) {
    await set(title, text)
    await expect(row(title)).toContainText(shown)
  }
  await look(page, 'rules')

  const tryOut = page.getByRole('region', { name: 'Would this be paid?' })
  await tryOut.getByLabel('To').fill(randomAddress())
  for (const [amount, answer] of [
    ['150', /Only with your signature.*150 is over your 100 USDC limit/],
    ['5000', /No, it would be denied/],
    ['60', /Yes, without asking/],
  ] as const) {
    await tryOut.getByLabel('Amount').fill(amount)
    await expect(tryOut.getByRole('status')).toBeEmpty()
    await tryOut.getByRole('button', { name: 'Try it' }).click()
    await expect(tryOut.getByRole('status')).toContainText(answer)
  }
  await look(page, 'rules-try-out')
  await page.getByRole('switch', { name: 'Ask about new payees' }).click()
  await expect(tryOut.getByRole('status')).toContainText('never paid this address')
  expect(wallet.prompts).toHaveLength(1)
  expect((await owner.get('/v1/payments')).items).toEqual([])

  await row('Reserve').click()
  await sheet.getByRole('button', { name: 'Remove' }).click()
  await signChange(page)
  await expect(row('Reserve')).toContainText('None')
  for (const [kind, notice, action] of [
    ['memoryOff', 'Memory is off', 'Turn on'],
    ['review', 'restored from a backup', 'Confirm'],
  ]) {
    await owner.remember(kind, '', {})
    await expect(page.getByText(notice).first()).toBeVisible()
    await look(page, `rules-${kind}`)
    await page.getByRole('button', { name: action, exact: true }).click()
    await signChange(page)
    await expect(page.getByText(notice)).toHaveCount(0)
  }
  await page.getByRole('button', { name: 'Freeze', exact: true }).click()
  await expect(tryOut.getByRole('status')).toContainText('No, it would be denied')
})
