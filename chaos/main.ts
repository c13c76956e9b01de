import { Command, InvalidArgumentError, Option } from 'commander'
import { modes } from './modes.ts'
import { run, USUAL_BLOCK_MS } from './run.ts'

function whole(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.')
  return Number(text)
}

const STORES = ['sqlite', 'postgres'] as const

const { store, mode, ...size } = new Command('chaos')
  .description("Places orders amid faults and the owners' changes, and judges the result by the chain's logs.")
  .option('--seed <n>', 'decides the orders and the faults', whole, 1)
  .option('--orders <n>', 'how many orders', whole, 1000)
  .option('--owners <n>', 'from how many owners', whole, 20)
  .option('--block-ms <n>', 'the time between blocks', whole, USUAL_BLOCK_MS)
  .addOption(new Option('--short', '100 orders from 8 owners').implies({ orders: 100, owners: 8 }))
  .addOption(new Option('--store <name>', 'one database only').choices(STORES))
  .addOption(new Option('--mode <name>', 'how the agent sends').choices(Object.keys(modes)).default('direct'))
  .parse()
  .opts<{
    seed: number
    orders: number
    owners: number
    blockMs: number
    store?: (typeof STORES)[number]
    mode: keyof typeof modes
  }>()

// Exiting runs the handlers that end the child processes.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1))

for (const one of store ? [store] : STORES) {
  console.log(`\n${one}, ${mode} sending, seed ${size.seed}`)
  for (const [name, value, ok] of await run({ ...size, store: one, mode: modes[mode] })) {
    console.log(`  ${name.padEnd(38)}${`${value}`.padStart(6)}${ok ? '' : '  FAILED'}`)
    if (!ok) process.exitCode = 1
  }
}
