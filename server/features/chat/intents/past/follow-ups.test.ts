import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { ownerWithContacts } from '../../../../testing/chat.ts'
import type { Owner } from '../../../../testing/owner.ts'
import { hear } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

describe('the reading', () => {
  // Today is Wednesday 11 March 2026.
  const read = (messages) => hear(messages.split(' > ')).intents.at(-1)
  const YEAR = { first: '2025-01-01', last: '2025-12-31' }
  const DECEMBER = { first: '2025-12-01', last: '2025-12-31' }
  const ALICE = { name: 'Alice' }

  it.each([
    ['statement for 2025 > what did i spend', { span: YEAR, presumed: true }],
    ['what did i earn in 2025 > and expenses, broken down by category', { span: YEAR, shape: { by: 'category' } }],
    ['what did i earn in 2025 > any expenses in that window', { span: YEAR, direction: 'out' }],
    ['what did i earn in 2025 > export the year as a csv', { span: YEAR, format: 'csv' }],
    ['what did i spend > what about in december', { span: DECEMBER, direction: 'out' }],
    ['what did i pay alice in december > could you list the payments', { span: DECEMBER, payee: ALICE }],
    ['what did i spend in january > is that more or less than december', { shape: { with: DECEMBER } }],
    ['how did january compare to december', { other: DECEMBER }],
    ['pay alice 900 on the 1st of every month > when did i last pay it', { payee: ALICE }],
    ['what did i pay alice > how much have i sent that woman in total', { payee: ALICE }],
    ['what did i pay alice > and everyone else today', { except: 'Alice' }],
    ['what did i spend apart from rent > and without alice', { except: 'rent and Alice' }],
    ['did alice get paid in december', { payee: ALICE }],
    ['what did i spend yday', { span: { first: '2026-03-10' } }],
    ['what did i earn in december > pdf if possible', { span: DECEMBER, format: 'pdf' }],
    ['export my 2025 transactions as csv', { span: YEAR, format: 'csv' }],
    ['statement for december > can you include november too', { span: { first: '2025-11-01', last: '2025-12-31' } }],
    ['statement for december > income only, they do not need the rest', { span: DECEMBER, side: 'in' }],
    ['statement for december > is there a pdf version', { span: DECEMBER, format: 'pdf' }],
  ])('keeps what "%s" rests on', (messages, args) => {
    expect(read(messages)).toMatchObject({ args })
    expect(read(messages).unused).toBeUndefined()
  })

  it.each([
    ['what did i spend in 2025 > how much have i paid alice', 'span'],
    ['did i pay rent in january > when was the last time', 'span'],
    ['what did i pay alice > she says thanks. what did i spend today in total?', 'payee'],
    ['what did i pay on the two alice payments', 'amount'],
    ['did alice get 25 or 250', 'amount'],
  ])('does not narrow "%s" by %s', (messages, name) => {
    expect(read(messages).problem).toBeUndefined()
    expect(read(messages).args).not.toHaveProperty(name)
  })

  it('asks what "it" is, where nothing was spoken of', () => {
    expect(read('when did i last pay it').problem?.message).toMatch(/^Which payment/)
  })

  it.each([
    'hang on, did i pay alice in december',
    'did i pay alice or did i dream that',
    'i swear i paid alice, can you check',
  ])('passes over the remark in "%s"', (text) => {
    expect(hear(text).intents.flatMap(({ unused = [], problem }) => problem ?? unused)).toEqual([])
  })

  it('names a remark that narrows the question', () => {
    expect(read('what did i spend last month, i want the online ones').unused).toEqual(['online'])
  })
})

describe('the answer', () => {
  let owner: Owner

  beforeAll(async () => {
    owner = (await ownerWithContacts(server)).owner
    for (const [type, amount, note, date] of [
      ['expense', '900', 'rent', '2024-11-28'],
      ['expense', '80', 'Alice: icons', '2024-11-30'],
      ['expense', '120', 'Alice: logo', '2025-01-02'],
      ['income', '2400', 'Bob: website', '2024-11-23'],
      ['income', '800', 'Bob: support', '2024-12-23'],
    ])
      await owner.post('/v1/ledger', { type, amount, note, date })
  })

  it('gives the figure for all time beside one whose span was presumed', () =>
    talk(owner, [
      ['what did i earn in 2024', '3,200 USDC'],
      ['how much did i pay alice', /^Paid to Alice in 2024: 80 USDC/, 'Over all time it is 200 USDC'],
    ]))

  it('takes all time where the presumed span has nothing', () =>
    talk(owner, [
      ['what did i earn in 2024', '3,200 USDC'],
      ['what did i spend on the logo', /^Spent on logo so far: 120 USDC/, 'None of that was in 2024'],
    ]))

  it('does not take an older payment for an order that lacks its amount', () =>
    talk(owner, [['pay alice', 'How much'], ['did it go through', /^I have paid nothing for that/], ['cancel']]))

  it('shows the latest payment before a span that has none', () =>
    talk(owner, [['did i pay rent in december 2024', /^No\. .*nothing/, '900 USDC, rent, on Nov 28, 2024']]))

  it('steps from one payment to the next', () =>
    talk(owner, [
      ['when did i last pay alice', '120 USDC', 'days ago'],
      ['and the one before that?', /^(?!.*120).*80 USDC/s],
      ['how much have i paid alice since', 'apart from that: 120 USDC'],
    ]))

  it('finds a note by a part of its words, and says so', () =>
    talk(owner, [
      ['how much did i get from bob for the support work', 'for “support”', 'so far: 800 USDC'],
      ['and the site?', 'for “website”', 'so far: 2,400 USDC'],
    ]))

  it('offers items, and no total, for a word that no note holds', () =>
    talk(owner, [
      ['how much on design', /^(?!.*1,100).*Is it any of these/s],
      ['the logo and the icons', 'Together: 200 USDC'],
    ]))

  it('gives the typed figures of a statement, and one side of it', () =>
    talk(owner, [
      ['statement for 2024', '3,200 USDC received and 980 spent'],
      ['does it have categories', 'the category'],
      ['just the money coming in', 'always has both', 'Received in 2024: 3,200 USDC'],
      ['what does that average out to per month', '1,600 USDC a month'],
    ]))

  it('sets drafted takings against drafted costs', () =>
    talk(owner, [
      ['sold my bike for 90 cash', 'Draft'],
      ['stall fee was 40', 'Draft'],
      ['whats my profit', 'up 50'],
    ]))
})
