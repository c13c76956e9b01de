import { type Address, getAddress } from 'viem'
import * as Chains from '../../shared/chains.ts'
import * as Name from '../../shared/reading/name.ts'
import { intents } from '../features/chat/intents/index.ts'
import type { Context } from '../features/intent/context.ts'
import type { Dialogue } from '../features/intent/dialogue.ts'
import { read } from '../features/intent/read.ts'
import type { Reader } from '../features/intent/reader.ts'
import type { Reading } from '../features/intent/reading.ts'

export function addressOf(pair: string): Address {
  return getAddress(`0x${pair.repeat(20)}`)
}

export const [ALICE, BOB, CAROL, STRANGER] = ['a1', 'b2', 'c3', 'd4'].map(addressOf)

export function contact(name: string, address: Address | undefined): Context['memories'][number] {
  return { kind: 'contact', subject: Name.key(name), value: { name, address } }
}

/** An owner in New York at 11:00 on Wednesday 11 March 2026, with a few contacts and a goal. */
export const reader: Reader = {
  intents,
  chainId: Chains.base.id,
  token: Chains.base.usdc,
  now: Date.parse('2026-03-11T15:00Z'),
  timeZone: 'America/New_York',
  memories: [
    ...[contact('Alice', ALICE), contact('Bob', BOB), contact('Carol', CAROL)],
    ...[contact('Sam Lee', addressOf('e5')), contact('Sam Roe', addressOf('f6'))],
    { kind: 'goal', subject: 'macbook', value: { name: 'MacBook', target: '2000', setAside: '100' } },
  ],
}

/** A reading as tests compare it: each intent's kind and certainty beside its arguments, or its question or refusal. */
export type Flat = { intents: Record<string, unknown>[]; pending: Dialogue | null; corrects?: true; notice?: string }

export function flat({ intents, dialogue, replaces, notice }: Reading): Flat {
  const open = [dialogue.last, dialogue.unfinished].some((topic) => topic && topic.stage !== 'done')
  return {
    intents: intents.map(({ intent, kind, certainty, args: { near, ...args }, problem }) =>
      // Not enumerable, so that only a test which names the intent compares it.
      Object.defineProperty({ kind, certainty, ...args, ...problem }, 'intent', { value: intent }),
    ),
    pending: open ? dialogue : null,
    ...(replaces && { corrects: true }),
    ...(notice && { notice }),
  }
}

/** The reading of the last of some messages, each of which follows on from the one before. */
export function hear(messages: string | string[], more: Context['memories'] = []): Reading {
  const context = { ...reader, memories: [...reader.memories, ...more] }
  const [first = '', ...rest] = [messages].flat()
  return rest.reduce((last, text) => read(text, { ...context, dialogue: last.dialogue }), read(first, context))
}

export function say(messages: string | string[], more: Context['memories'] = []): Flat {
  return flat(hear(messages, more))
}
