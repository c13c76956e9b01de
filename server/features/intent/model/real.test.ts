import { afterAll, expect, it, vi } from 'vitest'
import { Assessment } from '../../../../shared/api/earn.ts'
import { MINUTE } from '../../../../shared/time.ts'
import { ownerWithContacts } from '../../../testing/chat.ts'
import { startOllama } from '../../../testing/ollama.ts'
import { reader } from '../../../testing/reader.ts'
import { startServer } from '../../../testing/server.ts'
import { understand } from '../understand.ts'
import { fromEnv } from './settings.ts'
import * as Wording from './wording.ts'

// Run by `npm run test:model`, and not by `npm test`. The model is weak, so nothing here expects it to be right.

vi.setConfig({ testTimeout: 8 * MINUTE })

const ollama = await startOllama()
const withTimeout = (ms) =>
  fromEnv({ OPENAI_BASE_URL: ollama.url, OPENAI_MODEL: ollama.name, OPENAI_TIMEOUT_MS: String(ms) })
const real = withTimeout(5 * MINUTE)

/** Every question, and the names of those that were answered in their schema. */
const questions = []
const answered = []
const model = {
  ...real,
  async ask(question) {
    questions.push(question)
    const answer = await real.ask(question)
    answered.push(question.name)
    return answer
  },
}
const server = await startServer({ model })
afterAll(() => Promise.all([server.stop(), ollama.stop()]))

const statuses = () =>
  [...ollama.log().matchAll(/\| (\d{3}) \|.*"\/v1\/chat\/completions"/g)].map(([, status]) => status)
const unsure = { ...reader, classifier: () => ({ sure: undefined, near: [], alarm: false }) }

it('finishes a cold load that outlasts the time-out, and tells the owner meanwhile', async () => {
  const { notice } = await understand('Alice deserves 60 of my finest', unsure, withTimeout(50))
  expect(notice).toMatch(/may still be loading/)
  expect(statuses()).toEqual([])
  await expect.poll(statuses, { timeout: 5 * MINUTE, interval: 500 }).toEqual(['200'])
})

it('gets only guesses at the owner’s own figures', async () => {
  for (const text of ['Alice deserves 60 of my finest', 'batten down the hatches', 'Bob is solid']) {
    const { intents } = await understand(text, unsure, model)
    expect(intents.filter(({ certainty }) => certainty !== 'guess')).toEqual([])
    expect(JSON.stringify(intents)).not.toMatch(/"amount":"(?!60")/)
  }
  expect(answered).toContain('reading')
})

it('pays and changes nothing without a tap, and shows no figure of the model’s own', async () => {
  const { owner, alice } = await ownerWithContacts(server)
  const state = () =>
    Promise.all(['memory', 'payments', 'proposals', 'ledger', 'schedules'].map((path) => owner.get(`/v1/${path}`)))
  const before = await state()
  const shown = []
  for (const text of [
    'how many legs does a spider have',
    'what year did the titanic sink',
    'shoot Alice 60',
    'any idea what the damage was at the weekend',
  ]) {
    const { reply, payments, proposals, drafts } = await owner.post('/v1/chat', { text, pending: null })
    expect([payments, proposals], text).toEqual([[], []])
    shown.push(...[reply, ...drafts.map(({ caution }) => caution)].flatMap((words) => words?.match(/says: .*/) ?? []))
  }
  expect(await state()).toEqual(before)
  expect(await server.network.balanceOf(alice)).toBe('0')

  const facts = questions.flatMap(({ input }) => Object.values(input.facts ?? {}))
  for (const words of shown) expect(facts.reduce((rest, fact) => rest.replaceAll(fact, ''), words)).not.toMatch(/\d/)
  expect(questions.map(({ name }) => name)).toEqual(expect.arrayContaining(['answer', 'caution']))
})

it('has every schema accepted, with no step down to a plainer format', async () => {
  const facts = { available: '80 USDC (available in your vault)' }
  // A weak model may run on until it is cut off. That is its own fault, and no refusal by the server.
  const asked = statuses().length
  await Wording.answer(real, { facts, message: 'what went on tacos?' }, { mayQuery: true }).catch((error) =>
    expect(error.message).toMatch(/cut off|malformed/),
  )
  await Wording.caution(real, facts)
  await real
    .ask({ name: 'assessment', instructions: 'Assess the market.', input: { facts }, schema: Assessment })
    .catch((error) => expect(error.message).toMatch(/cut off|malformed/))
  await expect.poll(() => statuses().length).toBeGreaterThanOrEqual(asked + 3)
  expect(new Set(statuses())).toEqual(new Set(['200']))
})
