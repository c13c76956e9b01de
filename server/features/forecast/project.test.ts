import fc from 'fast-check'
import { expect, it } from 'vitest'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import { datesOf } from './bills.ts'
import { project } from './project.ts'

const today = '2027-01-30'
const item = (kind, name, amount, date) => ({ kind, id: name, name, amount, date })
const outlook = {
  today,
  last: '2027-03-01',
  funds: { amount: '1000', where: 'vault' },
  reserve: Money.from('50'),
  setAside: Money.from('100'),
  due: [],
  expected: [],
}

it('finds the first day that the funds do not cover, whatever is expected', () => {
  const { safe, shortfall, days } = project({
    ...outlook,
    due: [
      item('schedule', 'Bob', '900', '2027-02-03'),
      item('debt', 'Priya', '150', '2027-01-10'),
      item('bill', 'Spotify', '5.99', '2027-02-03'),
      item('saving', 'Lisbon', '20', '2027-02-01'),
    ],
    expected: [item('debt', 'Acme', '2400', '2027-02-02'), item('debt', 'Late', '70', '2027-01-02')],
  })
  expect(safe).toBe('-225.99')
  expect(shortfall.summary).toBe('Your vault will be 55.99 USDC short on Feb 3, 2027, when 900 USDC to Bob is due.')
  expect(days[0]).toEqual({ date: today, balance: '850', kept: '150', hoped: '850' })
  expect(days.at(-1)).toEqual({ date: '2027-03-01', balance: '-55.99', kept: '170', hoped: '2344.01' })
})

it('gives no figure when no balance is known', () => {
  const due = [item('bill', 'Gym', '30', today)]
  expect(project({ ...outlook, funds: null, due })).toMatchObject({ safe: null, shortfall: null, days: [] })
})

it('ends its last day at what is safe to spend, and has a shortfall only if a day is below zero', () => {
  const items = fc.array(
    fc
      .tuple(fc.constantFrom('bill', 'saving'), fc.bigInt(1n, 400_000_000n), fc.integer({ min: -5, max: 30 }))
      .map(([kind, amount, day]) => item(kind, 'x', Money.format(amount), Calendar.addDays(today, day))),
  )
  fc.assert(
    fc.property(items, items, (due, expected) => {
      const { safe, days, shortfall } = project({ ...outlook, due, expected })
      expect(Money.from(days.at(-1).balance) - Money.from(days.at(-1).kept)).toBe(Money.from(safe))
      const short = days.find(({ balance }) => balance.startsWith('-'))
      expect(shortfall && [shortfall.date, `-${shortfall.amount}`]).toEqual(short ? [short.date, short.balance] : null)
    }),
    { seed: 7, numRuns: 50 },
  )
})

it('counts a bill on its own day, on a short month’s last day, and not once it is marked as paid', () => {
  const bill = { name: 'Gym', amount: '30', when: { date: '2026-12-31', every: 'month', times: 4 } }
  expect([...datesOf(bill, '2027-01-31')]).toEqual(['2027-01-31', '2027-02-28', '2027-03-31'])
  expect([...datesOf({ ...bill, paidUntil: '2027-02-28' }, '2027-01-31')]).toEqual(['2027-03-31'])
  expect([...datesOf({ ...bill, when: { date: '2027-01-30' } }, '2027-01-31')]).toEqual([])
})
