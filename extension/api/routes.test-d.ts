// Nothing runs this file. `tsc` checks it, and fails if one of these mistakes ever compiles.
import { expectTypeOf } from 'vitest'
import type { Payment } from '../../shared/api/payments.ts'
import type { Api } from './client.ts'
import { useGet, usePages } from './queries.ts'

declare const api: Api
const json = { to: 'alice.eth', amount: '5' }

export function useRoutes(): void {
  expectTypeOf(api.post('/v1/payments', { json, key: 'k' })).toEqualTypeOf<Promise<Payment>>()
  expectTypeOf(useGet('/v1/payments/:id', { param: { id: '0x1' } }).data).toEqualTypeOf<Payment | undefined>()
  expectTypeOf(usePages('/v1/payments').data).toEqualTypeOf<Payment[] | undefined>()

  // @ts-expect-error There is no such path.
  api.get('/v1/paymnets')
  // @ts-expect-error The path has no such method.
  api.delete('/v1/payments')
  // @ts-expect-error The path's parameter is missing.
  api.get('/v1/payments/:id')
  // @ts-expect-error The idempotency key is missing.
  api.post('/v1/payments', { json })
  // @ts-expect-error The body is missing.
  api.post('/v1/payments', { key: 'k' })
  // @ts-expect-error An amount is a string.
  api.post('/v1/payments', { json: { to: 'alice.eth', amount: 5 }, key: 'k' })
  // @ts-expect-error The route takes no body.
  api.post('/v1/ledger/undo', { json })
  // @ts-expect-error There is no such status.
  useGet('/v1/payments', { query: { status: 'waiting' } })
  // @ts-expect-error There is no such filter.
  usePages('/v1/payments', { query: { payee: 'alice.eth' } })
  // @ts-expect-error The reply is not a list.
  usePages('/v1/overview')
  // @ts-expect-error The reply is not a payment.
  api.get('/v1/overview') satisfies Promise<Payment>
}
