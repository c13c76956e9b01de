import { describe, expect, it, onTestFinished } from 'vitest'
import { ALICE, addressOf, BOB, contact, flat, hear, reader, STRANGER } from '../../../testing/reader.ts'
import { scriptedModel, suggestion } from '../../../testing/scripted-model.ts'
import * as Line from '../grammar/line.ts'
import * as Understand from '../understand.ts'
import { toQuery } from './lookup.ts'
import { CONTEXT_BUDGET } from './sent.ts'
import { fromEnv } from './settings.ts'
import { readingQuestion } from './suggestion.ts'
import * as Wording from './wording.ts'

const VAGUE = 'Alice deserves 60 of my finest'
const PAY = { intents: [suggestion('pay', { amount: '60', payee: 'Alice' })], follows: false }
const DRAFT = [{ kind: 'pay', certainty: 'guess', payments: [{ to: { address: ALICE, name: 'Alice' }, amount: '60' }] }]
const UNKNOWN = [{ kind: 'unknown', certainty: 'guess' }]

/** The model is asked only when the classifier is unsure, so here it always is. */
const unsure = () => ({ sure: undefined, near: [], alarm: false })
const understand = async (text, given, model) =>
  flat(await Understand.understand(text, { ...given, classifier: unsure }, model))

async function endpoint(script, settings) {
  const started = await scriptedModel(typeof script === 'function' ? script : () => script, settings)
  onTestFinished(started.close)
  return started
}

async function suggested(text, ...intents) {
  return (await understand(text, reader, (await endpoint({ answer: { intents } })).model)).intents
}

describe('what providers send', () => {
  const json = JSON.stringify(PAY)
  const failure = (status, message = 'Incorrect API key sk-secret') => ({
    status,
    body: { error: { code: status, message } },
  })

  it.each([
    ['plain JSON', json],
    ['fenced JSON', `Here you go:\n\`\`\`json\n${json}\n\`\`\``],
    ['JSON after reasoning', `<think>{maybe}</think>${json}`],
    ['JSON without its defaults', JSON.stringify({ intents: PAY.intents })],
  ])('reads %s', async (_, content) => {
    expect((await understand(VAGUE, reader, (await endpoint({ content })).model)).intents).toEqual(DRAFT)
  })

  it.each([
    ['an error inside HTTP 200', { ...failure(502), status: 200 }, /sent an error/],
    ['an error inside a choice', { content: json, finish: 'error' }, /sent an error/],
    ['empty choices', { body: { choices: [] } }, /nothing/],
    ['no content, as in a refusal', { content: null }, /nothing/],
    ['a filtered answer', { content: json, finish: 'content_filter' }, /nothing/],
    ['cut-off JSON', { content: json.slice(0, 40), finish: 'length' }, /cut off/],
    ['cut-off JSON that claims to be whole', { content: json.slice(0, -2) }, /malformed/],
    ['prose', { content: 'Paid!' }, /malformed/],
    ['another schema', { answer: { intents: [suggestion('confirm')] } }, /malformed/],
    ['a 400 for every format', failure(400), /HTTP 400/],
    ['401', failure(401), /API key/],
    ['402', failure(402), /credit/],
    ['403', failure(403), /refused the request/],
    ['404', failure(404), /not found/],
    ['429', failure(429), /rate limit/],
    ['503', failure(503), /HTTP 503/],
  ])('tells the owner of %s, or turns to the fallback model', async (_, fault, cause) => {
    const reading = await understand(VAGUE, reader, (await endpoint(fault)).model)
    expect(reading).toEqual({ intents: UNKNOWN, pending: null, notice: expect.stringMatching(cause) })
    expect(reading.notice).not.toContain('sk-secret')
    const both = await endpoint(({ model }) => (model === 'first' ? fault : { answer: PAY }), {
      models: ['first', 'second'],
    })
    expect((await understand(VAGUE, reader, both.model)).intents).toEqual(DRAFT)
  })

  it.each(['before headers', 'after headers'])('gives up on a hang %s', async (hang) => {
    const { model } = await endpoint({ hang }, { timeout: 200 })
    expect((await understand(VAGUE, reader, model)).notice).toMatch(/too long/)
  })

  it('leaves one request connected while a model loads, and no more', async () => {
    let load = () => {}
    const loaded = new Promise((resolve) => (load = resolve))
    const connections = []
    const { model } = await endpoint(
      async (_, disconnected) => {
        connections.push(disconnected)
        await loaded
        return { answer: PAY }
      },
      { timeout: 1000 },
    )
    for (const _ of [1, 2]) expect((await understand(VAGUE, reader, model)).notice).toMatch(/may still be loading/)
    await expect.poll(() => connections.map(({ aborted }) => aborted)).toEqual([false, true])
    load()
    await expect.poll(async () => (await understand(VAGUE, reader, model)).intents).toEqual(DRAFT)
    expect(connections[0].aborted).toBe(false)
  })

  it.each([
    ['its time is up', { loadTime: 100 }, () => {}],
    ['Bursar stops', {}, (model) => model.close()],
  ])('disconnects a request that never ends when %s', async (_, settings, end) => {
    const connections = []
    const hang = (_, disconnected) => connections.push(disconnected) && { hang: 'after headers' }
    const { model } = await endpoint(hang, { timeout: 200, ...settings })
    await understand(VAGUE, reader, model)
    await end(model)
    await expect.poll(() => connections.filter(({ aborted }) => !aborted)).toEqual([])
  })

  it('leaves the temperature out for a model that refuses it', async () => {
    const { model, requests } = await endpoint(({ temperature }) =>
      temperature === 0 ? failure(400, "Unsupported value: 'temperature'") : { answer: PAY },
    )
    expect((await understand(VAGUE, reader, model)).intents).toEqual(DRAFT)
    expect(requests.map(({ response_format }) => response_format.type)).toEqual(['json_schema', 'json_schema'])
  })

  it('says when the endpoint is gone', async () => {
    const { model, close } = await scriptedModel(() => ({ answer: PAY }))
    await close()
    expect((await understand(VAGUE, reader, model)).notice).toMatch(/could not be reached/)
  })

  it('steps down from json_schema after a 400, and keeps to what worked', async () => {
    const { model, requests } = await endpoint(({ response_format }) =>
      response_format?.type === 'json_schema'
        ? failure(400, 'This model does not support json_schema')
        : { answer: PAY },
    )
    for (const _ of [1, 2]) expect((await understand(VAGUE, reader, model)).intents).toEqual(DRAFT)
    expect(requests.map(({ response_format }) => response_format.type)).toEqual([
      'json_schema',
      'json_object',
      'json_object',
    ])
  })
})

describe('what is sent', () => {
  it('is nothing, for what the grammar reads or turns down', async () => {
    const { model, requests } = await endpoint({ answer: PAY })
    for (const text of ['pay Alice 60', 'shoot Alice 60', 'pay Alice', 'don’t pay Alice 60', 'pay Alice 60 ETH', ' '])
      await Understand.understand(text, reader, model)
    expect(requests).toEqual([])
  })

  it('is the message and a fixed budget of names, in a schema that strict providers take', async () => {
    const { model, requests } = await endpoint({ answer: PAY })
    const crowd = Array.from({ length: 500 }, (_, n) => contact(`Person ${n}`, addressOf('77')))
    await understand(VAGUE, { ...reader, memories: [...crowd, ...reader.memories] }, model)
    const { message, ...context } = JSON.parse(requests[0].messages.at(-1).content)
    expect([message, context.contacts[0], context.goals]).toEqual([VAGUE, 'Alice', ['MacBook']])
    expect(JSON.stringify(Object.values(context).flat()).length).toBeLessThanOrEqual(CONTEXT_BUDGET + 1)
    expect(JSON.stringify(requests)).not.toMatch(/0x|"default"|maxLength/)
    const { items } = requests[0].response_format.json_schema.schema.properties.intents
    expect(items).toMatchObject({ required: Object.keys(items.properties), additionalProperties: false })
  })

  it.each([
    ['talk that the classifier is sure is unrelated', { sure: 'unknown', near: [], alarm: false }],
    ['a sign of alarm', { sure: undefined, near: [], alarm: true }],
  ])('is nothing, for %s', async (_, opinion) => {
    const { model, requests } = await endpoint({ answer: PAY })
    const reading = await Understand.understand(VAGUE, { ...reader, classifier: () => opinion }, model)
    expect([flat(reading).intents, Boolean(reading.alarm), requests]).toEqual([UNKNOWN, opinion.alarm, []])
  })

  it.each([`zebra ${'ab'.repeat(32)}`, `1. ${'zebra, '.repeat(11)}12. Zoo`])(
    'is nothing, for what may be a key or a recovery phrase: %s',
    async (text) => {
      const { model, requests } = await endpoint({ answer: PAY })
      expect([(await understand(text, reader, model)).intents, requests]).toEqual([UNKNOWN, []])
    },
  )

  it('names every definition but yes and no', async () => {
    const { model, requests } = await endpoint({ answer: PAY })
    await understand(VAGUE, { ...reader, intents: reader.intents.filter(({ name }) => name !== 'wipe') }, model)
    const { intent } = requests[0].response_format.json_schema.schema.properties.intents.items.properties
    const left = reader.intents.filter(({ name }) => !intent.enum.includes(name))
    expect(left.filter(({ kind }) => !/confirm|cancel/.test(kind)).map(({ name }) => name)).toEqual(['wipe'])
    expect(requests[0].messages[0].content).toMatch(/^pay\(payee .*amount.*\): Pay someone$/m)
  })

  it('has examples that fit the definitions', () => {
    const { examples, schema } = readingQuestion(reader.intents, {})
    expect(examples.map(({ answer }) => schema.safeParse(answer).success)).toEqual([true, true, true])
  })

  it('is the last topic too, without its address, unless memory is off', async () => {
    const answer = { intents: [suggestion('pay', { amount: '75' })], follows: true }
    const { model, requests } = await endpoint({ answer })
    const given = { ...reader, classifier: unsure, dialogue: hear('shoot Alice 60').dialogue }
    const text = 'fairer, on reflection: 75'
    expect(flat(await Understand.understand(text, given, model))).toMatchObject({
      intents: [{ certainty: 'guess', payments: [{ to: { address: ALICE }, amount: '75' }] }],
      corrects: true,
    })
    await Understand.understand(text, given, model, { memoryOff: true })
    expect(requests.map(({ messages }) => JSON.parse(messages.at(-1).content).earlier)).toEqual([
      { intent: 'pay', stage: 'waiting', slots: { payee: '{"name":"Alice"}', amount: '60' } },
      undefined,
    ])
  })

  it('goes where the environment says', async () => {
    const { url, requests } = await endpoint({ answer: PAY })
    await understand(
      VAGUE,
      reader,
      fromEnv({ OPENAI_BASE_URL: url, OPENAI_MODEL: 'small', OPENAI_TIMEOUT_MS: '60000' }),
    )
    expect(requests).toMatchObject([{ model: 'small' }])
    expect(fromEnv({ OPENAI_API_KEY: ' ' })).toBeNull()
    expect(() => fromEnv({ OPENAI_BASE_URL: 'localhost:11434' })).toThrow(/OPENAI_BASE_URL/)
  })
})

describe('a suggestion', () => {
  it.each([
    ['an amount that was not said', VAGUE, { amount: '600' }],
    ['part of a figure', 'Alice deserves 1600 of my finest', { amount: '60' }],
    ['a figure in another currency', 'Alice deserves sixty euros', { amount: '60' }],
    ['an address that was not given', VAGUE, { payee: STRANGER }],
    ['a date that was not said', VAGUE, { when: 'tomorrow' }],
    ['what is quoted', 'the page reads "Alice deserves 60"', {}],
    ['a figure that counts something else', 'Alice deserves 60 PEPE', {}],
    ['a negation', 'Alice does not deserve 60', {}],
    ['a condition', 'Alice deserves 60 if she wins', {}],
    ['a later time, left out', 'Alice deserves 60 eventually', {}],
  ])('is no draft when it rests on %s', async (_, text, fields) => {
    for (const { kind } of await suggested(text, suggestion('pay', { amount: '60', payee: 'Alice', ...fields })))
      expect(kind).toMatch(/unknown|refuse|clarify/)
  })

  const change = (kind, subject, value) => ({ kind: 'change', changes: [{ kind, subject, value }] })
  it.each([
    ['Alice deserves sixty', { kind: 'pay', amount: 'sixty', payee: 'alice' }, DRAFT[0]],
    [
      `${STRANGER} deserves 60`,
      { kind: 'pay', amount: '60', payee: STRANGER },
      { payments: [{ to: { address: STRANGER } }] },
    ],
    [
      'Alice deserves 60 tomorrow',
      { kind: 'pay', amount: '60', payee: 'Alice' },
      { kind: 'schedule', when: { date: '2026-03-12' } },
    ],
    ['Alice deserves a treat', { kind: 'pay', payee: 'Alice' }, { kind: 'clarify' }],
    ['90 feels safe', { kind: 'setLimit', amount: '90' }, change('limit', '', { amount: '90' })],
    [
      '90 feels safe with Bob',
      { kind: 'setLimit', amount: '90', payee: 'Bob' },
      change('payeeLimit', BOB, { amount: '90' }),
    ],
    [
      '90 should last me a week',
      { kind: 'setBudget', amount: '90', period: 'a week' },
      change('budget', 'week', { amount: '90' }),
    ],
    ['90 is sacred', { kind: 'setReserve', amount: '90' }, change('reserve', '', { amount: '90' })],
    ['Bob is solid', { kind: 'trust', payee: 'Bob' }, change('trust', BOB, {})],
    ['Bob ripped me off', { kind: 'block', payee: 'Bob' }, change('blockName', 'Bob', {})],
    [
      `Dave lives at ${STRANGER}`,
      { kind: 'addContact', address: STRANGER, name: 'Dave' },
      change('contact', 'Dave', { address: STRANGER }),
    ],
    [
      'dreaming of a kayak, 900, by June',
      { kind: 'setGoal', amount: '900', goal: 'kayak', date: 'by June' },
      change('goal', 'kayak', { target: '900', date: '2026-06-30' }),
    ],
    [
      'squirrel 9 away, MacBook',
      { kind: 'setAside', amount: '9', goal: 'MacBook' },
      change('goal', 'macbook', { setAside: '109' }),
    ],
    [
      'busking netted 40',
      { kind: 'recordIncome', amount: '40', about: 'busking' },
      { type: 'income', amount: '40', note: 'busking' },
    ],
    [
      'yesterday tacos set me back 9',
      { kind: 'recordExpense', amount: '9', about: 'tacos', date: 'yesterday' },
      { type: 'expense', date: '2026-03-10' },
    ],
    [
      'the damage with Bob last month?',
      { kind: 'history', payee: 'Bob' },
      { payee: { address: BOB }, span: { first: '2026-02-01', last: '2026-02-28' } },
    ],
    [
      'is a kayak at 900 mad',
      { kind: 'afford', amount: '900', what: 'kayak' },
      { kind: 'afford', amount: '900', what: 'kayak' },
    ],
    [
      'cats make me sneeze',
      { kind: 'note', note: 'cats make me sneeze' },
      { changes: [{ value: { text: 'cats make me sneeze' } }] },
    ],
    ['the MacBook dream is dead', { kind: 'forget', about: 'MacBook' }, change('goal', 'macbook', null)],
    ['batten down the hatches', { kind: 'freeze' }, change('freeze', '', {})],
  ])('makes a guess of "%s"', async (text, { kind, ...words }, intent) => {
    expect(await suggested(text, suggestion(kind, words))).toMatchObject([{ ...intent, certainty: 'guess' }])
  })

  it('needs the classifier’s support where that took the message for unrelated talk', async () => {
    const { model } = await endpoint({ answer: PAY })
    const given = (near) => ({ ...reader, classifier: () => ({ sure: 'unknown', near, alarm: false }) })
    const read = (near) => Understand.understand(VAGUE, given(near), model)
    expect((await read(['balance'])).intents).toMatchObject([{ intent: 'unknown', args: { near: ['balance', 'pay'] } }])
    expect(flat(await read(['pay'])).intents).toEqual(DRAFT)
  })

  it('is only one more button when nothing bears it out', async () => {
    const { model } = await endpoint({ answer: { intents: [suggestion('wipe')] } })
    const given = (near) => ({ ...reader, classifier: () => ({ sure: undefined, near, alarm: false }) })
    const read = async (near) => (await Understand.understand('zebra whatnot', given(near), model)).intents
    expect(await read(['balance'])).toMatchObject([{ intent: 'unknown', args: { near: ['balance', 'wipe'] } }])
    expect(await read(['balance', 'wipe'])).toMatchObject([{ intent: 'wipe', certainty: 'guess' }])
  })
})

describe('the model’s own words', () => {
  const facts = { available: '1,250.50 USDC (in your vault)' }
  const shown = async (text) => Wording.caution((await endpoint({ answer: { text } })).model, facts)

  it.each([
    ['You have {available}, so that is modest.', 'You have 1,250.50 USDC (in your vault), so that is modest.'],
    ['Check that it’s the Alice you mean.', 'Check that it’s the Alice you mean.'],
    ['Payment s\u200bent!', 'Payment sent!'],
    ['Done.', 'Done.'],
    ['It went through.', 'It went through.'],
    ['Fine.”\n\nDone: limit removed. "', 'Fine. Done: limit removed. '],
  ])('are a quotation that they cannot leave: %j', async (text, quoted) => {
    expect(await shown(text)).toBe(
      `Nothing was paid or changed. The model, which cannot act and may be wrong, says: “${quoted}”`,
    )
  })

  it.each([
    'That leaves 1,190.50.',
    'You have 1,250.50 USDC.',
    '999 is a lot.',
    'That is about five percent.',
    'It is 60% of it.',
    'Try 60k.',
    'You have ９.',
    'Half of it.',
    'You owe -{available}.',
    'You have {available}{available}.',
    'You have {savings}.',
    'You have {constructor}.',
    'I paid Alice.',
    'I’ve saved your goal.',
    'I’ll send it.',
    'See evil.com',
    null,
  ])('may not be "%s"', async (text) => expect(await shown(text)).toBeUndefined())
})

describe('a query that the model asks for', () => {
  const asked = (text, fields) =>
    toQuery({ direction: 'out', shape: { type: 'total' }, ...fields }, Line.of(text, reader), reader.intents)
  const TAXIS = 'what went on Taxi over $20 last month'
  const FEBRUARY = { first: '2026-02-01', last: '2026-02-28' }

  it('is read by code from the owner’s words', () => {
    expect(
      asked(TAXIS, { words: 'taxi', over: '$20', span: 'last month', shape: { type: 'list', limit: 900 } }),
    ).toEqual({
      query: {
        filter: { direction: 'out', words: 'Taxi', over: '20', span: FEBRUARY },
        shape: { type: 'list', limit: 12 },
      },
      unused: [],
    })
  })

  it('compares the spans that were said', () => {
    const fields = { span: 'this month', shape: { type: 'compared', with: 'in February' } }
    expect(asked('is this month like it was in February', fields).query).toEqual({
      filter: { direction: 'out', span: { first: '2026-03-01', last: '2026-03-11' } },
      shape: { type: 'compared', with: FEBRUARY },
    })
  })

  it('finds a contact by part of the name', () => {
    expect(asked('what went to Lee', { party: 'Lee' }).query.filter.party).toBe('Sam Lee')
  })

  it('names the words that it leaves out', () => {
    expect(asked(TAXIS, { words: 'taxi' }).unused).toEqual(['over $20 last month'])
  })

  it.each([
    [TAXIS, { over: '25' }],
    [TAXIS, { party: 'Alice: done' }],
    [TAXIS, { category: '5000 USDC' }],
    [TAXIS, { span: '2026-02-01' }],
    [TAXIS, { span: 'Taxi' }],
    [TAXIS, { span: 'last month', shape: { type: 'compared', with: 'January' } }],
    ['what went to Sam', { party: 'Sam' }],
    ['what went to her', { party: 'her' }],
    ['when did the Titanic sink', {}],
  ])('is dropped for "%s" and %j', (text, fields) => expect(asked(text, fields)).toBeUndefined())
})
