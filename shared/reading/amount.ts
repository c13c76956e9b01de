import { BursarError } from '../errors.ts'
import * as Money from '../money.ts'
import * as Currency from './currency.ts'
import * as NumberWords from './number-words.ts'

const MAX_LENGTH = 200
const UNIT = new RegExp(`(?<![a-z])(?:${Currency.DOLLARS})(?![a-z])`, 'g')
const CENTS = new RegExp(`^(?:(.+?) ?(?:${Currency.DOLLARS}),? (?:and )?|(\\$.+?) and )?(.+?) ?(?:cents?|¢)$`)
const ZEROS: Record<string, number> = { hundred: 2, k: 3, thousand: 3, grand: 3, million: 6 }

/** The text could mean more than one amount, so the person must be asked. */
export class AmbiguousAmountError extends BursarError {
  override name = 'AmbiguousAmountError'

  constructor(text: string, advice = 'Write one amount in digits, such as 12.50 or 1250.') {
    super('AMBIGUOUS_AMOUNT', `"${text}" could mean more than one amount. ${advice}`)
  }
}

/**
 * Reads one amount of USDC as people type it, into atomic units. It never rounds and never picks between readings.
 * @example parse('1.304,53') === parse('$1,304.53')
 */
export function parse(input: string, options: Money.ParseOptions = {}): bigint {
  if (input.length > MAX_LENGTH) throw new Money.InvalidAmountError('That is too long to be an amount.')
  const text = input
    .replace(/\p{Cf}/gu, '')
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^[ "'“‘]+|[ "'”’.,!]+$/g, '')
  const currency = Currency.foreign(text)
  if (currency) throw new Money.InvalidAmountError(`Bursar pays only in USDC, not in ${currency}.`)
  if (/^(?:\$ ?|usdc? ?)?(?:[-−–—]|minus|negative)/.test(text))
    throw new Money.InvalidAmountError('An amount cannot be negative.')
  const [, dollars, signed = dollars, cents] = CENTS.exec(text) ?? []
  // Only digits that would be lost are refused, and zeros at the end lose nothing.
  if (cents === undefined) return Money.parse(decimal(text).replace(/(\.\d{6})0+$/, '$1'), options)
  const [whole, part] = [decimal(signed ?? '0'), shift(decimal(cents), -2)]
  const sum = Money.parse(whole, { zero: true }) + Money.parse(part, { zero: true })
  return Money.parse(Money.format(sum), options)
}

function decimal(written: string): string {
  if (/^half (?:a )?(?:dollar|buck|usdc)$/.test(written)) return '0.5'
  const text = written.replace(UNIT, '|').replace(/^[| ]+|[| ]+$/g, '')
  const [, digits, scale = ''] = /^([\d.,'’ ]*\d) ?(hundred|k|thousand|grand|million)?$/.exec(text) ?? []
  if (digits) return shift(ungroup(digits), ZEROS[scale] ?? 0)
  if (text === 'a') return '1'

  const words = text.split(/[ ,-]+/)
  const half = text.endsWith(' and a half') && !/(hundred|thousand|grand|million) and a half/.test(text)
  const point = half ? words.length - 3 : words.includes('point') ? words.indexOf('point') : words.length
  const whole = point === 0 ? 0n : NumberWords.parse(words.slice(0, point))
  const fraction = half ? [5n] : words.slice(point + 1).map((word) => NumberWords.parse([word]))
  if (whole !== undefined && text !== 'point' && fraction.every((digit) => digit !== undefined && digit < 10n))
    return fraction.length ? `${whole}.${fraction.join('')}` : `${whole}`

  const numbers = text.split(/[ |/–-]+/).filter((word) => /^[\d.,]+k?$/.test(word) || NumberWords.WORDS.includes(word))
  if (numbers.length > 1) throw new AmbiguousAmountError(written)
  throw new Money.InvalidAmountError(`"${written}" is not an amount. Write one such as 12.50.`)
}

/** Tells the decimal mark from the marks between thousands. */
function ungroup(text: string): string {
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(text))
    throw new AmbiguousAmountError(text, `Write ${text.replace('.', '')} or ${text}0.`)
  if (/^\d*\.?\d+$/.test(text)) return `0${text}`
  const grouped =
    /^(?<whole>[1-9]\d{0,2}(?<mark>[.,'’ ])\d{3}(?:\k<mark>\d{3})*)(?:(?!\k<mark>)[.,](?<fraction>\d+))?$/.exec(text) ??
    /^(?<whole>[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(?<fraction>\d+))?$/.exec(text)
  const { whole, fraction } = grouped?.groups ?? {}
  if (whole) return whole.replace(/\D/g, '') + (fraction ? `.${fraction}` : '')
  if (/^(?:0?,\d+|\d+,\d\d?)$/.test(text)) return `0${text.replace(',', '.')}`
  throw new AmbiguousAmountError(text)
}

/** Multiplies a decimal string by a power of ten. */
function shift(text: string, places: number): string {
  const [whole = '', fraction = ''] = text.split('.')
  const digits = `00${whole}${fraction.padEnd(places, '0')}`
  const point = 2 + whole.length + places
  return `${BigInt(digits.slice(0, point))}${point < digits.length ? `.${digits.slice(point)}` : ''}`
}
