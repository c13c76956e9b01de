import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { scriptedModel } from '../server/testing/scripted-model.ts'
import { vaultAbi } from '../shared/generated/abi.ts'
import { test as base, expect, look, randomAddress, signChange } from './fixtures/index.ts'

const test = base.extend({
  demoEnv: [
    async ({ browserName: _ }, use) => {
      const answer = { summary: 'It lends against <b>collateral</b>.', risks: ['Borrowers can default.'] }
      const { url, close } = await scriptedModel(() => ({ answer }))
      await use({ OPENAI_BASE_URL: url })
      await close()
    },
    { scope: 'worker' },
  ],
})

const STEADY = 'Steady Lending (example)'

test('money goes into a market with the owner’s yes, covers a payment and comes back', async ({
  open,
  owner,
  extension,
}) => {
  const page = await open('/earn')
  const card = (name) => page.getByRole('article', { name })
  const sheet = page.getByRole('dialog')
  const button = (name) => sheet.getByRole('button', { name, exact: true })
  await expect(card(STEADY)).toContainText('4.20%')
  await expect(card('Volatile Growth (example)')).toContainText('Its risk is high, and you allow medium at most.')
  await expect(card('Euro Savings (example)')).toContainText('cannot see this currency risk')
  await look(page, 'earn-empty')

  await card(STEADY).getByRole('button', { name: 'List market' }).click()
  await sheet.getByLabel('Most put in per 24 hours').fill('1,000')
  await look(page, 'earn-list')
  await button('List with wallet').click()
  await expect(card(STEADY)).toContainText('Up to 200 USDC now, with your signature.')

  await page.getByRole('button', { name: 'Risk policy' }).click()
  await sheet.getByLabel('Largest deposit').fill('95%')
  await sheet.getByLabel('Example Exchange').selectOption('Blocked')
  await look(page, 'earn-policy')
  await button('Save').click()
  await signChange(page)
  await expect(card('Euro Savings (example)')).toContainText('You blocked Example Exchange.')

  await card(STEADY).getByRole('button', { name: 'Put money in' }).click()
  await sheet.getByLabel('Amount').fill('951')
  await expect(sheet).toContainText('You allow 95% of your balance at a time')
  await sheet.getByRole('button', { name: 'Max' }).click()
  await button('Put in 950 USDC').click()
  await expect(button('Approve')).toBeVisible()
  await look(page, 'earn-held')
  await button('Approve').click()
  await expect(sheet.getByText('Put in', { exact: true })).toBeVisible()
  await button('Done').click()
  await expect(page.getByRole('list', { name: 'Positions' })).toContainText('Worth 950 USDC now')
  await look(page, 'earn')

  const popup = await extension.open('popup.html')
  await expect(popup.locator('main')).toContainText(/Spendable\s*50 USDC\s*and 950 USDC earning/)
  await look(popup, 'earn-popup')
  await popup.close()

  const home = await open('/home')
  await expect(home.getByRole('region', { name: 'Balance' })).toContainText(
    /In your vault\s*1,000 USDC\s*Spendable\s*50 USDC\s*Earning\s*950 USDC/,
  )
  await look(home, 'earn-home')
  await home.close()

  const to = randomAddress()
  await owner.remember('limit', '', { amount: '100' })
  const chat = await open('/chat')
  await chat.getByRole('textbox').fill(`pay ${to} 80`)
  await chat.keyboard.press('Enter')
  const offer = chat.getByRole('button', { name: 'Take out 30 USDC and pay' })
  await expect(offer).toBeVisible()
  await look(chat, 'earn-shortfall')
  await offer.dblclick()
  await expect.poll(() => owner.balanceOf(to)).toBe('80')
  await chat.close()

  await page.getByRole('button', { name: `Take out of ${STEADY}` }).click()
  await sheet.getByRole('radio', { name: 'My wallet' }).click()
  await look(page, 'earn-redeem')
  await button('Take everything out').click()
  await expect(sheet).toBeHidden()
  await expect(page.getByRole('list', { name: 'Positions' })).toBeHidden()
  expect(Number(await owner.balanceOf(await owner.vault()))).toBeCloseTo(920, 2)
})

test('advice shows as text, and a position can be redeemed, unlisted and taken as shares', async ({ open, owner }) => {
  const [{ market }] = (await owner.get('/v1/opportunities')).items
  const terms = [market, 980_000n, 1_200_000n, 500_000_000n]
  await owner.write({ address: await owner.vault(), abi: vaultAbi, functionName: 'listMarket', args: terms })
  await owner.remember('earnUnasked', '', {})
  await owner.post('/v1/allocations', { opportunityId: 'safe', amount: '200' })
  const page = await open('/earn')
  const card = page.getByRole('article', { name: STEADY })
  const sheet = page.getByRole('dialog')
  const takeOut = page.getByRole('button', { name: `Take out of ${STEADY}` })

  await card.getByRole('button', { name: 'Ask the model’s opinion' }).click()
  await expect(card).toContainText(/advice only\s*It lends against <b>collateral<\/b>\./)
  await look(page, 'earn-advice')

  await takeOut.click()
  await sheet.getByLabel('Amount').fill('$50')
  await sheet.getByRole('button', { name: 'Take out 50 USDC' }).click()
  await expect(sheet.getByText('Taken out')).toBeVisible()
  await sheet.getByRole('button', { name: 'Done' }).click()

  await card.getByRole('button', { name: 'Terms' }).click()
  await expect(sheet).toContainText('between -2% and +20%')
  await sheet.getByRole('button', { name: 'Unlist' }).click()
  await expect(page.getByRole('list', { name: 'Positions' })).toContainText('Worth 150 USDC now · not listed')

  await takeOut.click()
  await sheet.getByRole('radio', { name: 'As shares' }).click()
  await sheet.getByRole('button', { name: 'Take the shares' }).click()
  await expect(sheet).toBeHidden()
  await expect.poll(() => owner.get('/v1/overview')).toMatchObject({ available: '850', earning: '0' })
})

test('taking out what a position is said to be worth takes it all', async ({ open, owner }) => {
  const [{ market }] = (await owner.get('/v1/opportunities')).items
  const terms = [market, 980_000n, 1_200_000n, 500_000_000n]
  await owner.write({ address: await owner.vault(), abi: vaultAbi, functionName: 'listMarket', args: terms })
  await owner.remember('earnUnasked', '', {})
  const page = await open('/earn')
  const sheet = page.getByRole('dialog')
  const positions = page.getByRole('list', { name: 'Positions' })
  for (const [way, amount, outcome] of [
    ['My wallet', '99.998', page.getByText('It is back in your vault')],
    ['Bursar', '99.997', sheet.getByText('Taken out')],
  ]) {
    // The last round's position was worth the same.
    await expect(positions).toBeHidden()
    await owner.post('/v1/allocations', { opportunityId: 'safe', amount })
    await expect(positions).toContainText('Worth 100 USDC now')
    await page.getByRole('button', { name: `Take out of ${STEADY}` }).click()
    await expect(sheet).toContainText('It is worth 100 USDC now.')
    await sheet.getByRole('radio', { name: way }).click()
    await sheet.getByLabel('Amount').fill('100')
    await page.keyboard.press('Enter')
    await expect(outcome).toBeVisible()
    await expect.poll(() => owner.get('/v1/positions')).toEqual({ items: [] })
  }
})

test('a locked market with the longest of names says so before anything is ordered', async ({ open, owner, demo }) => {
  const long = 'Festgeldanlagegemeinschaftsvermögensverwaltungsfonds <b>2027'
  const file = join(demo.data, 'chain', 'markets.yaml')
  const catalogue = await readFile(file, 'utf8')
  await demo.stop()
  await writeFile(file, catalogue.replace('Locked Term', long).replaceAll('Example Lend', 'W'.repeat(60)))
  await demo.start()

  const { market, name } = (await owner.get('/v1/opportunities')).items.find(({ id }) => id === 'locked')
  const terms = [market, 980_000n, 1_200_000n, 500_000_000n]
  await owner.write({ address: await owner.vault(), abi: vaultAbi, functionName: 'listMarket', args: terms })
  await owner.remember('earnUnasked', '', {})
  await owner.remember('earnLiquidity', '', { band: 'low' })
  await owner.post('/v1/allocations', { opportunityId: 'locked', amount: '200' })
  const page = await open('/earn')
  const sheet = page.getByRole('dialog')
  await expect(page.getByRole('list', { name: 'Positions' })).toContainText('Worth 200 USDC now · locked')
  await look(page, 'earn-long')

  await page.getByRole('button', { name: 'Risk policy' }).click()
  await sheet.getByLabel('W'.repeat(60)).scrollIntoViewIfNeeded()
  await look(page, 'earn-long-policy')
  await page.keyboard.press('Escape')

  await page.getByRole('button', { name: `Take out of ${name}` }).click()
  await expect(sheet).toContainText('This market pays nothing out now.')
  await look(page, 'earn-long-redeem')
  await sheet.getByRole('button', { name: 'Take everything out' }).click()
  await expect(sheet.getByRole('list', { name: 'Reasons' })).toContainText('This market is locked')
  await look(page, 'earn-long-denied')
})
