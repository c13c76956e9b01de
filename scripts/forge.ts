import { spawnSync } from 'node:child_process'
import { foundryBinary } from '../server/chain/foundry.ts'

const args = process.argv.slice(2)
// `forge lint` leaves a cache with which the next `forge test` silently skips whole suites, so it gets its own.
const apart = args[0] === 'lint' ? { FOUNDRY_OUT: '.cache/lint/out', FOUNDRY_CACHE_PATH: '.cache/lint/cache' } : {}

// The tests deploy version 2 as it ships.
if (args[0] === 'test') await import('./build-contracts.ts')

// The npm wrapper for forge exits 0 when tests fail, so the native binary is run directly.
const { status, error } = spawnSync(foundryBinary('forge'), args, {
  stdio: 'inherit',
  env: { ...process.env, ...apart },
})
if (error) throw error
process.exit(status ?? 1)
