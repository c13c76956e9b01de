import { z } from 'zod'
import { BursarError } from '../../../shared/errors.ts'
import * as Schema from '../../../shared/schema.ts'
import type { Frame } from '../../db/tables/chat.ts'
import { asks } from './grammar/question.ts'
import type { Said } from './grammar/said.ts'
import type { Fault, Intent } from './intent.ts'

export type { Frame }

/** The fault that an error stands for. Anything but a `BursarError` is a bug, and is thrown on. */
export function faultOf(error: unknown, text?: string): Fault {
  if (!(error instanceof BursarError)) throw error
  return { code: error.code, message: error.message, ...(text && { text }) }
}

/** Reads every slot of an intent from what was captured. */
export function fill(intent: Intent, said: Said): Frame {
  const frame: Frame = { slots: {}, faults: {} }
  for (const [name, slot] of Object.entries(intent.slots)) {
    try {
      const value = slot.read(said, name)
      if (value !== undefined)
        frame.slots[name] = Schema.parse(z.object({ [name]: slot.schema }), { [name]: value })[name]
    } catch (error) {
      frame.faults[name] = faultOf(error, said.text(name))
    }
  }
  return frame
}

/** The slots that were said, well or badly. */
export function given({ slots, faults }: Frame): string[] {
  return [...Object.keys(slots), ...Object.keys(faults)]
}

/** Whether `update` only says what `base` lacks. */
export function completes(base: Frame, update: Frame): boolean {
  return given(update).every((name) => base.slots[name] === undefined)
}

/** `base`, with each slot that `update` gives replaced. */
export function amend(base: Frame, update: Frame): Frame {
  const kept = <Value>(record: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(record).filter(([name]) => !given(update).includes(name)))
  return { slots: { ...kept(base.slots), ...update.slots }, faults: { ...kept(base.faults), ...update.faults } }
}

/** What stands between a frame and its handler, if anything does: a refusal, else a fault, else a missing slot. */
export function obstacle(intent: Intent, { slots, faults }: Frame): (Fault & { slot: string }) | undefined {
  const all = Object.entries(faults).map(([slot, fault]) => ({ ...fault, slot }))
  if (all[0]) return all.find((fault) => !asks(fault)) ?? all[0]
  for (const [slot, { ask }] of Object.entries(intent.slots))
    if (ask && slots[slot] === undefined)
      return { slot, code: 'UNCLEAR', message: typeof ask === 'string' ? ask : ask(slots) }
  return undefined
}
