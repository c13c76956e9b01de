import { expect } from 'vitest'
import type { Page } from '../../shared/api/fields.ts'
import type { Payment } from '../../shared/api/payments.ts'
import type { Schedule, Schedules, Scheduling } from '../../shared/api/schedules.ts'
import type { When } from '../../shared/api/when.ts'
import { DAY, MINUTE, toSeconds } from '../../shared/time.ts'
import { runDueSchedules } from '../features/schedules/feature.ts'
import type { Owner } from './owner.ts'
import type { TestServer } from './server.ts'

/** The date in UTC, so many days after the server's now. */
export function inDays(server: TestServer, days: number): string {
  return new Date(server.context.clock.now() + days * DAY).toISOString().slice(0, 10)
}

/** Moves the chain and the server to a minute after `time`, and lets the schedules run. */
export async function arrive(server: TestServer, time: number): Promise<void> {
  await server.network.client.setNextBlockTimestamp({ timestamp: BigInt(toSeconds(time + MINUTE)) })
  await server.network.client.mine({ blocks: 1 })
  server.skip(time + MINUTE - server.context.clock.now())
  await runDueSchedules(server.context)
}

export async function schedulesOf(owner: Owner): Promise<Schedule[]> {
  return (await owner.get<Schedules>('/v1/schedules')).items
}

/** Proposes a schedule and signs it. */
export async function schedule(owner: Owner, to: string, amount: string, when: When): Promise<Schedule> {
  const { proposal } = await owner.post<Scheduling>('/v1/schedules', { to, amount, when })
  await owner.accept(proposal)
  const made = (await schedulesOf(owner)).find(({ id }) => id === proposal.changes[0]?.subject)
  expect(made).toBeDefined()
  return made as Schedule
}

/** The runs of all the owner's schedules, newest first. */
export async function runsOf(owner: Owner): Promise<Payment[]> {
  return (await owner.get<Page<Payment>>('/v1/payments?actor=schedule')).items
}
