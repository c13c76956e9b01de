import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Money from '../../../../../shared/money.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'

// The lines of an invoice: "logo 400, cards 150". A debt has one amount, so they are added up.

/** One more item of an invoice, with its amount as `@`. */
export const ADDED_LINE =
  '(add|put) [on] [a|an|another|one more] [second|third|new|extra] (line|item) [on it] [,|:] [for] [the] [{topic}] [too|as well] [,|:|-] [for|of|at] {@:amount}|(add|include|forgot) the {topic} [too|as well] [,|:|-] [for|of|at|that is|it was] {@:amount}'

const LINE =
  '([a|an|the] (item: {topic} [{word}]) [i (got|bought)] [for|at|:|-] {line:figure}|{line:number} [for] [a|an|the] {item:topic})'

/** Whether no slot has taken the token at a place. */
export function isFree({ captures }: Said, at: number): boolean {
  return !captures.some(({ start, end }) => start <= at && at < end)
}

/** The amounts of a list of items that make one debt. */
export function linesIn(said: Said): string[] | undefined {
  if (!said.has('line') || said.has('units')) return undefined
  if (
    said.line.tokens.some(({ type, word }, at) => type === 'number' && /\d/.test(word) && isFree(said, at)) ||
    /\d/.test(said.word('amount'))
  )
    throw new Question('I couldn’t tell what all of that comes to. How much is it in all?')
  return said.each('line').map((one) => one.amount('line'))
}

export function sumOf(amounts: string[]): string {
  return Money.format(Money.sum(amounts.map((one) => Money.from(one))))
}

export const lines = Slot.custom({
  schema: z.array(f.amount),
  read: linesIn,
  find: [`${LINE} (, [and]|and|plus|+) ${LINE} ((, [and]|and|plus|+) ${LINE})*`],
})
