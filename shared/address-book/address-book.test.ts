import fc from 'fast-check'
import { getAddress } from 'viem'
import { describe, expect, test } from 'vitest'
import * as Chains from '../chains.ts'
import * as AddressBook from './address-book.ts'

const rail = { chainId: 8453, token: Chains.base.usdc }
const A = getAddress(`0x${'a1b2'.repeat(10)}`)
const B = getAddress(`0x${'c3d4'.repeat(10)}`)
const read = (text: string) => AddressBook.parse(new TextEncoder().encode(text), rail)
const pairs = (text: string) => read(text).entries.map(({ name, address }) => [name, address])

describe('files as people save them', () => {
  test.each([
    ['Safe', `address,name,chainId\n${A},José,8453\n${B},"Ng, Bo",8453\n`],
    ['semicolons', `address;name\n${A};José\n${B};Ng, Bo`],
    ['tabs', `address\tname\n${A}\tJosé\n${B}\tNg, Bo`],
    ['a BOM, CRLF and sep=', `\ufeffsep=;\r\naddress;name\r\n${A};José\r\n${B};Ng, Bo\r\n`],
    ['mixed line ends', `address,name\r${A},José\r\n${B},"Ng, Bo"\n`],
    ['a title and empty rows', `My payees, 2026;;\n\nName;Address;\n;;\nJosé;${A};\n\nNg, Bo;${B};\n;;`],
    ['no header', `José,${A}\n"Ng, Bo",${B}`],
    ['no header, numbered', `1,José,${A}\n2,"Ng, Bo",${B}`],
    ['capitals', `Chain ID,WALLET ADDRESS,NAME\n8453,${A.toLowerCase()},José\nBase,${B.toUpperCase()},"Ng, Bo"`],
    ['other columns', `Notes,Address,Name,Wallet\nrent,1 High St,José,${A}\n,,"Ng, Bo",${B}`],
    ['spaces', `address , name\n ${A} , José \nbase:${B}, "Ng, Bo"`],
    ['decomposed accents', `address,name\n${A},Jose\u0301\n${B},"Ng, Bo"`],
    ['first and last names', `First name;Last name;Address\nJosé;;${A}\nNg,;Bo;${B}`],
    ['formatted numbers', `address;name;chainId\n${A};José;8.453\n${B};Ng, Bo;8453,00`],
    ['debris around addresses', `\u200b${A}\u200b.,José\n“eip155:8453:${B}”,"Ng, Bo"`],
    ['a code fence', `\`\`\`\naddress,name\n---,---\n${A},José\n${B},"Ng, Bo"\n\`\`\``],
    ['several chains', `address,name,network\n${A},José,1 10 8453\n${B},"Ng, Bo","Ethereum, Base"`],
    ['chains in words', `address,name,blockchain\n${A},José,All Network\n${B},"Ng, Bo",Base Mainnet`],
    ['a payout sheet with names', `token_address,receiver,amount,name\n${rail.token},${A},5,José\n,${B},6,"Ng, Bo"`],
    ['two files joined', `address,name\n${A},José\naddress,name\n${B},"Ng, Bo"`],
  ])('%s', (_, text) => {
    expect(pairs(text)).toEqual([
      ['José', A],
      ['Ng, Bo', B],
    ])
    expect(read(text).leftOut).toEqual([])
  })
})

test.each([
  [`${B},Bob,1`, /for Ethereum, but Bursar pays on Base/],
  [`eth:${B},Bob,`, /for Ethereum/],
  [`${B},Bob,1 10 137`, /for the chain "1 10 137"/],
  [`${B},Bob,Base Sepolia`, /for Base Sepolia/],
  [`${B.replace('c', 'C')},Bob,8453`, /checksum/],
  [`${B.slice(0, -1)},Bob,8453`, /whole address/],
  ['0xF3F8…9a21,Bob,8453', /whole address/],
  [`${B}${'0'.repeat(24)},Bob,8453`, /hash/],
  [`0x${'0'.repeat(40)},Nobody,8453`, /would be lost/],
  ['bob.eth,Bob,8453', /ENS name/],
  [',Bob,8453', /no address/],
  [`${B},,8453`, /no name/],
  [`${B},${'n'.repeat(81)},8453`, /At most 80/],
  [`${B},Ng, Bo,8453`, /more cells than the header/],
  [`${rail.token},USDC,8453`, /would be lost/],
  [`${A},ALICE,8453`, /repeats row 2/],
])('leaves out %s, and says why', (row, reason) => {
  expect(read(`address,name,chainId\n${A},Alice,8453\n\n${row}`)).toMatchObject({
    entries: [{ row: 2, name: 'Alice', address: A }],
    leftOut: [{ row: 4, reason: expect.stringMatching(reason) }],
  })
})

test('keeps neither of two addresses under one name, but both names of one address', () => {
  const { entries, leftOut } = read(`${A},José\n${B},JOSE\n${A},Landlord\n${A},Rent`)
  expect(entries.map(({ name }) => name)).toEqual(['Landlord', 'Rent'])
  expect(leftOut.map(({ row, reason }) => [row, reason.slice(0, 5)])).toEqual([
    [1, 'Row 2'],
    [2, 'Row 1'],
  ])
})

test('takes every chain when it is given none', () => {
  const file = new TextEncoder().encode(`${A},Alice,1\nbasesep:${B},Bob,84532`)
  expect(AddressBook.parse(file).entries).toHaveLength(2)
  expect(AddressBook.parse(file, rail).entries).toHaveLength(0)
})

test.each([
  ['', /no addresses/],
  ['name,email\nAlice,a@example.com', /no addresses/],
  [`${A}\n${B}`, /no column of names/],
  [`token_type,token_address,receiver,amount,id\nnative,,${A},1,\nnative,,${B},2,`, /payout sheet/],
  [`token_type,token_address,receiver,amount,id\nerc20,${rail.token},${A},1,`, /payout sheet/],
  [`native,,${A},1,\nnative,,${B},2,`, /payout sheet/],
  [`recipient,amount,currency\n${A},1,USDC`, /payout sheet/],
  [`${A},Alice,rent\n${B},Bob,gym`, /could hold the names/],
  [`from,to,name\n${A},${B},Alice`, /More than one column holds addresses/],
  [`address,name\n${A},"Alice\n${B},Bob`, /Row 2 opens a quotation mark/],
  [`${A},Alice\n`.repeat(5001), /at most 5,000 rows/],
  [' '.repeat(AddressBook.MAX_BYTES + 1), /at most 1 MB/],
])('refuses a file that it cannot make sense of (%#)', (text, message) => {
  expect(() => read(text)).toThrow(message)
})

test.each(['blockchain', 'network'])('leaves out a row whose %s is another', (heading) => {
  expect(read(`address,name,${heading}\n${A},Alice,gnosis`)).toMatchObject({
    entries: [],
    leftOut: [{ row: 2, reason: expect.stringMatching(/gnosis.*pays on Base/) }],
  })
})

test('Bursar’s own form keeps trust, blocks, and payees and names that stand alone', () => {
  const eve = { name: 'Eve', trusted: false, blocked: true }
  const standing = (text) => read(text).marks.map(({ kind, subject }) => [kind, subject])
  const file = AddressBook.formatWithStanding(
    [{ address: A, name: 'José', trusted: true, blocked: false }, { address: B, trusted: false, blocked: true }, eve],
    8453,
  )
  expect(read(file)).toMatchObject({ entries: [{ name: 'José', address: A }], leftOut: [] })
  expect(standing(file)).toEqual([
    ['trust', A],
    ['block', B],
    ['blockName', 'eve'],
  ])
  expect(standing(AddressBook.formatWithStanding([eve], 8453))).toEqual([['blockName', 'eve']])
  expect(standing(`address,name,blocked\n${A},Bob,TRUE\n${B},Bob,`)).toEqual([['block', A]])
  expect(read(`address,name,blocked\n${A},Bob,maybe`)).toMatchObject({
    entries: [],
    leftOut: [{ reason: expect.stringContaining('yes or no') }],
  })
})

test.each([
  ['windows-1252', Buffer.from(`${A};José\r\n`, 'latin1')],
  ['utf-16', Buffer.from(`\ufeff${A}\tJosé\r\n`, 'utf16le')],
] as const)('reads Excel’s %s', (_, file) => {
  expect(AddressBook.parse(file, rail).entries).toMatchObject([{ name: 'José', address: A }])
})

test('an export holds no formula, and imports unchanged', () => {
  expect(AddressBook.format([{ name: '=1+1', address: A }], 8453)).toContain(`${A},"'=1+1",8453`)
  expect(pairs(AddressBook.format([], 8453))).toEqual([])
  const piece = fc.constantFrom(...`=+-@'",;| é7a`, 'name', 'address', 'x.eth', B)
  const name = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join('').trim())
  const usable = name.filter((text) => text.length > 0 && text.length <= 80)
  fc.assert(
    fc.property(
      fc.uniqueArray(usable, { selector: (text) => text.replace(/ +/g, ' ').replace(/é/g, 'e') }),
      (names) => {
        const file = AddressBook.format(
          names.map((text) => ({ name: text, address: A })),
          8453,
        )
        expect(pairs(file)).toEqual(names.map((text) => [text, A]))
        expect(file).not.toMatch(/^0x\w+,"?[=+\-@]/m)
      },
    ),
  )
})
