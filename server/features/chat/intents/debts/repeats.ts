import * as Line from '../../../intent/grammar/line.ts'
import * as Slot from '../../../intent/slot.ts'

export const ONLY_ONCE = 'I can’t repeat an invoice or a debt by myself, so tell me each time that one is due.'

/** Set where a debt is said to come round again. What is repaid at a time is no such thing. */
export const repeats: Slot.Slot<true> = {
  ...Slot.flag(),
  read: (said) =>
    (/\b(?:(?:a|per|each|every) (?:week|month)|monthly|weekly|automatic\w*|recurring)\b/.test(Line.words(said.line)) &&
      !said.has('instalment') &&
      !said.scene.amended?.others) ||
    undefined,
}
