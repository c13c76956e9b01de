import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import { BursarError } from '../../../shared/errors.ts'
import type * as Money from '../../../shared/money.ts'
import type { Said } from './grammar/said.ts'
import { Party } from './party.ts'

/**
 * One typed part of an intent. Exact patterns, finders and follow-ups all capture words under the slot's name, and
 * `read` makes the value of them, so a part is read the same way however it was found.
 */
export type Slot<Value> = {
  /** The value is stored with the dialogue, so it is JSON. */
  schema: z.ZodType<Value>
  /** Undefined if the part was not said. A `BursarError` becomes a question or a refusal. */
  read(said: Said, name: string): Value | undefined
  /** Patterns that find the part anywhere in a sentence; the first that matches wins. `@` stands for the slot's name. */
  find: readonly string[]
  /** A wider pattern, for a message that answers the question about this slot. */
  answer?: string
  /** Makes the slot required: the question for when it is missing, given the slots that are known. */
  ask?: string | ((known: Record<string, unknown>) => string)
  /** Its words may stand in several places, as in "a monthly payment, on the 2nd", and are then read together. */
  scattered?: true
  /** Tells one thing from another: a follow-up that gives another name and a figure is a request of its own. */
  identifies?: true
  /** Captured several times, it repeats the request for each: "block Alice and Bob". */
  several?: true
  /**
   * Said once in a list, it holds for all of it: if it is said last (`trailing`), or wherever it is said, which makes
   * the list a guess (`anywhere`).
   */
  shared?: 'trailing' | 'anywhere'
}

export type Slots = Record<string, Slot<unknown>>

type Required<S extends Slots> = { [Name in keyof S]: S[Name] extends { ask: unknown } ? Name : never }[keyof S]
type ValueOf<One> = One extends { schema: z.ZodType<infer Value> } ? Value : never

/** The slots' values, as a handler gets them. */
export type Values<S extends Slots> = { [Name in Required<S>]: ValueOf<S[Name]> } & {
  [Name in Exclude<keyof S, Required<S>>]?: ValueOf<S[Name]> | undefined
}

type Ask = NonNullable<Slot<unknown>['ask']>

/** A slot of an intent's own. Only `schema` and `read` are needed; without `find`, only exact patterns fill it. */
export function custom<Value>(slot: Omit<Slot<Value>, 'find'> & { find?: readonly string[] }): Slot<Value> {
  return { find: [], ...slot }
}

export function required<Value>(slot: Slot<Value>, ask: Ask): Slot<Value> & { ask: Ask } {
  return { ...slot, ask }
}

/** USDC, as a decimal string. A figure with a unit is preferred, and one that counts something else is passed over. */
export function amount(options: Money.ParseOptions & { find?: readonly string[] } = {}): Slot<string> {
  return {
    schema: options.zero ? f.amountOrZero : f.amount,
    read: (said, name) => (said.has(name) ? said.amount(name, options) : undefined),
    find: options.find ?? ['{@:money}', '{@:figure}'],
    answer: '[(unsure: about|around|like|maybe)] {@:amount}',
  }
}

export function count(find: readonly string[] = ['{@:count}']): Slot<number> {
  return {
    schema: z.int(),
    read: (said, name) => (said.has(name) ? said.count(name) : undefined),
    find,
    answer: '{@:count}',
  }
}

/** A contact, an address or an ENS name. A pronoun is whoever was last spoken of. */
export function payee(
  find: readonly string[] = ['[to|for|from] {@:mention}', '[to] {@:pronoun}', '{@:person}'],
): Slot<Party> {
  return { schema: Party, read: (said, name) => said.partyIfAny(name), find, answer: '[to] {@:payee}' }
}

/** The same, but empty for a name that is no contact's: only an order has any use for a stranger's address. */
export function knownPayee(find: readonly string[]): Slot<Party> {
  return { ...payee(find), read: (said, name) => (said.stranger(name) ? undefined : said.partyIfAny(name)) }
}

/** The owner's own words, less a leading article. */
export function text(find: readonly string[] = []): Slot<string> {
  return { schema: f.text(500), read: (said, name) => said.thing(name), find, answer: '{@:phrase}' }
}

/** The name of a connected agent, or some of its words. `remembered.ts` finds the agent that they mean. */
export function agent(): Slot<string> {
  return text(['{@:agent}'])
}

/**
 * One of some values, each with the pattern of its words. Exact patterns capture those words under the slot's name.
 * @example choice({ day: 'day|daily', week: 'week|weekly' })
 */
export function choice<const Value extends string>(words: Record<Value, string>): Slot<Value> {
  const values = Object.keys(words) as Value[]
  const spellings = values.map((value) => words[value].split('|'))
  return {
    schema: z.enum(values),
    read: (said, name) => values.find((_, index) => spellings[index]?.includes(said.word(name))),
    find: [`[a|an|per|each|every] (@: ${spellings.flat().join('|')})`],
  }
}

/** A value, or undefined if it cannot be read. For a slot whose fault another slot reports. */
export function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    if (error instanceof BursarError) return undefined
    throw error
  }
}

/** True if its words were said, and otherwise missing. Without `words`, only a pattern's capture sets it. */
export function flag(words?: string): Slot<true> {
  return {
    schema: z.literal(true),
    read: (said, name) => said.has(name) || undefined,
    find: words ? [`(@: ${words})`] : [],
  }
}
