import { sql as raw } from 'kysely'
import { type Address, getAddress } from 'viem'
import * as Name from '../../../shared/reading/name.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import * as Payees from '../../memory/payees.ts'
import type { Remembered } from '../intent/context.ts'
import { isMisspelt } from '../intent/grammar/contacts.ts'
import { COMMON } from '../intent/grammar/terms.ts'
import { set } from '../intent/grammar/tokens.ts'
import type { Party } from '../intent/party.ts'

/** So many contacts are enough to tell that a word fits several. */
const PER_WORD = 8
const MAX_CANDIDATES = 500
/** Misspellings are looked for among this many of a message's words, since each is tried against every name. */
const MAX_MISSPELT = 40
const WORD = /[\p{L}\p{N}]+/gu
const TITLES = set('my our the friend buddy brother sister cousin mr mrs ms miss dr prof')

/** A name's words, with "O’Brien", "O'Brien" and "OBrien" alike. */
function wordsOf(key: string): string[] {
  return /^[a-z]+(?: [a-z]+)*$/.test(key) ? key.split(' ') : (key.replace(/['’]/g, '').match(WORD) ?? [])
}

/** Every contact's subject. As one row, thousands of them cost less than a hundred rows would. */
async function subjects({ sql, owner }: Scope): Promise<string[]> {
  const { joined } = await sql
    .selectFrom('memories')
    .select(raw<string | null>`string_agg(subject, ${raw.lit('\n')})`.as('joined'))
    .where((eb) => eb.and({ owner, kind: 'contact' }))
    .where('value', 'is not', null)
    .executeTakeFirstOrThrow()
  return joined?.split('\n') ?? []
}

type Row = Remembered & { version: number; updatedAt: number }

async function rows({ sql, owner }: Scope, wanted: string[]): Promise<Row[]> {
  if (wanted.length === 0) return []
  const found = await sql
    .selectFrom('memories')
    .select(['kind', 'subject', 'value', 'version', 'updatedAt'])
    .where((eb) => eb.and({ owner, kind: 'contact' }))
    .where('subject', 'in', wanted.slice(0, MAX_CANDIDATES))
    .orderBy('subject')
    .execute()
  return found as Row[]
}

/** The contacts that some text could mean: by a whole name, a word of one, a misspelling or an address. */
export async function mentionedIn(at: Scope, text: string): Promise<Remembered[]> {
  const key = Name.key(text)
  const words = [...wordsOf(key), ...(key.match(WORD) ?? [])]
  // "Rajs" may be Raj's.
  const typed = [...new Set([...words, ...words.map((word) => word.replace(/(?<=...)s$/, ''))])]
  const suspects = typed.filter((word) => word.length > 1 && !COMMON.has(word)).slice(0, MAX_MISSPELT)
  const meanings = new Map<string, string | undefined>(typed.map((word) => [word, word]))
  const typedAs = (word: string): string | undefined => {
    if (!meanings.has(word))
      meanings.set(
        word,
        suspects.find((one) => isMisspelt(one, word)),
      )
    return meanings.get(word)
  }
  const whole: string[] = []
  const partial = new Map<string, string[]>()
  for (const subject of await subjects(at)) {
    const words = wordsOf(subject)
    if (words.every(typedAs)) whole.push(subject)
    else
      for (const word of words.filter(typedAs)) {
        const fitting = partial.get(word) ?? []
        if (fitting.length < PER_WORD) partial.set(word, [...fitting, subject])
      }
  }
  const addresses = [...new Set(key.match(/0x[\da-f]{40}/g))].map((address) => getAddress(address))
  const byAddress = (await Memories.about(at, addresses)).flatMap(({ kind, subject }) =>
    kind === 'contact' ? subject : [],
  )
  const exact = whole.filter((subject) => wordsOf(subject).every((word) => typedAs(word) === word))
  return rows(at, [...new Set([...exact, ...byAddress, ...whole, ...[...partial.values()].flat()])])
}

/** When a name was first saved, as a place in the journal. Re-pointing an old contact does not make it the newer. */
async function firstSaved({ sql, owner }: Scope, { subject, version }: Row): Promise<number> {
  const { first } = await sql
    .selectFrom('earlierMemories')
    .select((eb) => eb.fn.min<number | null>('version').as('first'))
    .where((eb) => eb.and({ owner, kind: 'contact', subject }))
    .executeTakeFirstOrThrow()
  return first ?? version
}

/**
 * An older contact, at another address, whose name holds this one's or is held in it. A new contact takes no signature,
 * so "Alice" must not quietly take the payments of "Alice Smith". Undefined once the newer one has been paid.
 */
export async function olderNamesake(at: Scope, party: Party): Promise<{ name: string; address: Address } | undefined> {
  if ('ens' in party || !party.name) return undefined
  const own = Name.key(party.name)
  const core = (key: string): string[] => {
    const bare = wordsOf(key).filter((word) => !TITLES.has(word))
    return bare[0] ? bare : wordsOf(key)
  }
  const words = core(own)
  const overlaps = (subject: string): boolean => {
    if (subject === own || !(/['’]/.test(subject) || words.some((word) => subject.includes(word)))) return false
    const others = core(subject)
    const shared = others.filter((word) => words.includes(word)).length
    return shared > 0 && (shared === others.length || words.every((word) => others.includes(word)))
  }
  const rivals = (await subjects(at)).filter(overlaps)
  const found = rivals[0] ? await rows(at, [own, ...rivals]) : []
  const self = found.find(({ subject }) => subject === own)
  const since = self ? await firstSaved(at, self) : Infinity
  const paidAt = self && (await Payees.lastPaid(at, [party.address])).get(party.address)
  if (self && paidAt && paidAt >= self.updatedAt) return undefined

  const others = found.filter((row) => row !== self).sort((a, b) => a.version - b.version)
  const isAlias = (row: Row): boolean =>
    row.value.address === party.address && row.version < since && core(row.subject).join() === words.join()
  if (others.some(isAlias)) return undefined
  for (const row of others.filter(({ value }) => value.address !== party.address).slice(0, PER_WORD))
    if ((await firstSaved(at, row)) < since)
      return { name: String(row.value.name), address: row.value.address as Address }
  return undefined
}
