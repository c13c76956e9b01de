import { stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'

/** What a question about bills, schedules, debts or leads leaves out. */
export const without = Slot.text([
  '((apart|aside) from|except [for]|excluding|without|(not|without) (counting|including)|other than|besides|ignoring|(leave|leaving) out) [the|my] ({@:known}|{@:bill}|{@:lead}|{@:noun})',
])

export function isLeftOut(text: string, words: string | undefined): boolean {
  return Boolean(words) && stems(words ?? '').every((word) => stems(text).includes(word))
}

export function describeLeftOut(words: string | undefined): string[] {
  return words ? [`Leaving out anything called “${words}”:`] : []
}
