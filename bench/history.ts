import { setTimeout as sleep } from 'node:timers/promises'
import { randomAddress } from '../server/testing/network.ts'
import type { Owner } from '../server/testing/owner.ts'
import type { Statement } from '../shared/api/statement.ts'
import type { Overview } from '../shared/api/vault.ts'
import { change } from '../shared/kinds/index.ts'
import { STATED, seed, statedDays } from './history-seed.ts'
import { chain, ruledOwner, serve } from './rig.ts'
import { alternate, type Figures, percentile, type Row } from './row.ts'

const ROUNDS = 600
const { from, to } = statedDays(Date.now())
const STATEMENT = `/v1/statement?from=${from}&to=${to}`

/** The order is over the limit, so it is judged by every rule and stored, and no sending disturbs the next. */
const requests: Record<string, (owner: Owner, to: string) => Promise<unknown>> = {
  recall: (owner) => owner.get('/v1/recall'),
  activity: (owner) => owner.get('/v1/payments'),
  forecast: (owner) => owner.get('/v1/forecast'),
  statement: (owner) => owner.get(STATEMENT),
  search: (owner) => owner.get('/v1/payments?search=1'),
  verdict: (owner, to) => owner.pay(to, '150'),
}

/** A search that finds nothing reads the whole history. This times it, and the longest wait of a request meanwhile. */
async function searchInVain(owner: Owner, list: string): Promise<Figures> {
  const start = performance.now()
  let [took, waitMs] = [0, 0]
  const search = owner.get(`/v1/${list}?search=zebra`).finally(() => (took = performance.now() - start))
  for (; took === 0; await sleep(50)) {
    const asked = performance.now()
    await owner.get('/v1/config')
    waitMs = Math.max(waitMs, performance.now() - asked)
  }
  await search
  return { [`history.noMatch.${list}Ms`]: took, [`history.noMatch.${list}WaitMs`]: waitMs }
}

/** Two servers, each with one owner who has paid all month: in 1,000 journal events, and in 1,000,000. */
export const history: Row = async (bench) => {
  const owners: Owner[] = []
  for (const events of [1000, 1_000_000]) {
    const server = await serve(bench, await chain(bench), `${events}`)
    const owner = await ruledOwner(server)
    const when = { date: new Date().toISOString().slice(0, 10), every: 'week' } as const
    await owner.set(
      change('bill', 'Gym', { name: 'Gym', amount: '9', when }),
      change('standing', 'Trip', { name: 'Trip', weekly: '5' }),
    )
    await sleep(1500)
    await owner.until(await owner.pay(owner.alice, '1'))
    await sleep(1000)
    await owner.get('/v1/statement')
    await server.kill()
    await seed(server.data, owner.address, events)
    await server.start()
    const { seq } = await owner.get<Overview>('/v1/overview')
    if (seq < events) throw new Error(`The journal has only ${seq} events.`)
    const { items, complete } = await owner.get<Statement>(STATEMENT)
    if (!complete || items.length !== STATED) throw new Error(`The statement has ${items.length} items.`)
    owners.push(owner)
  }

  const figures: Figures = {}
  const ratios = []
  for (const [name, request] of Object.entries(requests)) {
    const kinds = owners.map((owner) => async () => {
      const to = randomAddress()
      const start = performance.now()
      await request(owner, to)
      return performance.now() - start
    })
    const series = await alternate(kinds, { rounds: ROUNDS, warmUp: 50 })
    const [short = 0, long = 0] = series.map((samples) => percentile(samples, 0.95))
    Object.assign(figures, { [`history.${name}.thousandMs`]: short, [`history.${name}.millionMs`]: long })
    ratios.push(long / short)
  }
  for (const list of ['payments', 'journal']) Object.assign(figures, await searchInVain(owners[1] as Owner, list))
  return { ...figures, 'history.ratio': Math.max(...ratios) }
}
