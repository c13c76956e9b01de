import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { sumOf } from './lines.ts'

// The arithmetic of a debt: fractions, totals, and how they came about.

const ONE = Money.from('1')
const FRACTIONS: Record<string, string> = { half: '1/2', third: '1/3', quarter: '1/4', fifth: '1/5' }

export const Fraction = z.string().regex(/^\d+\/[1-9]\d*$/)

/** A fraction or a percentage, captured under a name. */
export function partPattern(name: string): string {
  return `((${name}: half)|(a|one) (${name}: third|quarter|fifth)|{${name}:percent}|{${name}:count} (percent|%))`
}

/** It is kept as a fraction, such as "1/3". */
export function fractionIn(said: Said, name: string): string | undefined {
  if (!said.has(name)) return undefined
  const word = said.word(name)
  return (
    FRACTIONS[word] ??
    `${word.endsWith('%') ? Money.parse(word.slice(0, -1)) : BigInt(said.count(name)) * ONE}/${100n * ONE}`
  )
}

/** That part of an amount, in whole cents unless it comes out even. */
export function partOf(amount: bigint, fraction: string): bigint {
  const [top = 1n, bottom = 1n] = fraction.split('/').map(BigInt)
  const part = (amount * top) / bottom
  return (amount * top) % bottom === 0n ? part : Money.toCents(part)
}

/** `extra` and `off` are amounts, or fractions of the rest. `lines` add up to the amount. */
export type Sum = Partial<Record<'units' | 'part' | 'extra' | 'off', string | undefined>> & {
  amount: string
  lines?: string[] | undefined
}

/** An amount, or a fraction of the `whole`. */
export function amountOrPart(whole: bigint, by: string): bigint {
  return by.includes('/') ? partOf(whole, by) : Money.from(by)
}

/** What is owed: the amount, times the hours or days, or the part of it that was named, with anything on top or off. */
export function totalOf({ amount, units = '1', part = '1/1', extra = '0', off = '0' }: Sum): string {
  const base = partOf(partOf(Money.from(amount), `${Money.from(units)}/${ONE}`), part)
  const gross = base + amountOrPart(base, extra)
  const total = Money.left(gross, amountOrPart(gross, off))
  if (total === 0n || total > Money.MAX) throw new Question('I couldn’t work that amount out. How much is it, in USDC?')
  return Money.format(total)
}

/** How a total came about, unless it is the figure that was typed. */
export function workingOf({ amount, lines, units, part, extra, off }: Sum): string | undefined {
  const items = lines && sumOf(lines) === amount ? lines.map((one) => Money.display(one)).join(' + ') : undefined
  const base = `${part ? `${inWords(part)} of ` : ''}${units ? `${units} × ` : ''}${items ?? Money.display(amount)}`
  const step = (lead: string, by: string | undefined): string =>
    by ? `, ${lead} ${by.includes('/') ? inWords(by) : Money.display(by)}` : ''
  return (items ?? units ?? part ?? extra ?? off) && `${base}${step('plus', extra)}${step('less', off)}`
}

function inWords(fraction: string): string {
  const [top = 0n, bottom] = fraction.split('/').map(BigInt)
  return bottom === 100n * ONE ? `${Money.format(top)}%` : fraction === '1/2' ? 'half' : fraction
}

/** What is left of the whole once this part is taken. */
export function restOf(fraction: string): string {
  const [top = 0n, bottom = 1n] = fraction.split('/').map(BigInt)
  return `${bottom > top ? bottom - top : 0n}/${bottom}`
}
