import { readFile, stat } from 'node:fs/promises'
import { createInterface } from 'node:readline'
import * as AddressBook from '../../shared/address-book/address-book.ts'
import * as Chains from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import * as Name from '../../shared/reading/name.ts'
import { intents } from '../features/chat/intents/index.ts'
import type { Order } from '../features/chat/intents/order.ts'
import type { Understood } from '../features/intent/intent.ts'
import { fromEnv } from '../features/intent/model/settings.ts'
import { subjectOf } from '../features/intent/party.ts'
import type { Reader } from '../features/intent/reader.ts'
import type { Reading } from '../features/intent/reading.ts'
import { understand } from '../features/intent/understand.ts'

type Paid = { amount: string; payee: string }

/** One line of output: the main intent of a sentence, with the kinds of any others in `also`. */
export type Summary = Pick<Understood, 'kind' | 'certainty'> &
  Partial<Paid> & { payments?: Paid[]; message?: string; also?: string[] }

function paid({ to, amount }: Order): Paid {
  return { amount, payee: subjectOf(to) }
}

function details({ kind, args, problem }: Understood): Partial<Summary> {
  if (problem) return { message: problem.message }
  if (kind === 'schedule') return paid(args as Order)
  // Settling up has no amount until the owner's debts are read.
  if (kind !== 'pay' || !args.payments) return {}
  const payments = (args.payments as Order[]).map(paid)
  return payments.length === 1 ? { ...payments[0] } : { payments }
}

export function summarise({ intents }: Reading): Summary {
  const main = intents.find(({ kind }) => kind === 'pay') ?? (intents[0] as Understood)
  const also = intents.filter((intent) => intent !== main).map(({ kind }) => kind)
  return { kind: main.kind, certainty: main.certainty, ...details(main), ...(also[0] && { also }) }
}

async function contactsIn(file: string): Promise<Reader['memories']> {
  const found = await stat(file).catch(() => undefined)
  if (!found || found.isDirectory()) throw new BursarError('NOT_FOUND', `There is no file at ${file}.`)
  AddressBook.assertSize(found.size)
  const { entries, leftOut } = AddressBook.parse(await readFile(file))
  for (const { row, reason } of leftOut) console.error(`bursar: row ${row} of ${file} was left out: ${reason}`)
  return entries.map(({ name, address }) => ({ kind: 'contact', subject: Name.key(name), value: { name, address } }))
}

/** A newcomer on Base with these contacts, in this machine's time zone. */
export async function contextWith(contacts: string | undefined): Promise<Reader> {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
  const memories = contacts === undefined ? [] : await contactsIn(contacts)
  return { intents, chainId: Chains.base.id, token: Chains.base.usdc, now: Date.now(), timeZone, memories }
}

/** Reads each line of standard input by itself, and prints its summary. Nothing is paid or stored. */
export async function understandLines({ contacts }: { contacts?: string }): Promise<void> {
  const context = await contextWith(contacts)
  const model = fromEnv(process.env)
  for await (const sentence of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    const reading = await understand(sentence, context, model)
    if (reading.notice) console.error(`bursar: ${reading.notice}`)
    console.log(JSON.stringify(summarise(reading)))
  }
  await model?.close()
}
