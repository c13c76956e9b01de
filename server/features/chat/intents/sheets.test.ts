import { afterAll, expect, it } from 'vitest'
import { paymentsOf } from '../../../testing/chat.ts'
import { fundedOwner } from '../../../testing/owner.ts'
import { payRun, rowsOf } from '../../../testing/runs.ts'
import { startServer } from '../../../testing/server.ts'
import { talk } from '../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

it('says how sheets stand and opens the one that is meant, but pays nothing', async () => {
  const owner = await fundedOwner(server)
  await talk(owner, [
    ['same as last month', 'You have run no sheet yet'],
    ['can I pay forty people from one csv file?', 'paste or upload'],
  ])

  const payments = rowsOf(3, '5')
  await owner.post('/v1/sheets', { name: 'Design team', payments })
  await owner.post('/v1/sheets', { name: 'Team', payments: rowsOf(1) })
  await payRun(owner, payments, 'Design team')

  const named = await owner.say('run the design team sheet')
  expect(named.reply).toMatch(/has 3 rows, for 15 USDC.+All of it is paid/)
  expect(named.form).toEqual({ screen: 'sheets', values: { sheet: 'saved', name: 'Design team' } })
  expect((await owner.say('run payroll, same as last month')).form).toEqual({
    screen: 'sheets',
    values: { sheet: 'again' },
  })

  const asked = await owner.say('has the payroll run finished?')
  expect(asked.reply).toContain('15 USDC in 3 payments. All of it is paid.')
  expect(asked.form).toBeUndefined()
  expect(await paymentsOf(owner)).toHaveLength(3)
})

it('offers the move to a version 1 vault, and not to a version 2 vault', async () => {
  await talk(await fundedOwner(server), [['upgrade my vault', 'version 2, the newest']])

  const upgraded = await startServer({ upgraded: true })
  try {
    const { reply, form } = await (await fundedOwner(upgraded)).say('upgrade my vault')
    expect(reply).toContain('nothing has moved yet')
    expect(form).toEqual({ screen: 'vault', values: { sheet: 'move' } })
  } finally {
    await upgraded.stop()
  }
})
