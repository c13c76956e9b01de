import { size } from 'viem'
import { expect, test } from 'vitest'
import { artifact } from '../server/chain/artifacts.ts'
import { gas } from './gas.ts'

test('a guarded payment stays within its gas targets', async () => {
  const figures = await gas()
  for (const [name, target] of Object.entries({ pay: 76_000, payNextHour: 83_000, batched: 38_000 })) {
    expect(figures[`gas.v1.${name}`], name).toBeLessThanOrEqual(target)
    expect(figures[`gas.${name}`], name).toBeLessThanOrEqual(figures[`gas.v1.${name}`])
  }
  expect(figures['gas.sheetRow']).toBeLessThanOrEqual(42_000)
  // What it costs to ask the predecessor about an id.
  expect(figures['gas.moved.pay'] - figures['gas.pay']).toBeLessThanOrEqual(10_500)
  expect(figures['gas.moved.sheetRow'] - figures['gas.sheetRow']).toBeLessThanOrEqual(3600)
  expect(figures['gas.pay']).toBeGreaterThan(figures['gas.transfer'])
  expect(figures['gas.payFirstDay']).toBeLessThan(figures['gas.delegation'])
})

test.each(['Vault', 'VaultFactory', 'Vault2', 'VaultFactory2'])(
  '%s fits the limits on code and on creation code',
  (name) => {
    expect(size(artifact(name).deployedBytecode)).toBeLessThanOrEqual(24_576)
    expect(size(artifact(name).bytecode)).toBeLessThanOrEqual(49_152)
  },
)

test('version 2 leaves room for more code', () => {
  expect(24_576 - size(artifact('Vault2').deployedBytecode)).toBeGreaterThanOrEqual(3000)
})
