import { button, expect, look, randomAddress, say, test } from './fixtures/index.ts'

test('a guess waits for a tap, and an order typed offline for another', async ({ open, owner, front }) => {
  const to = randomAddress()
  await owner.remember('limit', '', { amount: '100' })
  const page = await open('/chat')
  await say(page, `Alice is ${to}`)
  await say(page, 'pay Alice')
  await expect((await say(page, 'sixty')).getByRole('article')).toContainText('60 USDC')
  await look(page, 'chat')
  await expect.poll(() => owner.balanceOf(to)).toBe('60')

  const guess = await say(page, 'pya Alice 7')
  await expect(guess.getByRole('article', { name: 'Draft' })).toContainText(to)
  await look(page, 'chat-draft')
  await button(guess, 'Pay 7 USDC').dblclick()
  await expect(guess.getByRole('article')).toContainText('Paid')

  await front.stop()
  await page.getByRole('textbox', { name: 'Message' }).fill('pay Alice 20')
  await page.keyboard.press('Enter')
  await expect(page.getByText('it is sent only if you tap')).toBeVisible()
  await expect(page.getByText('The server is offline')).toBeVisible()
  await look(page, 'chat-offline')
  await front.start()
  await expect(page.getByText('The server is offline')).toBeHidden()
  await page.reload()
  await expect(await say(page, "what's my balance?")).toContainText('933')
  await button(page, 'Send again').dblclick()
  await expect(page.getByRole('article', { name: 'Payment of 20 USDC' })).toContainText('Paid')
  expect((await owner.get('/v1/payments')).items.map(({ amount }) => amount)).toEqual(['20', '7', '60'])
})

test('a sum goes on from the one before, and its result is paid only by a tap', async ({ open, owner }) => {
  const to = randomAddress()
  await owner.remember('limit', '', { amount: '100' })
  const page = await open('/chat')
  await expect(await say(page, 'dinner 64, drinks 16. total?')).toContainText('80 USDC')
  await expect(await say(page, 'plus a 15% tip')).toContainText('92 USDC')
  await expect(await say(page, 'what % of my balance is that')).toContainText('9.2%')
  await say(page, `Alice is ${to}`)
  await say(page, 'what is 92 divided by 4')
  const draft = await say(page, 'pay Alice that')
  await look(page, 'chat-sums')
  expect((await owner.get('/v1/payments')).items).toEqual([])
  await button(draft, 'Pay 23 USDC').click()
  await expect.poll(() => owner.balanceOf(to)).toBe('23')
})

test('the microphone fills the box and sends nothing, or says why it cannot', async ({ open, extension }) => {
  const page = await open('/chat')
  // A browser's own engine is a service on the internet, so this one follows a script.
  const speak = async (outcome) => {
    await page.evaluate((outcome) => {
      class Engine {
        start() {
          setTimeout(() => {
            if (outcome.error) this.onerror(outcome)
            else this.onresult({ results: [[outcome]] })
            this.onend()
          })
        }
        stop() {}
      }
      window.SpeechRecognition = window.webkitSpeechRecognition = outcome ? Engine : undefined
    }, outcome)
    await button(page, 'Speak').click()
  }
  await page.getByRole('textbox', { name: 'Message' }).fill('pay')
  await speak({ transcript: 'Alice sixty' })
  await expect(page.getByRole('textbox', { name: 'Message' })).toHaveValue('pay Alice sixty')
  await expect(page.getByRole('log')).not.toContainText('You: ')
  for (const outcome of [null, { error: 'network' }]) {
    await speak(outcome)
    await expect(page.getByText('This browser cannot turn speech into text')).toBeVisible()
  }
  await speak({ error: 'not-allowed' })
  await expect
    .poll(() => extension.context.pages().map((tab) => tab.url()))
    .toContain(`${extension.origin}/microphone.html`)
})

test('the pay form reads what people paste, and names what it refuses', async ({ open, owner, demo }) => {
  const to = randomAddress()
  await owner.remember('limit', '', { amount: '100' })
  const page = await open('/pay')
  const refusals = [
    ['To', `${to.slice(0, 6)}…${to.slice(-4)}`, /whole address/],
    ['To', `base:${to}`, /Base/],
    ['To', `ethereum:${to}?value=1e18`, /ETH/],
    ['Amount', '1.500', /1,?500/],
    ['Amount', '0.1234567', /six decimals/],
    ['Amount', '€60', /EUR/],
  ]
  for (const [label, text, cause] of refusals) {
    const field = page.getByLabel(label, { exact: true })
    await field.fill(text)
    await field.blur()
    await expect(field).toHaveAccessibleDescription(cause)
  }
  const { token, chainId } = demo.config
  await page
    .getByLabel('To', { exact: true })
    .fill(`ethereum:${token}@${chainId}/transfer?address=${to}&uint256=9.55e6`)
  await expect(page.getByText('Within your rules')).toBeVisible()
  await look(page, 'pay')
  await button(page, 'Pay 9.55 USDC').dblclick()
  await expect(page.getByRole('article')).toContainText('Paid')
  expect((await owner.get('/v1/payments')).items).toMatchObject([{ to, amount: '9.55' }])
})

test('buttons go through the dialogue, and a draft ends however it is answered', async ({ open, owner, front }) => {
  await owner.remember('limit', '', { amount: '100' })
  const page = await open('/chat')
  const drafts = page.getByRole('article', { name: 'Draft' })
  const suggestions = page.getByRole('group', { name: 'Suggestions' })
  await say(page, `Alice is ${randomAddress()}`)

  const declined = await say(page, 'pay Alcie 20')
  await button(declined, 'No').click()
  await expect(declined).toContainText(/Alice 20 USDC.*Dropped/)
  await expect(drafts).toBeHidden()
  await expect(await say(page, 'yes')).toContainText('no draft')
  await say(page, 'pya Alice 8')
  const second = await say(page, 'and Alice 9')
  await expect(drafts).toHaveCount(2)
  await say(page, 'no')
  await expect(second).toContainText('Dropped')
  await expect(drafts).toHaveCount(1)

  // The server does not hear of this new chat until its first message.
  await say(page, 'pya Alice 10')
  front.faults.set('POST /v1/chat/reset', 'lose request')
  const reset = page.waitForEvent('requestfailed', (request) => request.url().endsWith('/reset'))
  await button(page, 'New chat').click()
  await reset
  front.faults.clear()
  await expect(await say(page, 'yes please')).toContainText('no draft')
  expect((await owner.get('/v1/payments')).items).toEqual([])

  // Another order leaves a draft open, and a yes confirms the one that it follows.
  const waiting = await say(page, 'pay Alcie 4')
  await say(page, `pay ${randomAddress()} 5`)
  const confirmed = await say(page, 'pya Alice 6')
  await say(page, 'yes do it')
  await expect(confirmed).toContainText('Confirmed')
  await look(page, 'chat-drafts')
  await button(waiting, 'Pay 4 USDC').click()
  await expect(waiting).toContainText('Paid')

  await say(page, 'what is the capital of Peru?')
  await look(page, 'chat-suggestions')
  await button(suggestions, 'What can you do?').click()
  await expect(page.getByRole('log')).toContainText('You can say')
  await expect(suggestions).toHaveCount(1)

  await say(page, 'stop')
  await expect(suggestions.getByRole('button').first()).toHaveText('Freeze')
  await look(page, 'chat-alarm')
  await button(suggestions, 'Freeze').click()
  await expect.poll(async () => (await owner.get('/v1/overview')).frozen).toBe(true)
})

test('the chat opens screens filled in, once', async ({ open }) => {
  const page = await open('/chat')
  const sheet = page.getByRole('dialog')
  const forms = [
    ['deposit 200', 'Deposit', { Amount: '200' }],
    ['raise the vault cap to 25000', 'Edit the mandate', { 'Per 24 hours': '25000' }],
    ['connect an agent called Scout with 2 per payment', 'Connect an agent', { Name: 'Scout', 'Per payment': '2' }],
    ['change my risk policy', 'Risk policy', {}],
    ['whats my address', 'Receive', {}],
    ['pay myself 500', 'Withdraw', { Amount: '500' }],
  ]
  for (const [text, title, values] of forms) {
    await page.evaluate(() => (location.hash = '/chat'))
    await (await say(page, text)).getByRole('link', { name: 'Continue in' }).click()
    await expect(sheet.getByRole('heading', { name: title })).toBeVisible()
    for (const [label, value] of Object.entries(values))
      await expect(sheet.getByLabel(label, { exact: true })).toHaveValue(value)
  }
  await button(sheet, 'Withdraw').click()
  await expect(page.getByText('Withdrew 500 USDC')).toBeVisible()
  await button(page, 'Withdraw').click()
  await expect(sheet.getByLabel('Amount', { exact: true })).toHaveValue('')
  await page.reload()
  await expect(page.getByRole('region', { name: 'Balance' })).toContainText('500')
  await expect(sheet).toBeHidden()
  await page.evaluate(() => (location.hash = '/chat'))
  await expect(page.getByRole('log')).toContainText('pay myself 500')
  await look(page, 'chat-filled-in')
})
