import fc from 'fast-check'
import { getAddress } from 'viem'
import { describe, expect, test } from 'vitest'
import * as Chains from '../chains.ts'
import { BursarError } from '../errors.ts'
import * as Money from '../money.ts'
import * as PayoutSheet from './payout-sheet.ts'

const USDC = Chains.base.usdc
const A = getAddress(`0x${'a1b2'.repeat(10)}`)
const B = getAddress(`0x${'c3d4'.repeat(10)}`)
const setting = {
  chainId: 8453,
  token: USDC,
  contacts: new Map([
    ['jose', A],
    ['bo ng', B],
  ]),
}
const read = (text: string) => PayoutSheet.parse(text, setting)
const paid = (text: string) => read(text).rows.map(({ to, amount }) => [to, Money.format(amount)])
const SAFE = 'token_type,token_address,receiver,amount,id'

test.each([
  ['a header', `address,amount\n${A},1250.5\n${B},40\n`],
  ['no header', `${A},1250.50\n${B},40`],
  ['the amount first', `1250.50,${A}\n40,${B}`],
  ['pasted cells', `Name\tWallet\tAmount (USDC)\nJosé\t${A}\t$1,250.50\nBo\t${B}\t $ 40.00 `],
  ['semicolons and decimal commas', `\ufeffsep=;\r\nAdresse;Betrag\r\n${A};1.250,50\r\n${B};40,00\r\n`],
  ['decimal commas and no header', `${A};1 250,5\n${B};40`],
  ['quoted thousands', `${A},"1,250.50"\n${B}, "40 USDC"`],
  ["contacts' names", 'who,amount\nJOSE,1250.5\nBo  Ng,40'],
  ["contacts' names under name", 'Name;Pay\nJosé;1250,50\nBo Ng;40'],
  ['names and addresses in one column', `José,1250.5\n${B},40`],
  ['names and spaces', 'José 1250.5\nBo Ng = $40'],
  ['a disperse list', `${A} 1250.5\n${B.toLowerCase()}=40`],
  ['a disperse list with commas', `${A},1250.5\r\n${B}   40 \r\n`],
  ['a disperse list with thousands', `${A} 1,250.50\n"${B}": "40",`],
  ["Safe's CSV Airdrop", `${SAFE}\nerc20,${USDC},base:${A},1250.5,\n,${USDC.toLowerCase()},${B},40,`],
  ["Safe's, with value", `token_address,receiver,value\n${USDC},${A},1250.5\n${USDC},${B},40`],
  ["Safe's, with no header", `erc20,${USDC},${A},1250.5,\nerc20,${USDC},${B},40,`],
  ['hours and a rate', `#,Hours,Rate,Address,Total\n1,10,125.05,${A},1250.5\n2,2,20,${B},40`],
  ['an invoice number', `address,amount,invoice\n${A},1250.5,100\n${B},40,101`],
  ['a currency and a chain', `to,amount,currency,network\n${A},1250.5,USDC,Base\n${B},40,usd,8453`],
  ['a currency and a chain with no header', `${A},1250.5,USDC,Base\n${B},40,USDC,Base`],
  ['amounts in two currencies', `address,Amount EUR,amount_usdc\n${A},1100,1250.5\n${B},35,40`],
  ['a sender', `from,to,amount\n${B},${A},1250.5\n${A},${B},40`],
  ['a table in Markdown', `| address | amount |\n|---|---|\n| ${A} | 1250.5 |\n| ${B} | 40 |`],
  ['two files joined', `address,amount\n${A},1250.5\naddress,amount\n${B},40`],
  ['a title and a total', `Payroll 2027,\n\naddress,amount\n${A},1250.5\n,\n${B},40\nTotal:,"1,290.50"`],
])('reads %s', (_, text) => {
  expect(paid(text)).toEqual([
    [A, '1250.5'],
    [B, '40'],
  ])
  expect(read(text).bad).toEqual([])
})

test.each([
  [`memo,amount,name,address\nrent,5,Zoë,${A}`, { to: A, name: 'Zoë', memo: 'rent' }],
  [`${A},5,Zoë,rent`, { to: A, name: 'Zoë', memo: 'rent' }],
  ['José,5,rent', { to: A, name: 'José', memo: 'rent' }],
  ['José,5,total', { to: A, memo: 'total' }],
  ['Zoe.eth=5', { to: 'zoe.eth', name: undefined }],
  [`First name,Last name,Wallet,Amount,Note,Invoice no.\nZoë,Li,${A},5,"a\nb",17`, { name: 'Zoë Li', memo: 'a b, 17' }],
  [`address,amount,name\n${A},5,SOL`, { name: 'SOL' }],
])('keeps the name and the memo of %j', (text, row) => {
  expect(read(text).rows).toMatchObject([row])
})

test('reads a file the same in each encoding, and refuses a workbook', () => {
  const text = 'name\tamount\r\nJosé\t5\r\n'
  for (const file of [Buffer.from(text), Buffer.from(text, 'latin1'), Buffer.from(`\ufeff${text}`, 'utf16le')])
    expect(paid(PayoutSheet.decode(file))).toEqual([[A, '5']])
  expect(() => PayoutSheet.decode(Buffer.from('PK\x03\x04\x14\0'))).toThrow('Save the sheet as CSV')
})

describe('a bad row is named by its line, and the others stand', () => {
  const [plain, memo] = [`address,amount\n${A},5`, `address,amount,memo\n${A},5,`]
  const safe = `${SAFE}\nerc20,${USDC},${A},5,`
  test.each([
    [plain, `${B},€40`, /not in EUR/],
    [plain, `${B},-40`, /negative/],
    [plain, `${B},(40.00)`, /negative/],
    [plain, `${B},0`, /more than 0/],
    [plain, `${B},`, /no amount/],
    [plain, `${B},a`, /not an amount/],
    [plain, `${B},#REF!`, /not an amount/],
    [plain, `${B},1.25E+03`, /scientific/],
    [plain, `${B},0.0000001`, /six decimals/],
    [plain, `${B},1.250`, /more than one amount/],
    [plain, `${B},1,250.00`, /could be 1 or 1,250.00/],
    [plain, `${B},40,rent`, /more cells/],
    [plain, `${B.replace('c', 'C').replace('D', 'd')},40`, /checksum/],
    [plain, `${B.slice(0, -1)},40`, /whole address/],
    [plain, `eth:${B},40`, /for Ethereum/],
    [plain, '1.12E+48,40', /turned its address into/],
    [plain, 'Zed,40', /"Zed" is not an address, and no contact/],
    [plain, ',40', /no address/],
    [plain, `ethereum:${USDC}@8453/transfer?address=${B}&uint256=9e6,40`, /asks for another amount/],
    [memo, `${B},12,50`, /could be 12 or 12,50/],
    [memo, `${B},40,${'x'.repeat(281)}`, /memo cannot be used/],
    [memo, `${B},40,a\u202eb`, /memo cannot be used/],
    [`address,amount,invoice\n${A},5,7`, `${B},1,250,`, /could be 1 or 1,250/],
    [`address;amount\n${A};5`, `${B};1,250`, /Write 1250 or 1.2500/],
    [`address\tamount\n${A}\t5,00`, `${B}\t1,250`, /Write 1250 or 1.2500/],
    [`\n${A},5`, `${B},1,250.00`, /could be 1 or/],
    [`\n${A} 5`, `${B} 10 100`, /could be 10 or/],
    [`\n${A} 5`, 'Zed 40', /no contact/],
    [`\n${A},5`, `${B},40,EUR`, /in "EUR"/],
    [`\n${A},5,Base`, `${B},40,Polygon`, /Bursar pays on Base/],
    [`address,amount,Währung\n${A},5,USDC`, `${B},40,EUR`, /in "EUR"/],
    [`address,amount,token\n${A},5,USDC`, `${B},40,PEPE`, /in "PEPE"/],
    [`address,amount,chain\n${A},5,`, `${B},40,10`, /for Optimism/],
    [safe, `native,,${B},40,`, /sends ETH/],
    [safe, `native,${USDC},${B},40,`, /sends ETH/],
    [safe, `erc20,,${B},40,`, /stands for ETH/],
    [safe, `erc20,${A},${B},40,`, /another token/],
    [safe, `nft,${USDC},${B},1,7`, /NFT/],
  ])('%#: %j, %j', (above, row, reason) => {
    const text = `${above}\n${row}`
    expect(paid(text)).toEqual([[A, '5']])
    expect(read(text).bad).toMatchObject([{ line: 3, reason: expect.stringMatching(reason) }])
  })

  test('also when it comes first, or after a cell of two lines', () => {
    expect(read(`Zed,40\n${A},5,,"a\nb"\n${B},0`).bad.map(({ line }) => line)).toEqual([1, 4])
    expect(read(`Zed 40\n${A} 5`).bad).toMatchObject([{ line: 1 }])
  })
})

test('says which lines and columns are not payments, and checks a total', () => {
  const sheet = read(`March\naddress,hours,amount\n${A},1,5\nSubtotal,1,5\n${B},2,7\nSubtotal,2,7\nTotal,3,13`)
  expect(sheet.unusedColumns).toEqual(['hours'])
  expect(sheet.skipped.map(({ line, as, warning }) => [line, as, warning])).toEqual([
    [1, 'title', undefined],
    [4, 'total', undefined],
    [6, 'total', undefined],
    [7, 'total', 'The rows that could be read above it add up to 12 USDC.'],
  ])
})

test.each([
  ['', /no payments/],
  ['address,amount', /no payments/],
  [`${A}\n${B}`, /No column holds amounts/],
  ['Zed,5', /No column says who/],
  [`${A},8,400\n${B},2,100`, /column 2 and column 3/],
  [`address,hours\n${A},8`, /No column is headed "amount". There are numbers under "hours"/],
  [`address,amount (cents)\n${A},8`, /No column is headed "amount"/],
  [`address,Amount (€)\n${A},8`, /"Amount \(€\)" is in another currency/],
  [`address,salary,total\n${A},8,9`, /"salary" and "total"/],
  [`${A},${B},5`, /could say who is paid/],
  [`address,amount,hours\n${A},5,1\naddress,hours,amount\n${B},1,5`, /Line 3 is a second header/],
  [`${A},5,"rent\n${B},6`, /Row 1 opens a quotation mark/],
  [`${A},1\n`.repeat(201), /at most 200 rows, and this one has 201/],
  [`${A},1\n${'Total,1\n'.repeat(1000)}`, /at most 200 rows/],
  [' '.repeat(PayoutSheet.MAX_BYTES + 1), /at most 500 kB/],
])('refuses a sheet that it cannot make sense of (%#)', (text, message) => {
  expect(() => read(text)).toThrow(message)
})

test('what it writes, it reads back', () => {
  const words = fc.option(fc.stringMatching(/^[!-~]([ -~]{0,20}[!-~])?$/), { nil: undefined })
  const amount = fc.oneof(fc.bigInt(1n, Money.MAX), fc.constant(1_250_000n), fc.constant(1_234_000n))
  const row = fc.record({ to: fc.constantFrom(A, B, 'zoe.eth'), amount, name: words, memo: words })
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 5 }), (rows) => {
      expect(read(PayoutSheet.format(rows)).rows).toMatchObject(rows.map((one) => ({ ...one })))
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('takes the paid rows out of a sheet, and leaves the rest as it was typed', () => {
  const text = `address,amount,memo\r\n${A},5,"a\nb"\nZed,6,"c\nd"\n${B},7,\nTotal,18,`
  expect(PayoutSheet.without(text, read(text), [2, 6])).toBe('address,amount,memo\nZed,6,"c\nd"')
  expect(PayoutSheet.without(`${A},5`, read(`${A},5`), [1])).toBe('')
})

test('no line is dropped in silence', () => {
  const cell = fc.constantFrom(A, B, 'José', 'Zed', '5', '1,5', 'Total', 'EUR', 'rent', '')
  const line = fc.tuple(fc.array(cell, { maxLength: 4 }), fc.constantFrom(',', ';', '\t', ' '))
  fc.assert(
    fc.property(fc.array(line, { maxLength: 5 }), (parts) => {
      const lines = ['address,amount', ...parts.map(([cells, separator]) => cells.join(separator))]
      try {
        const { rows, bad, skipped } = read(lines.join('\n'))
        const listed = new Set([...rows, ...bad, ...skipped].map(({ line }) => line))
        expect(lines.filter((text, index) => /\d/.test(text) && !listed.has(index + 1))).toEqual([])
      } catch (error) {
        if (!(error instanceof BursarError)) throw error
      }
    }),
    { seed: 1, numRuns: 500 },
  )
})
