import { readdirSync, readFileSync } from 'node:fs'
import { randomAddress } from '../server/testing/network.ts'
import * as Kinds from '../shared/kinds/index.ts'
import { chain, ruledOwner, serve } from './rig.ts'
import { alternate, percentile, type Row } from './row.ts'

const FIRST = 'Ana Ben Cleo Dev Eli Fay Gus Hana Ivo Jun Kai Lena Milo Nia Omar Pia Quin Rosa Seth Tara'.split(' ')
const SYLLABLES = 'ba del fi gor han ki lum mar nov pra ros sen tal vik wen zor'.split(' ')

/** An exact order, a guess at one, a misspelt name, a question and unrelated talk. */
const MESSAGES = [
  'pay Alice 1',
  'could you shoot Alice a couple of bucks, say 2',
  'pay Alcie 3',
  'how much did I pay Alice this month?',
  'is it going to rain in Lisbon',
]

/** Distinct names that share first names and parts of surnames, as a real address book's do. */
function nameOf(n: number): string {
  const surname = [n >> 8, n >> 4, n].map((digit) => SYLLABLES[digit % 16]).join('')
  return `${FIRST[n % FIRST.length]} ${surname}`
}

/** The CPU time that all of a process's threads have used, in milliseconds. Linux counts it in nanoseconds. */
function cpuTime(pid: number | undefined): number {
  const used = (task: string): number =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'), 10)
  return readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + used(task), 0) / 1e6
}

/** The server's CPU time for a message from an owner with ten contacts, and from one with 5,000. */
export const contacts: Row = async (bench) => {
  const server = await serve(bench, await chain(bench), 'contacts')
  const samplers = []
  for (const count of [10, 5000]) {
    const owner = await ruledOwner(server)
    const names = Array.from({ length: count - 1 }, (_, n) => nameOf(n))
    const changes = names.map((name) => Kinds.change('contact', name, { name, address: randomAddress() }))
    for (let start = 0; start < changes.length; start += 500) await owner.set(...changes.slice(start, start + 500))
    samplers.push(async () => {
      const before = cpuTime(server.pid())
      for (const text of MESSAGES) await owner.say(text)
      return (cpuTime(server.pid()) - before) / MESSAGES.length
    })
  }
  const [few = 0, many = 0] = (await alternate(samplers, { rounds: 15, warmUp: 5 })).map((ms) => percentile(ms, 0.5))
  return { 'contacts.cpuMs10': few, 'contacts.cpuMs5000': many, 'contacts.ratio': many / few }
}
