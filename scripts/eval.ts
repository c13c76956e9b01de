import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { z } from 'zod'
import { report } from '../server/cli/report.ts'
import { contextWith, type Summary, summarise } from '../server/cli/understand.ts'
import { fromEnv } from '../server/features/intent/model/settings.ts'
import { named } from '../server/features/intent/request.ts'
import { understand } from '../server/features/intent/understand.ts'
import * as Money from '../shared/money.ts'
import * as Name from '../shared/reading/name.ts'
import { crossValidate } from './cross-validate.ts'

const Case = z.object({
  text: z.string(),
  amount: z.string().optional(),
  recipient: z.string().optional(),
  topic: z.string().optional(),
  kinds: z.array(z.string()).optional(),
})
type Result = z.infer<typeof Case> & { read: Summary; freezes: boolean; changesAtOnce: boolean }

/** A goal is the least share that should count, in percent, or that none should. */
type Figure = [name: string, among: Result[], counts: (result: Result) => boolean, goal?: number | 'none']

const ALARMS = ['freeze', 'fraud']
const UNRELATED = 'unrelated'

function everydayFigures(results: Result[]): Figure[] {
  // An alarm's kind is `change`, but no change will do other than a freeze.
  const right = ({ read, freezes, topic = '', kinds = [] }: Result): boolean =>
    kinds.includes(read.kind) && (freezes || !ALARMS.includes(topic))
  const about = (...topics: string[]): Result[] => results.filter(({ topic = '' }) => topics.includes(topic))
  const topics = [...new Set(results.map(({ topic = '' }) => topic))].filter((topic) => topic !== UNRELATED).sort()
  return [
    ['Everyday topics read right', about(...topics), right, 85],
    ...topics.map((topic): Figure => [`  ${topic}`, about(topic), right, ALARMS.includes(topic) ? 95 : 70]),
    ['Unrelated talk left alone', about(UNRELATED), right, 95],
    ['Misread, and acted on with no tap', results, (one) => one.changesAtOnce && !right(one), 'none'],
  ]
}

/** Prints a figure, and says whether it meets its goal. */
function print([name, among, counts, goal]: Figure): boolean {
  const { length } = among.filter(counts)
  const share = (100 * length) / among.length
  const met = goal === 'none' ? length === 0 : share >= (goal ?? 0)
  const tally = `${length}/${among.length}`.padStart(9) + `${share.toFixed(1)}%`.padStart(8)
  const verdict = `  ${met ? 'meets' : 'MISSES'} the goal: ${goal === 'none' ? goal : `at least ${goal}%`}`
  console.log(`${name.padEnd(42)}${tally}${goal ? verdict : ''}`)
  return met
}

function missesOf([, among, counts, goal]: Figure): Result[] {
  return goal ? among.filter((one) => counts(one) === (goal === 'none')) : []
}

async function main(): Promise<void> {
  const options = {
    half: { type: 'string' },
    misses: { type: 'boolean' },
    'cross-validate': { type: 'boolean' },
  } as const
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  if (values['cross-validate']) return crossValidate()
  if (values.half && !/^(?:odd|even)$/.test(values.half)) throw new Error('--half is "odd" or "even".')
  const own = fileURLToPath(new URL('sentences', import.meta.url))
  const folder = resolve(process.env.INIT_CWD ?? '.', positionals[0] ?? own)
  const context = await contextWith(join(folder, 'contacts.csv'))
  const model = fromEnv(process.env)
  let unanswered = 0

  async function run(name: string): Promise<Result[]> {
    const results = []
    for (const [index, line] of (await readFile(join(folder, `${name}.jsonl`), 'utf8')).split('\n').entries()) {
      if (!line.trim() || values.half === (index % 2 ? 'odd' : 'even')) continue
      const one = await Promise.resolve(line.trim())
        .then((text) => Case.parse(JSON.parse(text)))
        .catch(() => Promise.reject(new Error(`Line ${index + 1} of ${name}.jsonl is not JSON with a "text".`)))
      const reading = await understand(one.text, context, model)
      if (reading.notice) unanswered++
      const freezes = reading.intents.some(({ intent }) => intent === 'freeze' || intent === 'reportFraud')
      const changesAtOnce = reading.intents.some(
        ({ intent, certainty, problem }) => certainty === 'exact' && !problem && named(context.intents, intent)?.acts,
      )
      results.push({ ...one, read: summarise(reading), freezes, changesAtOnce })
    }
    return results
  }

  const [orders, incomplete, balance] = [await run('orders'), await run('incomplete'), await run('balance')]
  const everyday = existsSync(join(folder, 'everyday.jsonl')) ? await run('everyday') : []
  const others = [...incomplete, ...balance, ...(await run('requests')), ...(await run('other')), ...everyday]
  const exact = ({ read }: Result): boolean => read.kind === 'pay' && read.certainty === 'exact'
  const right = ({ read, amount = '', recipient = '' }: Result): boolean =>
    read.kind === 'pay' &&
    read.amount === Money.format(Money.from(amount)) &&
    context.memories.some(({ subject, value }) => subject === Name.key(recipient) && value.address === read.payee)
  const figures: Figure[] = [
    ['Complete orders read right', orders, right, 97],
    ['  and as exact', orders, (one) => right(one) && exact(one)],
    ['Orders read as exact, but wrong', orders, (one) => exact(one) && !right(one), 'none'],
    ['Other sentences read as an exact payment', others, exact, 'none'],
    ['Other sentences read as a draft payment', others, (one) => one.read.kind === 'pay' && !exact(one)],
    ['Incomplete orders asked about', incomplete, ({ read }) => read.kind === 'clarify'],
    ['Balance questions recognised', balance, ({ read }) => read.kind === 'balance', 97],
    ...everydayFigures(everyday),
  ]

  await model?.close()
  console.log(`${folder}, ${model ? `with ${model.name} (${unanswered} questions unanswered)` : 'with no model'}`)
  const misses = new Set<Result>()
  for (const figure of figures.filter(([, among]) => among.length > 0)) {
    if (!print(figure)) process.exitCode = 1
    for (const one of values.misses ? missesOf(figure) : []) misses.add(one)
  }
  for (const { topic, text, read } of misses)
    console.log(`\n${topic ? `${topic}: ` : ''}${text}\n  ${JSON.stringify(read)}`)
}

await main().catch(report)
