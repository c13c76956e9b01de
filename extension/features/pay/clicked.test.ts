import { expect, test } from 'vitest'
import { readClick } from './clicked.ts'

const [bob, other, token] = ['1', '2', '3'].map((digit) => `0x${digit.repeat(40)}`)
const rail = { chainId: 8453, token }
const invoice = (to) => `ethereum:${token}@8453/transfer?address=${to}&uint256=1500000`

test.each([
  [bob, `https://site.example/${bob}`, { address: bob }, undefined],
  [bob, 'https://site.example/800x600.png', { address: bob }, undefined],
  [bob, `https://site.example/token/${token}?a=${bob}`, { address: bob }, undefined],
  [bob, `https://site.example/address/${other}`, { address: bob }, other],
  [bob, `https://site.example/?pay=${other}`, { address: bob }, other],
  [bob, invoice(other), { address: bob }, other],
  [bob, invoice(bob), { address: bob, amount: 1_500_000n }, undefined],
  ['0x1111…1111', `https://site.example/address/${bob}`, { address: bob }, undefined],
  ['Invoice', invoice(bob), { address: bob, amount: 1_500_000n }, undefined],
])('%s, linked to %s', (selection, link, payee, elsewhere) => {
  expect(readClick({ selection, link }, rail)).toEqual({ payees: [payee], refusals: [], elsewhere })
})

test.each([
  ['0x1111…1111', 'https://site.example/800x600.png', 'whole address'],
  ['', `https://site.example/tx/${bob}`, 'transaction'],
  [bob, `ethereum:${bob}?value=1e18`, 'ETH'],
])('%s, linked to %s, is refused or warned of', (selection, link, cause) => {
  expect(readClick({ selection, link }, rail).refusals[0].message).toContain(cause)
})

test.each([`0x${'aB'.repeat(20)}`, `eth:${bob}`])(
  '%s is refused, and the link is not paid in its place',
  (selection) => {
    const read = readClick({ selection, link: `https://site.example/address/${other}` }, rail)
    expect(read).toEqual({ payees: [], refusals: [expect.any(Error)] })
  },
)
