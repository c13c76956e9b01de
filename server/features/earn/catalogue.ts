import { readFileSync, statSync } from 'node:fs'
import { isNode, LineCounter, parseDocument } from 'yaml'
import { z } from 'zod'
import { ZERO } from '../../../shared/address.ts'
import { Band, type CatalogueEntry } from '../../../shared/api/earn.ts'
import * as f from '../../../shared/api/fields.ts'
import { BursarError } from '../../../shared/errors.ts'

const MAX_BYTES = 100_000
const MAX_MARKETS = 50

/** Unusual spaces and full-width characters, which are read as ASCII. Other symbols are kept, as part of a name. */
const WIDE = /[\p{Zs}\uFF01-\uFF5E]/gu

const word = z.string().trim().toLowerCase()
const yesOrNo = word.pipe(z.stringbool({ error: 'Expected true or false.' }))

const Written = z.strictObject({
  id: word.regex(/^[a-z\d][a-z\d_-]{0,39}$/, 'An id is up to 40 letters, digits, hyphens and underscores.'),
  name: f.line(60),
  market: z
    .string()
    .trim()
    .pipe(f.address)
    .refine((address) => address !== ZERO, 'That is the zero address.'),
  protocol: f.line(60),
  asset: f.line(20).toUpperCase(),
  risk: word.pipe(Band),
  liquidity: word.pipe(Band),
  leverage: yesOrNo,
  example: yesOrNo.default(false),
})

const Catalogue = z.array(Written).max(MAX_MARKETS, `A catalogue holds at most ${MAX_MARKETS} markets.`)

const FIELDS = Object.keys(Written.shape).join(', ')

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys')
    return `"${issue.keys[0]}" is not a field. A market has ${FIELDS}; its figures are read from the chain.`
  if (issue.code !== 'invalid_type') return undefined
  if (issue.expected === 'array') return 'Expected a list of markets, each beginning with "- ". For none, write [].'
  if (issue.expected === 'object') return `Expected a market, with ${FIELDS}.`
  return issue.input === undefined || issue.input === null ? 'This is missing.' : 'Expected one plain value.'
}

function refuseCatalogue(message: string): never {
  throw new BursarError('INVALID_CATALOGUE', message)
}

/** Reads a catalogue in YAML or JSON, whole or not at all. Every value is taken as text, so an address stays one. */
export function parse(text: string): CatalogueEntry[] {
  const lineCounter = new LineCounter()
  const plain = text
    .normalize('NFC')
    .replace(WIDE, (character) => character.normalize('NFKC'))
    .replace(/\r\n?/g, '\n')
  const document = parseDocument(plain, { schema: 'failsafe', customTags: ['null'], lineCounter, prettyErrors: false })
  const line = (offset = 0): string => `Line ${lineCounter.linePos(offset).line || 1}`
  function refuseAt(path: PropertyKey[], message: string): never {
    const node = [path, path.slice(0, 1)].map((steps) => document.getIn(steps, true)).find(isNode)
    return refuseCatalogue(`${line(node?.range?.[0])}${path[1] ? `, ${String(path[1])}` : ''}: ${message}`)
  }
  const [fault] = document.errors
  const advice = /^\t/m.test(plain) ? ' YAML is indented with spaces, never tabs.' : ''
  if (fault) refuseCatalogue(`${line(fault.pos[0])}: This is not valid YAML or JSON. ${fault.message}.${advice}`)

  const result = Catalogue.safeParse(document.toJS(), { error: describeIssue })
  if (!result.success) {
    // A misspelt field is also a missing one, and the misspelling is the better clue.
    const { issues } = result.error
    const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as z.core.$ZodIssue)
    refuseAt([...issue.path, ...('keys' in issue ? issue.keys.slice(0, 1) : [])], issue.message)
  }
  return result.data.map((written, index, all) => {
    for (const field of ['id', 'market', 'name'] as const)
      if (all.findIndex((other) => other[field].toLowerCase() === written[field].toLowerCase()) < index)
        refuseAt([index, field], `${written[field]} is in the catalogue twice.`)
    const { asset: holds, ...entry } = written
    return { ...entry, holds, name: entry.example ? `${entry.name} (example)` : entry.name }
  })
}

/** The catalogue in the file that `BURSAR_CATALOGUE` names. */
export function load(file: string): CatalogueEntry[] {
  try {
    if (statSync(file).size > MAX_BYTES) refuseCatalogue(`It can be at most ${MAX_BYTES / 1000} kB.`)
    return parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)))
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    const cause = code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'Save it as UTF-8.' : message
    return refuseCatalogue(`The catalogue ${file} cannot be used. ${cause}`)
  }
}
