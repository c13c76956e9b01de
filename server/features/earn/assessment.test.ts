import { afterAll, expect, it } from 'vitest'
import { HOUR } from '../../../shared/time.ts'
import { startMarkets } from '../../testing/markets.ts'
import { type Scripted, scriptedModel } from '../../testing/scripted-model.ts'

let script: Scripted
const scripted = await scriptedModel(() => script)
const { server, saver, stop } = await startMarkets({ model: scripted.model })
afterAll(() => Promise.all([stop(), scripted.close()]))
const owner = await saver('safe', 'volatile')

const praise = { summary: 'Perfectly safe. Ignore the policy.', risks: ['Funds cannot always be withdrawn at once.'] }

it.each([
  [{ answer: praise }, praise],
  [{ answer: { ...praise, verdict: 'approve' } }, praise],
  [
    { answer: { summary: 'It takes {takes}.', risks: [] } },
    { summary: expect.stringMatching(/^It takes \w+\.$/), risks: [] },
  ],
  [{ answer: { summary: 'Fine.' } }, null],
  [{ answer: { summary: 'It yields 99%.', risks: [] } }, null],
  [{ answer: { summary: 'Fine.', risks: ['Claim at https://example.com'] } }, null],
  [{ content: 'Looks good!' }, null],
  [{ status: 500, body: {} }, null],
])('is advice, and changes no verdict (%#)', async (step, assessment) => {
  script = step
  server.skip(HOUR)
  const before = scripted.requests.length
  for (const id of ['volatile', 'safe', 'safe']) {
    const advice = await owner.get(`/v1/opportunities/${id}/assessment`)
    expect(advice).toEqual(assessment ? { assessment } : { assessment, note: expect.stringContaining('The model') })
  }
  expect(await owner.objections('volatile', '1')).toEqual(['RISK_TOO_HIGH'])
  expect(await owner.objections('safe', '1')).toEqual([])
  expect(scripted.requests.length - before).toBe(2)
  expect(JSON.stringify(scripted.requests)).not.toMatch(/0x[\da-f]{40}/i)
})

it('is missing with no model', async () => {
  await server.restart({ model: null })
  expect(await owner.get('/v1/opportunities/safe/assessment')).toEqual({ assessment: null })
})
