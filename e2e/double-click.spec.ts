import { doubleClick } from './fixtures/double-click.ts'
import { button, expect, look, randomAddress, test } from './fixtures/index.ts'

test('a double click decides once, though the next card slides under the pointer', async ({ open, owner, wallet }) => {
  for (const amount of ['11', '12', '13']) await owner.pay(randomAddress(), amount)
  for (const amount of ['1', '2', '3']) await owner.post('/v1/ledger', { type: 'expense', amount, note: 'tea' })
  const page = await open('/approvals')
  const sent = []
  page.on(
    'request',
    (request) => request.method() === 'POST' && sent.push(/(reject|approve|undo)(?=$|\?)/.exec(request.url())?.[0]),
  )
  const cards = page.getByRole('article')

  await doubleClick(button(cards.first(), 'Reject'), 480, () => expect(cards).toHaveCount(2))
  await doubleClick(button(cards.first(), 'Approve'), 150, () => expect(cards).toHaveCount(1))

  await page.evaluate(() => (location.hash = '/money'))
  const teas = page.getByRole('list', { name: 'Entries' }).getByText('tea')
  const undo = button(page, 'Undo')
  await expect(teas).toHaveCount(3)
  await doubleClick(undo, 480, () => expect(teas).toHaveCount(2))

  // What Undo takes back comes in another reply than the entries.
  await expect(undo).toHaveAttribute('title', (await owner.get('/v1/money')).undo)
  await expect(undo).toBeEnabled()

  // The keyboard keeps its place while the button is busy, and a held key presses it once.
  await undo.focus()
  await page.keyboard.down('Enter')
  await expect(teas).toHaveCount(1)
  await expect(undo).toBeFocused()
  await page.keyboard.down('Enter')
  await page.keyboard.up('Enter')

  expect((await owner.get('/v1/payments?status=held')).items).toMatchObject([{ amount: '11' }])
  expect(sent.filter(Boolean)).toEqual(['reject', 'approve', 'undo', 'undo'])
  expect(wallet.prompts).toHaveLength(1)
})

test('the keyboard keeps its place when a card goes, and a second Enter decides nothing', async ({ open, owner }) => {
  for (const amount of ['11', '12']) await owner.pay(randomAddress(), amount)
  const page = await open('/approvals')
  await button(page.getByRole('article').first(), 'Reject').press('Enter')
  await expect(page.getByRole('region', { name: 'Payments' })).toBeFocused()
  await page.keyboard.press('Enter')
  await look(page, 'approvals-focus')
  expect((await owner.get('/v1/payments?status=held')).items).toHaveLength(1)
})
