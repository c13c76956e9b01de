import { z } from 'zod'
import type { Address } from '../address.ts'
import * as f from '../api/fields.ts'
import * as Name from '../reading/name.ts'
import { always, define, defineRule, flag, named, single, switchesOn } from './kind.ts'

type Pointer = { address: Address }

/** Naming an address needs no signature. Changing it does, and so does forgetting, which would allow that in two steps. */
function keepsPointing(old: Pointer | undefined, next: Pointer | undefined): boolean {
  return old === undefined || old.address === next?.address
}

/** `ens` is the ENS name that the address was given as. Payments are held once that name points elsewhere. */
export const contact = define<Pointer & { name: string; ens?: string | undefined }>({
  subject: named,
  value: z.strictObject({ name: f.line(80), address: f.address, ens: f.line(200).optional() }),
  address: (value) => value.address,
  describe: (next, subject) =>
    next ? `"${next.name}" is ${next.address}${next.ens ? ` (${next.ens})` : ''}` : `Forget the contact "${subject}"`,
  tightens: (old, next) => keepsPointing(old, next) && (old === undefined || old.ens === next?.ens),
  // Sentences find a contact by its name, so a name under another subject could be re-pointed unsigned.
  problemWith: ({ name }, subject) =>
    Name.key(name) !== subject && `A contact's subject is its name, and "${name}" is not "${subject}".`,
})

/** The address that an ENS name resolved to when it was first paid. */
export const pin = defineRule({
  subject: f.line(200),
  value: z.strictObject({ address: f.address }),
  address: (value) => value.address,
  describe: (next, name) => (next ? `${name} stands for ${next.address}` : `Forget the address of ${name}`),
  tightens: keepsPointing,
  form: 'elsewhere',
})

export const trust = defineRule({
  subject: f.address,
  value: flag,
  address: (_, subject) => subject as Address,
  describe: (next, payee) => (next ? `Trust ${payee}` : `Stop trusting ${payee}`),
  tightens: (_, next) => next === undefined,
  form: 'elsewhere',
})

/** A block with a `name` came from blocking that name, and ends when the name is unblocked. */
export const block = defineRule({
  subject: f.address,
  value: z.strictObject({ name: f.line(200).optional() }),
  address: (_, subject) => subject as Address,
  describe: (next, payee) => (next ? `Never pay ${payee}${next.name ? ` ("${next.name}")` : ''}` : `Unblock ${payee}`),
  tightens: (old, next) => next !== undefined && (!old || next.name === undefined || next.name === old.name),
  survivesWipe: true,
  form: 'elsewhere',
})

/** Setting it blocks every address that the name has had, and each one that it is given later. */
export const blockName = defineRule({
  subject: named,
  value: flag,
  describe: (next, name) => (next ? `Never pay anyone named "${name}"` : `Unblock the name "${name}"`),
  tightens: switchesOn,
  survivesWipe: true,
  form: 'elsewhere',
})

/** Keeps an address that was once paid off the list of payees, until it is paid again. No verdict reads it. */
export const removedPayee = define({
  subject: f.address,
  value: flag,
  address: (_, subject) => subject as Address,
  describe: (next, payee) => (next ? `Take ${payee} off the list of payees` : `List ${payee} as a payee again`),
  tightens: always,
})

export const newPayees = defineRule({
  subject: single,
  value: flag,
  describe: (next) => (next ? 'Ask before paying anyone new' : 'Stop asking before paying someone new'),
  tightens: switchesOn,
  form: {
    section: 'Safeguards',
    input: 'switch',
    title: () => 'Ask about new payees',
    about: () => 'Never paid, and not trusted',
  },
})
