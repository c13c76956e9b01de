import { mkdirSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { Command } from 'commander'
import { compileAll } from '../contracts.ts'
import { build, type Check, check } from './halmos.ts'
import { brokenCode, mutants } from './mutants.ts'
import { slither } from './slither.ts'
import { install, type Outcome } from './tools.ts'

type Job = { title: string; run(): Promise<Outcome & { summary: string }> }

const program = new Command('prove')
  .description("Proves the vault's promises on its compiled code, shows that broken vaults fail, and runs Slither.")
  .argument('[text]', 'run only what has this in its title')
  .option('--jobs <number>', 'how many to run at once', `${availableParallelism()}`)
  .parse()
const options = program.opts<{ jobs: string }>()
if (!/^[1-9]\d*$/.test(options.jobs)) program.error('--jobs takes a whole number, 1 or more.')

/** The slowest come first. */
const proofs: Record<string, Check> = {
  'any call keeps the cap, pays an id once and keeps others out': { name: 'StepProof.check_anyCall' },
  'so does any call after a move': { name: 'MovedStepProof.check_anyCall' },
  'allowance never returns early': { name: 'TallyProof.check_hoursPass' },
  'a release returns only its own amount': { name: 'TallyProof.check_release' },
  'the owner can always withdraw': { name: 'OwnerProof.check_ownerWithdraws' },
  "no key but the owner's signs": { name: 'OwnerProof.check_onlyOwnersKeySigns' },
}

const shipped = compileAll().Vault2?.deployedBytecode ?? program.error('There is no contract Vault2.')
const jobs: Job[] = [
  ...Object.entries(proofs).map(([title, proof]) => ({
    title: `proof: ${title}`,
    async run() {
      const { verdict, paths, output } = await check(shipped, proof)
      return { ok: verdict === 'proved', summary: `${verdict}, ${paths} paths`, output }
    },
  })),
  { title: 'Slither', run: slither },
  ...mutants.map((mutant) => ({
    title: `broken: ${mutant.fault}`,
    async run() {
      const { verdict, output } = await check(brokenCode(mutant), mutant.check)
      return { ok: verdict === 'refuted', summary: verdict, output }
    },
  })),
].filter(({ title }) => title.includes(program.args[0] ?? ''))
if (jobs.length === 0) program.error(`Nothing has "${program.args[0]}" in its title.`)

mkdirSync('.cache/prove', { recursive: true })
install()
const built = await build()
if (!built.ok) program.error(built.output)

async function work(): Promise<void> {
  for (let job = jobs.shift(); job; job = jobs.shift()) {
    const start = performance.now()
    const { ok, summary, output } = await job.run()
    const seconds = Math.round((performance.now() - start) / 1000)
    console.log(`${ok ? 'ok    ' : 'FAILED'} ${job.title} (${summary}, ${seconds} s)`)
    if (ok) continue
    console.log(output)
    process.exitCode = 1
  }
}
await Promise.all(Array.from({ length: Number(options.jobs) }, work))
