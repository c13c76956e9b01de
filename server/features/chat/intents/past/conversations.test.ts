import { afterAll, describe, expect, it } from 'vitest'
import { change } from '../../../../../shared/kinds/index.ts'
import { DAY } from '../../../../../shared/time.ts'
import { connectAgent } from '../../../../testing/agent.ts'
import { inDays, schedule } from '../../../../testing/calendar.ts'
import { caughtUp } from '../../../../testing/followers.ts'
import { randomAddress } from '../../../../testing/network.ts'
import { fundedOwner, signIn } from '../../../../testing/owner.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

const contact = (name, address = randomAddress()) => change('contact', name, { name, address })
const record = (owner, type, amount, note, date?) => owner.post('/v1/ledger', { type, amount, note, date })

describe('a freelancer', () => {
  it('asks about the past, and each answer shows how it was read', async () => {
    const owner = await signIn(server)
    await owner.set(contact('Dana'), contact('Raj'), contact('Acme'))
    for (const entry of [
      ['opening', '1000', '', '2024-11-01'],
      ['expense', '400', 'Dana: design', '2024-12-05'],
      ['expense', '300', 'Raj', '2024-12-20'],
      ['income', '2400', 'Acme: website', '2025-01-03'],
      ['expense', '235', 'Raj: payroll', '2025-01-10'],
      ['expense', '1200', 'rent', '2025-01-20'],
      ['expense', '18', 'lunch', '2025-02-02'],
      ['expense', '70', 'Raj: icons'],
    ])
      await record(owner, ...entry)
    await talk(owner, [
      ['what did i pay dana in december 2024', /^Paid to Dana in December 2024: 400 USDC\./],
      ['and raj?', /^Paid to Raj in December 2024: 300 USDC\./, /^(?!.*Draft)/s],
      ['what about this month', /^Paid to Raj .*: 70 USDC\./],
      ['what was that for', /^The 70 USDC on .*: Raj: icons\.$/],
      ['how much did i pay raj in 2025', /^Paid to Raj in 2025: 235 USDC\./],
      ['what did i spend between jan 1 and jan 15 2025', /^Spent from Jan 1, 2025 to Jan 15, 2025: 235 USDC\./],
      ['how much went to dana and raj', 'Paid to Dana so far: 400 USDC', 'Paid to Raj so far: 605 USDC'],
      ['how much did i pay subcontractors', 'found none about “subcontractors”', 'Is it any of these?'],
      ['how much did i spend in 2025 while abroad', /^I couldn’t use “while abroad”, so I give no figure\D*$/],
      ['Answer without that', 'in 2025: 1,453 USDC'],
      ['how much did i spend in 2025, excluding rent', 'apart from rent in 2025: 253 USDC'],
      ['how much did i spend on food in 2025', 'on food in 2025: 18 USDC', 'I counted lunch'],
      ['what was my balance on jan 31 2025', /^Your ledger at the end of Jan 31, 2025: 1,265 USDC\./],
      ['did rent go out', /^Not this month\./, '1,200 USDC, rent, on Jan 20, 2025'],
      ['who sent me money', '• Acme: 2,400 USDC (100%)'],
      ['whats my biggest expense', /The largest:\n• 1,200 USDC, rent[^\n]*$/],
      ['show my last 5 expenses', /The latest 5:\n• 70 USDC(.*\n){4}• 300 USDC/],
      [
        'list all payments in january 2025',
        /^Spent in January 2025: 1,435 USDC, in 2 expenses\.\n.*rent.*\n.*payroll.*$/,
      ],
      ['compare january 2025 to december 2024', '1,435 USDC, against 700 USDC in December 2024. That is 735 USDC more'],
      ['how much did i spend next month', /^That is still to come/],
      ['will i have enough for rent', 'rent cost 1,200 USDC', 'your ledger has 1,177 USDC, which is 23 short'],
    ])
  })

  it('hears what an agent spent, what is safe to spend, and whether the rent is covered', async () => {
    const owner = await fundedOwner(server)
    const [raj, landlord] = [randomAddress(), randomAddress()]
    await owner.set(
      contact('Raj', raj),
      contact('Landlord', landlord),
      change('goal', 'tax', { name: 'tax', setAside: '100' }),
    )
    const claude = await connectAgent(server.url, owner, { name: 'Claude' })
    await owner.until(await owner.pay(raj, '60'))
    await owner.until(await claude.post('/v1/payments', { to: raj, amount: '3', memo: 'API credits' }))
    await schedule(owner, landlord, '400', { date: inDays(server, 5) })
    await caughtUp(server, owner)
    const { maySpend } = await owner.get('/v1/overview?refresh=true')
    await talk(owner, [
      ['how much has claude spent', /^Spent by Claude so far: 3 USDC\./],
      ['what was that for', /to Raj .*: API credits\.$/],
      ['did raj get it?', /^3 USDC to Raj was paid on/],
      [
        'whats safe to spend',
        'Safe to spend: 437 USDC (937 in your vault, less 100 set aside and 400 scheduled',
        `may still spend ${maySpend} USDC`,
      ],
      ['will i have enough for rent', /^400 USDC to Landlord is due on .* Yes: 400 USDC would leave 537/],
      ['can i afford 600', 'leaves you 63 short'],
      ['put 600 more towards tax', '700 USDC set aside'],
      ['will i have enough for rent', 'Only by dipping into the 700 USDC set aside for tax'],
      ['what limits have i got', /^Your rules:\n• .*100 USDC/],
      ['pay raj 150', 'waiting for you'],
      ['did i pay raj', /^Yes\. .*63 USDC/, '150 USDC to Raj is waiting for you.'],
    ])
  })
})

describe('a student', () => {
  it('keeps a ledger in passing, and corrects it', async () => {
    const owner = await signIn(server)
    await owner.set(contact('Acme'))
    await talk(owner, [
      [
        'im leo, 2nd year student, money comes in bursts',
        /Draft: Your name: Leo; Your work: 2nd year student; .*bursts\?/,
      ],
      ['yes', 'Leo'],
      ['whats my name', /^Your name is Leo\.$/],
      ['i have 100 to start', 'stands at 100 USDC'],
      ['got my allowance today, 200', '200 USDC received (allowance)'],
      ['spent like 15 on snacks', 'stands at 285 USDC'],
      ['bus 2.40 and a sandwich 4.50', /Draft: Record 2\.40 USDC spent \(bus\).* and 4\.50 USDC spent \(sandwich\)/],
      ['yes', 'stands at 278.10 USDC'],
      ['oops the sandwich was 5.50', 'stands at 277.10 USDC'],
      ['spent 8 on coffee and 14 on books yesterday', 'stands at 255.10 USDC'],
      ['yesterday i spent 1 on tea and 2 on pens', 'stands at 252.10 USDC'],
      ['what did i spend yesterday', /^Spent yesterday: 25 USDC, in 4 expenses/],
      ['got paid 450 from a gig', 'stands at 702.10 USDC'],
      ['the 450 was from acme', '450 USDC received (Acme: gig)'],
      ['how much has acme paid me', /^Received from Acme so far: 450 USDC/],
      ['where is my money going', '• food: 29.50 USDC', '• transport: 2.40 USDC'],
      ['i have 40 left', '662.10 as spending'],
      ['yes', '662.10 USDC spent (unrecorded spending)', 'stands at 40 USDC'],
      ['undo', 'stands at 702.10 USDC'],
    ])
    expect((await owner.get('/v1/ledger?type=opening')).items).toMatchObject([{ amount: '100' }])
  })

  it('has leads picked up as drafts, and is offered the income of one that came through', async () => {
    const owner = await signIn(server)
    await talk(owner, [
      ['any leads?', 'no open leads'],
      [
        'might get a tutoring gig next month, around 150',
        /Draft: Track the lead: tutoring gig, worth 150 USDC, due \d{4}-/,
      ],
      ['yes', 'tutoring gig'],
      ['i might get a 60 gig next week', 'gig, worth 60'],
      ['i applied for a scholarship worth 500', 'scholarship'],
      ['i got the scholarship!', 'closed the lead “scholarship”', 'Draft: Record 500 USDC received (scholarship)'],
      ['yes', 'This month 500 USDC came in'],
      ['any leads?', 'tutoring gig, worth 150', /^(?!.*scholarship)/s],
      ['i always buy takeaway on fridays', 'Draft: Remember the habit: i always buy takeaway on fridays'],
    ])
  })

  it('is told both what was spent in all and what the budget counts', async () => {
    const owner = await fundedOwner(server)
    await owner.set(change('budget', 'week', { amount: '100' }))
    await owner.until(await owner.pay(randomAddress(), '15'))
    await record(owner, 'expense', '203', 'books')
    await talk(owner, [
      ['how much of my budget is left', 'In all you spent 218 in the last 7 days: 118 over.', 'That was 15: 85 left.'],
    ])
  })

  it('gets advice from their own figures, and none without any', async () => {
    const owner = await signIn(server)
    await talk(owner, [['any advice?', 'too little to go on']])
    await owner.set(change('lead', 'grant', { name: 'Grant', deadline: inDays(server, -2) }))
    for (const [type, amount, note, days] of [
      ['opening', '900', '', -50],
      ['expense', '40', 'groceries', -40],
      ['expense', '210', 'pizza', -20],
      ['expense', '90', 'train', -3],
      ['income', '100', 'tutoring', -2],
    ])
      await record(owner, type, amount, note, inDays(server, days))
    await talk(owner, [
      [
        'any advice?',
        'Overdue: Grant',
        'so you spent 200 more than you got',
        'At 70 USDC a week and with no more income, the 660 in your ledger lasts about 9 weeks.',
        'Spending on food rose to 210 USDC, from 40',
      ],
    ])
  })

  it('changes a goal, and hears when it will be reached', async () => {
    const first = await signIn(server)
    await talk(first, [
      ['im saving 700 for Lisbon', '700 USDC for "Lisbon"'],
      ['change lisbon to 800', 'Draft: Save 800 USDC for "Lisbon"'],
      ['yes', '800'],
      ['put 50 towards lisbno', 'Draft:'],
      ['no', 'dropped'],
    ])
    server.skip(14 * DAY)
    await talk(await signIn(server, first.account), [
      ['add 100 to lisbon', '100 of 800'],
      ['how long till i hit lisbon', '700 USDC to go. At your pace so far, 50 a week, that takes about 14 weeks'],
    ])
  })
})
