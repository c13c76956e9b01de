import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import type { Hex } from 'viem'
import { type Outcome, run } from './tools.ts'

/** The bit of each property that `StepProof` can assert. */
export const PROPERTIES = { cap: 1, ids: 2, access: 4 }

export type Check = {
  /** `Contract.check_name`, under contracts/proofs. */
  name: string
  /** For `StepProof`: assert only this property. */
  property?: keyof typeof PROPERTIES
  /** For `StepProof`: call only this function. */
  selector?: Hex | undefined
}

export type Result = { verdict: 'proved' | 'refuted' | 'unfinished'; paths: number; output: string }

type Report = {
  exitcode: number
  num_paths: [total: number, succeeded: number, blocked: number] | null
  num_bounded_loops: number | null
  models: { is_valid: boolean }[] | null
}

const PROFILE = { FOUNDRY_PROFILE: 'proofs' }
const OPTIONS = [
  ['--forge-build-out', '.cache/proofs/out'],
  // By its command, since halmos would download a solver that it is given by name and does not find.
  ['--solver-command', 'yices-smt2 --smt2-model-format --bvconst-in-decimal'],
  ['--solver-threads', '1'],
  ['--solver-timeout-assertion', '5m'],
  ['--default-array-lengths', '2'],
  ['--array-lengths', 'payees=1'],
  ['--default-bytes-lengths', '0'],
  ['--trace-events', ''],
  ['--early-exit', '--disable-gc', '--no-status'],
].flat()

/** Builds the proofs as halmos would, so that runs side by side find nothing left to build. */
export function build(): Promise<Outcome> {
  return run('forge', ['build', '--ast', '--extra-output', 'storageLayout', 'metadata'], PROFILE)
}

/** Runs one check on a vault's deployed code. halmos passes a check whose loops it cut short; this does not. */
export async function check(code: Hex, { name, property, selector }: Check): Promise<Result> {
  const [contract = '', test = ''] = name.split('.')
  const file = `.cache/prove/${randomUUID()}.json`
  const { ok, output } = await run(
    'halmos',
    [...OPTIONS, '--contract', contract, '--match-test', `^${test}\\(`, '--json-output', file],
    {
      ...PROFILE,
      VAULT_CODE: code,
      PROPERTIES: `${property ? PROPERTIES[property] : PROPERTIES.cap | PROPERTIES.ids | PROPERTIES.access}`,
      SELECTOR: `${Number(selector ?? 0)}`,
    },
  )
  const results: Record<string, Report[]> = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).test_results : {}
  rmSync(file, { force: true })
  const [report] = Object.values(results ?? {}).flat()
  const [paths = 0, succeeded = 0, blocked = 0] = report?.num_paths ?? []
  if (report?.models?.some((model) => model.is_valid)) return { verdict: 'refuted', paths, output }
  const complete = ok && report?.exitcode === 0 && succeeded > 0 && blocked === 0 && report.num_bounded_loops === 0
  return { verdict: complete ? 'proved' : 'unfinished', paths, output }
}
