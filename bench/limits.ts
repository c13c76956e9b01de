import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { toHex } from 'viem'
import { fundedOwner, type Owner } from '../server/testing/owner.ts'
import { MAX_MESSAGE } from '../shared/api/chat.ts'
import { FORMAT, MAX_IMPORT_BYTES, VERSION } from '../shared/api/export.ts'
import * as Calendar from '../shared/calendar.ts'
import * as Kinds from '../shared/kinds/index.ts'
import { chain, type Served, serve } from './rig.ts'
import type { Figures, Row } from './row.ts'

function times<Item>(length: number, make: (n: number) => Item): Item[] {
  return Array.from({ length }, (_, n) => make(n))
}

/** As many rows as the largest file holds. */
function fill(make: (n: number) => object): object[] {
  return times(Math.floor((MAX_IMPORT_BYTES - 1000) / (JSON.stringify(make(999_999)).length + 1)), make)
}

function address(n: number): string {
  return toHex(BigInt(n + 1) * 0x9e3779b97f4a7c15f39cc0605cedc834n, { size: 20 })
}

/** A request whose body is made in advance, so that making it is not taken for the server's delay. */
type Request = { method?: string; path: string; body?: string; status?: number }

function post(path: string, body: object, status = 200): Request {
  return { method: 'POST', path, body: JSON.stringify(body), status }
}

function importing(lists: object, status = 200): Request {
  return post('/v1/memory/import', { format: FORMAT, version: VERSION, ...lists }, status)
}

const EXPORT = { path: '/v1/memory/export' }

function contact(n: number): object {
  return { kind: 'contact', subject: `person ${n}`, value: { name: `Person ${n}`, address: address(n) } }
}

function entry(n: number): object {
  const date = Calendar.addDays('2020-01-01', Math.floor(n / 100))
  return {
    id: toHex(n, { size: 10 }).slice(2),
    type: 'expense',
    origin: 'typed',
    amount: '4.5',
    note: `coffee and a bun ${n}`,
    date,
  }
}

function event(n: number): object {
  const data = { to: address(n), amount: '5', reasons: [{ code: 'OVER_LIMIT' }] }
  const hash = toHex(n, { size: 32 })
  return { seq: n, at: 1.7e12 + n, type: 'action.held', subject: hash, summary: 'A payment was held', data, hash }
}

/** What one owner does at each stated limit. Each ends with a wipe of all of it. */
const CASES: Record<string, () => Request[]> = {
  contacts: () => [
    importing({ memories: times(10_000, contact) }),
    { path: '/v1/payees' },
    { path: '/v1/memory' },
    post('/v1/chat', { text: 'pay person 77 1 and '.repeat(200).slice(0, MAX_MESSAGE) }),
    post('/v1/changes', { changes: times(500, (n) => ({ kind: 'block', subject: address(n), value: {} })) }),
    EXPORT,
  ],
  proposals: () => [
    importing({ memories: times(10_000, (n) => ({ kind: 'trust', subject: address(n), value: {} })) }),
    { path: '/v1/proposals' },
  ],
  earlier: () => {
    const earlier = fill((n) => ({
      value: { text: `Version ${n}` },
      source: { via: 'form' },
      updatedAt: 1.7e12,
      text: `Version ${n}`,
    }))
    return [importing({ memories: [{ kind: 'note', subject: 'note', value: { text: 'Now' }, earlier }] }), EXPORT]
  },
  blocks: () => [
    importing({ memories: times(5000, (n) => Kinds.change('pin', `name${n}.eth`, { address: address(n) as never })) }),
    post('/v1/changes', { changes: times(200, (n) => Kinds.change('blockName', `name${n}.eth`, {})) }),
  ],
  ledger: () => [importing({ ledger: fill(entry) }), EXPORT],
  history: () => [importing({ journal: fill(event) }), EXPORT],
  emptyRows: () => [importing({ journal: fill(() => ({})) }, 413)],
}

async function send({ url }: Served, { token }: Owner, { method, path, body, status = 200 }: Request): Promise<void> {
  const headers = { Authorization: `Bearer ${token}`, 'Idempotency-Key': crypto.randomUUID() }
  const response = await fetch(url + path, { method, headers, body })
  const text = await response.text()
  if (response.status !== status) throw new Error(`${path} gave ${response.status}: ${text.slice(0, 300)}`)
}

/** The longest that a bystander waits for a change to their own rules, while `work` goes on. */
async function longestWait(bystander: Owner, work: () => Promise<void>): Promise<number> {
  let done = false
  let longest = 0
  async function keepAsking(): Promise<void> {
    for (let count = 0; !done; count++) {
      const start = performance.now()
      await bystander.set(Kinds.change('note', 'count', { text: `${count}` }))
      longest = Math.max(longest, performance.now() - start)
      await sleep(50)
    }
  }
  await Promise.all([keepAsking(), work().finally(() => (done = true))])
  return longest
}

/** The most memory that a process has ever held, in MB. Only Linux keeps this figure. */
function peakMemory({ pid }: Served): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid()}/status`, 'utf8'))?.[1]) * 0.001024
}

/** One owner goes to each stated limit, on a new server, while another keeps making small changes. */
export const limits: Row = async (bench) => {
  const figures: Figures = {}
  const network = await chain(bench)
  for (const [name, requestsOf] of Object.entries(CASES)) {
    const server = await serve(bench, network, name)
    const [owner, bystander] = [await fundedOwner(server), await fundedOwner(server)]
    const requests = requestsOf()
    figures[`limits.${name}.waitMs`] = await longestWait(bystander, async () => {
      for (const request of requests) await send(server, owner, request)
      await owner.set(Kinds.change('wipe', '', {}))
    })
    figures[`limits.${name}.memory`] = peakMemory(server)
    await server.kill()
  }
  const worst = (ending: string): number =>
    Math.max(...Object.entries(figures).flatMap(([key, value]) => (key.endsWith(ending) ? value : [])))
  return { ...figures, 'limits.waitMs': worst('waitMs'), 'limits.memory': worst('memory') }
}
