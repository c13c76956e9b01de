import { readFile } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import { getAddress } from 'viem'
import { testUsdcAbi } from '../shared/generated/abi.ts'
import { button, expect, look, randomAddress, test } from './fixtures/index.ts'
import { submit } from './fixtures/panel.ts'

const box = (page: Page) => page.getByRole('textbox', { name: /rows/i })
const rows = (page: Page) => page.getByRole('list', { name: 'Rows' }).getByRole('listitem')
const summary = (page: Page) => page.getByRole('region', { name: 'Summary' })
const back = (page: Page) => page.getByRole('link', { name: 'Back' }).click()

/** Arrives as from chat's button. */
async function openFilledIn(page: Page, filledIn) {
  // From a page with no script, which cannot use the values up before the reload.
  await page.goto(new URL('/privacy.html', page.url()).href)
  await page.evaluate((state) => history.pushState(state, '', '/sidepanel.html#/sheets'), { filledIn })
  await page.reload()
}

test.describe('a payroll', () => {
  test.use({ deposit: '2000' })

  test('of 30 people takes one prompt, leaves out a bad and a denied row, and has a receipt', async ({
    open,
    owner,
    wallet,
  }) => {
    const team = Array.from({ length: 30 }, (_, index) => ({ to: randomAddress(), amount: `${41 + index}` }))
    const blocked = randomAddress()
    await owner.remember('limit', '', { amount: '50' })
    await owner.remember('block', blocked, {})
    await owner.remember('contact', 'Zoë', { name: 'Zoë', address: team[0].to })
    const lines = team.map(({ to, amount }, index) => `Person ${index + 1}\t${to}\t8\t$${amount}.00\tMarch wages`)
    lines[0] = '\tzoe\t8\t41 USDC\t=1+1'
    const rest = [`Bo\t${randomAddress()}\t2\t€40\t`, `Eve\t${blocked}\t1\t9\t`]
    const header = 'Name\tWallet\tHours\tAmount\tMemo'
    const text = [header, ...lines, ...rest, 'Total\t\t\t1,714\t'].join('\n')

    let page = await open('/pay')
    await page.getByRole('link', { name: 'Pay a sheet' }).click()
    await expect(button(page, 'Review')).toBeDisabled()
    await box(page).fill(text)
    await expect(page.getByRole('alert')).toContainText('Line 32: Bursar pays only in USDC, not in EUR.')
    await button(page, 'Line 32').click()
    expect(await box(page).evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd))).toBe(rest[0])
    await look(page, 'sheets-pasted')
    await button(page, 'Review 31 rows, 1,674 USDC').click()
    await expect(rows(page)).toHaveCount(31)

    await page.close()
    page = await open('/sheets')
    await expect(box(page)).toHaveValue(text)
    await page.getByRole('region', { name: 'Where you left off' }).getByRole('link').click()
    await expect(rows(page).first()).toContainText(new RegExp(`Eve.*${blocked}.*Line 33.*Denied`))
    await expect(rows(page).nth(1)).toContainText(new RegExp(`^Zoë41 USDC${team[0].to}.*Beyond your rules`))
    await expect(page.getByText(/For every row to sign:.*24-hour cap/)).toBeVisible()
    await expect(page.getByRole('list', { name: 'Bad lines' })).toContainText('Line 32')
    await expect(page.getByText('2 rows left out')).toBeVisible()
    await look(page, 'sheets-review')
    await button(page, 'Denied 1').click()
    await expect(rows(page)).toHaveCount(1)
    await button(page, 'All 31').click()

    wallet.prompts = []
    await button(page, 'Sign for 30 rows, 1,665 USDC').press('Enter')
    await expect(summary(page)).toContainText('Paid30 rows, 1,665 USDC', { timeout: 60_000 })
    expect(wallet.prompts.map(({ params }) => JSON.parse(params[1]).message.summary)).toEqual([
      'Pay 1,665 USDC in 30 payments',
    ])
    expect(await Promise.all(team.map(({ to }) => owner.balanceOf(to)))).toEqual(team.map(({ amount }) => amount))
    expect([await owner.balanceOf(blocked), await owner.balanceOf(await owner.vault())]).toEqual(['0', '335'])

    const download = page.waitForEvent('download')
    await button(page, 'Receipt').click()
    const receipt = await readFile(await (await download).path(), 'utf8')
    expect(receipt.match(/,paid,,0x[\da-f]{64}/g)).toHaveLength(30)
    expect(receipt).toContain(`${blocked},9,,denied`)
    expect(receipt).toContain("'=1+1")

    await back(page)
    await expect(box(page)).toHaveValue([header, ...rest].join('\n'))
    await expect(page.getByRole('region', { name: 'Runs' })).toContainText('30 payments')
  })
})

test('a saved sheet asks before it is paid twice in a day, and shows what changed', async ({ open, owner }) => {
  const [ann, bo] = [randomAddress(), randomAddress()]
  await owner.remember('limit', '', { amount: '15' })
  const page = await open('/sheets')
  const buffer = Buffer.from(`Name;Adresse;Betrag\r\nAnné;${ann};12,50\r\nBo;${bo};20\r\n`, 'latin1')
  await page.getByLabel('Sheet file').setInputFiles({ name: 'team.csv', mimeType: 'text/csv', buffer })
  await button(page, 'Review 2 rows, 32.50 USDC').click()
  await expect(rows(page)).toHaveText([/Anné.*Within your rules/, /Bo.*Beyond your rules.*15 USDC/])
  await submit(page, 'Save', { Name: 'Team' })
  const sign = button(page, 'Sign for 2 rows, 32.50 USDC')
  await sign.click()
  await expect(summary(page)).toContainText('Paid2 rows')

  await button(page, 'Run again').click()
  await expect(sign).toBeDisabled()
  await look(page, 'sheets-twice')
  await page.getByRole('checkbox', { name: /Yes, pay it again/ }).check()
  await sign.click()
  await expect.poll(() => owner.balanceOf(ann)).toBe('25')

  await openFilledIn(page, { sheet: 'again' })
  await expect(sign).toBeDisabled()
  await openFilledIn(page, { sheet: 'saved', name: 'TEAM' })
  await expect(page.getByRole('heading', { name: 'Team' })).toBeVisible()
  await openFilledIn(page, { sheet: 'saved', name: 'Rent' })
  await expect(page.getByRole('alert')).toHaveText('No sheet is saved as "Rent".')

  await button(page, 'Run Team').click()
  await expect(sign).toBeDisabled()
  await back(page)
  await button(page, 'Edit Team').click()
  await expect(box(page)).toHaveValue(/Anné/)
  const twin = getAddress(`${bo.slice(0, 12)}${'0'.repeat(20)}${bo.slice(32)}`.toLowerCase())
  await box(page).fill((await box(page).inputValue()).replace(',12.5', ',15').replace(bo, twin))
  await button(page, 'Review 2 rows, 35 USDC').click()
  await expect(rows(page).first()).toContainText(new RegExp(`${twin}.*${bo}`))
  await expect(page.getByText('Check the address in 1 row.')).toBeVisible()
  await button(page, 'Changed 1').click()
  await expect(rows(page)).toHaveText([/Anné15 USDC.*12\.50/])
  await button(page, 'All 2').click()
  await look(page, 'sheets-changed')
})

test('a row that fails says why, and the rest can be sent or cancelled', async ({ demo, open, owner, wallet }) => {
  const [ann, bo, cy] = [randomAddress(), randomAddress(), randomAddress()]
  const setBlocked = (...args) =>
    owner.write({ address: demo.config.token, abi: testUsdcAbi, functionName: 'setBlocked', args })
  await setBlocked(bo, true)
  await setBlocked(cy, true)
  const page = await open('/sheets')
  await box(page).fill(`${ann} 1\n${bo}=2\n${cy},3`)
  await button(page, 'Review 3 rows, 6 USDC').click()
  wallet.prompts = []
  await button(page, 'Sign for 3 rows, 6 USDC').click()
  await expect(summary(page)).toContainText(/Not all paid.*Paid1 row, 1 USDC.*Not paid2 rows, 5 USDC/)
  await expect(rows(page).first()).toContainText(/Failed.*(block|blacklist)/i)
  await look(page, 'sheets-failed')

  await setBlocked(bo, false)
  await button(page, 'Send the rest: 2 rows, 5 USDC').click()
  await expect(summary(page)).toContainText(/Not all paid.*Paid2 rows, 3 USDC/)
  await submit(page, 'Cancel the rest', {})
  await expect(summary(page)).toContainText('Cancelled')
  await expect(page.getByRole('button', { name: /the rest/ })).toHaveCount(0)
  expect(await Promise.all([ann, bo, cy].map(owner.balanceOf))).toEqual(['1', '2', '0'])
  expect(wallet.prompts).toHaveLength(1)

  await setBlocked(cy, false)
  await look(page, 'sheets-cancelled')
  await button(page, 'Review 1 unpaid row').click()
  await button(page, 'Sign for 1 row, 3 USDC').click()
  await expect(summary(page)).toContainText('Paid1 row, 3 USDC')
  expect(await Promise.all([ann, bo, cy].map(owner.balanceOf))).toEqual(['1', '2', '3'])
  await openFilledIn(page, { sheet: 'again' })
  await expect(button(page, 'Sign for 3 rows, 6 USDC')).toBeDisabled()
})

test('several held payments are approved with one signature', async ({ open, owner, wallet }) => {
  const payees = [randomAddress(), randomAddress(), randomAddress()]
  for (const [index, to] of payees.entries()) await owner.pay(to, `${index + 1}0`, 'Invoice')
  const page = await open('/approvals')
  await button(page, 'Approve several').click()
  await button(page, 'Choose all 3').click()
  await page.getByRole('checkbox', { name: /20 USDC/ }).press('Space')
  await look(page, 'approvals-several')
  await button(page, 'Review 2 payments, 40 USDC').click()
  wallet.prompts = []
  await button(page, 'Sign for 2 rows, 40 USDC').click()
  await expect(summary(page)).toContainText('Paid2 rows')
  expect(await Promise.all(payees.map(owner.balanceOf))).toEqual(['10', '0', '30'])
  expect(wallet.prompts).toHaveLength(1)
  await back(page)
  await expect(page.getByRole('article')).toHaveText([/20 USDC/])
})
