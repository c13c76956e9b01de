import { type Address, shorten } from '../../../shared/address.ts'
import * as Dates from '../../../shared/dates.ts'

/** A payee in a sentence. The card beside it shows the whole address. */
export function who({ to, name }: { to: Address; name?: string | undefined }): string {
  return name ?? shorten(to)
}

/** "Mar 3, 2027", in the owner's time zone. */
export function day(time: number, timeZone: string): string {
  return Dates.format(time, { timeZone })
}

/** Ends a sentence, unless it has an end. */
export function sentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`
}

/** The words of something remembered, with a date for each raw time. Signed words hold those, and can never change. */
export function readable(text: string, timeZone: string): string {
  return text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => day(Date.parse(time), timeZone))
}
