import { button, expect, look, randomAddress, say, test } from './fixtures/index.ts'

const amounts = async (owner) => (await owner.get('/v1/payments')).items.map(({ amount }) => amount)

async function send(page, text) {
  await page.getByRole('textbox', { name: 'Message' }).fill(text)
  await page.keyboard.press('Enter')
  return page.getByRole('log').locator('> div', { hasText: `You: ${text}` })
}

test('the chat asks what became of a message or a tap, and keeps what was half typed', async ({
  open,
  owner,
  front,
}) => {
  await owner.remember('limit', '', { amount: '100' })
  await owner.remember('contact', 'Bob', { name: 'Bob', address: randomAddress() })
  let page = await open('/chat')
  const box = () => page.getByRole('textbox', { name: 'Message' })

  front.faults.set('POST /v1/chat', 'hold reply')
  await send(page, 'pay Bob 12')
  await expect.poll(() => amounts(owner)).toEqual(['12'])
  await box().fill('and then')
  await page.getByRole('link', { name: 'Activity' }).click()
  await page.getByRole('link', { name: 'Chat' }).click()
  await expect(box()).toHaveValue('and then')
  await page.close()
  front.faults.clear()
  page = await open('/chat')
  await expect(page.getByRole('article', { name: 'Payment of 12 USDC' })).toContainText('Paid')
  await expect(box()).toHaveValue('and then')

  front.faults.set('POST /v1/chat', 'lose request')
  await expect(await send(page, 'pay Bob 13')).toContainText(/no record of this.*only if you tap/)
  front.faults.set('POST /v1/chat', 'lose reply')
  const unheard = await send(page, 'pay Bob 14')
  await expect(unheard).toContainText('its answer did not arrive')
  front.faults.clear()
  await button(unheard, 'Show the answer').click()
  await expect(unheard).toContainText('Paid')

  const draft = await say(page, 'pya Bob 15')
  front.faults.set('POST /v1/drafts/.*', 'lose reply')
  await button(draft, 'Pay 15 USDC').click()
  await expect(draft).toContainText('cannot tell whether this was done')
  front.faults.clear()
  await page.reload()
  await expect(draft).toContainText('Paid')
  expect(await amounts(owner)).toEqual(['15', '14', '12'])
})

test('a form finds out what became of its order, or leaves that to a banner', async ({ open, owner, front }) => {
  const to = randomAddress()
  await owner.remember('limit', '', { amount: '100' })
  await owner.remember('contact', 'Bob', { name: 'Bob', address: to })
  let page = await open(`/pay/${to}`)
  async function pay(amount) {
    await page.getByLabel('Amount').fill(amount)
    await expect(page.getByText('Within your rules')).toBeVisible()
    await button(page, `Pay ${amount} USDC`).click()
  }

  front.faults.set('POST /v1/payments', 'lose request')
  await pay('5')
  await expect(page.getByRole('alert')).toContainText('the server has no record of this')
  front.faults.set('POST /v1/payments', 'lose reply')
  await pay('6')
  await expect(page.getByText('It may have gone through')).toBeVisible()
  await expect(button(page, 'Pay 6 USDC')).toBeDisabled()
  await look(page, 'pay-no-answer')
  front.faults.clear()
  await expect(page.getByRole('article')).toContainText('Paid')

  await page.reload()
  front.faults.set('POST /v1/payments', 'hold reply')
  await pay('7')
  await expect.poll(() => amounts(owner)).toEqual(['7', '6'])
  await page.close()
  page = await open('/money')
  await expect(page.getByText(/Your payment of 7 USDC to Bob, .* reached the server/)).toBeVisible()
  await look(page, 'unanswered-order')
  await button(page, 'OK').click()

  front.faults.set('POST /v1/ledger', 'lose reply')
  await button(page, 'Expense').click()
  const sheet = page.getByRole('dialog')
  await sheet.getByLabel('Amount').fill('8')
  await sheet.getByLabel('Note').fill('a long lunch, '.repeat(35))
  await button(sheet, 'Save').click()
  await expect(sheet).toContainText('It may have gone through')
  front.faults.clear()
  const toast = page.getByRole('status').filter({ hasText: 'Recorded 8 USDC' })
  expect((await toast.boundingBox()).height).toBeLessThan(90)
  expect((await owner.get('/v1/ledger?search=lunch')).items).toHaveLength(1)
  expect(await amounts(owner)).toEqual(['7', '6'])
})

test('while a message hangs only a freeze goes ahead, and a new chat does not inherit its draft', async ({
  open,
  owner,
}) => {
  await owner.remember('limit', '', { amount: '100' })
  await owner.remember('contact', 'Bob', { name: 'Bob', address: randomAddress() })
  const page = await open('/chat')
  const box = page.getByRole('textbox', { name: 'Message' })
  await page.evaluate(() => {
    const { fetch } = window
    window.hanging = []
    window.fetch = async (url, init) => {
      if (init?.body?.includes('pya')) await new Promise((release) => window.hanging.push(release))
      return fetch(url, init)
    }
  })

  // A turn says that it is being read a moment before it is sent.
  const hangs = () => expect.poll(() => page.evaluate(() => window.hanging.length)).toBe(1)

  await send(page, 'pya Bob 15')
  await hangs()
  await expect(page.getByText('Bursar is reading')).toBeAttached()
  const reset = page.waitForResponse((response) => response.url().endsWith('/reset'))
  await button(page, 'New chat').click()
  await reset
  await send(page, 'yes')
  await expect(page.getByText('Not sent yet')).toBeVisible()
  await expect(box).toHaveValue('yes')
  await page.evaluate(() => window.hanging.pop()())
  await expect(page.getByText('Not sent yet')).toBeHidden()
  await expect(await say(page, 'yes')).toContainText('no draft')

  await expect(await send(page, 'pya Bob 16')).toContainText('Bursar is reading')
  await hangs()
  await send(page, 'pay Bob 17')
  await expect(button(page, 'Freeze')).toBeVisible()
  await look(page, 'chat-kept-back')
  await send(page, 'Freeze everything!')
  await expect.poll(async () => (await owner.get('/v1/overview')).frozen).toBe(true)
  expect(await amounts(owner)).toEqual([])
})
