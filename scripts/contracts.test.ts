import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { releases } from '../releases/release.ts'
import { foundryBinary } from '../server/chain/foundry.ts'
import { abiModule, compileAll, settings } from './contracts.ts'

test('the committed ABI is current (else run `npm run build:contracts -- --abi`)', () => {
  expect(readFileSync('shared/generated/abi.ts', 'utf8')).toBe(abiModule(compileAll()))
})

test.each(['Vault', 'VaultFactory'])("%s is still release 1's, byte for byte", (name) => {
  expect(compileAll()[name].bytecode).toBe(releases()[0].json('contracts.json.gz')[name].bytecode)
})

test.each(['Vault', 'VaultFactory'])("version 2's %s has every function, event and error of version 1's", (name) => {
  const artifacts = compileAll()
  expect(artifacts[`${name}2`].abi).toEqual(expect.arrayContaining([...artifacts[name].abi]))
})

test('the build compiles with the settings that forge tests with', () => {
  const config = JSON.parse(spawnSync(foundryBinary('forge'), ['config', '--json'], { encoding: 'utf8' }).stdout)
  expect(config.via_ir).toBe(false)
  expect(settings).toEqual({
    evmVersion: config.evm_version,
    optimizer: { enabled: config.optimizer, runs: config.optimizer_runs },
    metadata: { bytecodeHash: config.bytecode_hash },
  })
})

test('a failing forge fails its script', () => {
  const run = (flag) => spawnSync(process.execPath, ['--import', 'tsx', 'scripts/forge.ts', flag]).status
  expect(run('--version')).toBe(0)
  expect(run('--no-such-flag')).toBe(2)
})
