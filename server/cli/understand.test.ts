import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'

const CONTACTS = 'scripts/sentences/contacts.csv'
const ALICE = `0x${'1'.repeat(40)}`

function run(args, input = '') {
  const env = { ...process.env, OPENAI_API_KEY: '', OPENAI_BASE_URL: '', INIT_CWD: '.' }
  return spawnSync(process.execPath, ['--import', 'tsx', ...args], { input, env, encoding: 'utf8' })
}

test('prints one JSON line for each line in', () => {
  const lines = [
    '\ufeffplease send $40 to Alice',
    'pay Alice',
    '',
    'balance, then pay Alice 1 and Alice 2',
    'x'.repeat(3000),
  ]
  const { stdout, status } = run(['server/cli/main.ts', 'understand', '--contacts', CONTACTS], lines.join('\r\n'))
  expect(status).toBe(0)
  expect(stdout.trimEnd().split('\n').map(JSON.parse)).toEqual([
    { kind: 'pay', certainty: 'exact', amount: '40', payee: ALICE },
    { kind: 'clarify', certainty: 'exact', message: 'How much should I pay Alice?' },
    { kind: 'unknown', certainty: 'guess' },
    {
      kind: 'pay',
      certainty: 'exact',
      payments: ['1', '2'].map((amount) => ({ amount, payee: ALICE })),
      also: ['balance'],
    },
    { kind: 'refuse', certainty: 'exact', message: expect.stringMatching(/too long/) },
  ])
})

test('names a contacts file that is not there', () => {
  const { stderr, status } = run(['server/cli/main.ts', 'understand', '--contacts', 'nowhere.csv'])
  expect([status, stderr]).toEqual([1, 'bursar: There is no file at nowhere.csv.\n'])
})

test('meets the goals of the evaluation on the project’s own sentences', () => {
  const { stdout, status } = run(['scripts/eval.ts'])
  expect([status, stdout.match(/meets the goal/g).length]).toEqual([0, 20])
})
