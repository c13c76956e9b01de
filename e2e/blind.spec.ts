import { expect, look, test } from './fixtures/index.ts'

test('the panel says when the server cannot see the chain, then that it catches up, and then nothing', async ({
  front,
  open,
}) => {
  const report = (blind) =>
    front.lies.set('/v1/chain', () => JSON.stringify({ blind: { since: Date.now(), ...blind } }))
  report({ cause: 'logs', summary: "The server cannot read the chain's logs." })
  const page = await open('/rules')
  const alert = page.getByRole('alert')
  await expect(alert).toContainText(/cannot see the chain.*cannot read the chain's logs/)
  await expect(alert.getByRole('link', { name: 'Vault' })).toBeVisible()
  await look(page, 'blind')

  report({ cause: 'behind', blocksLeft: 900, summary: '900 blocks to go.' })
  await expect(page.getByText('900 blocks to go.')).toBeVisible()
  await expect(alert).toHaveCount(0)
  front.lies.clear()
  await expect(page.getByText('Catching up')).toBeHidden()
})
