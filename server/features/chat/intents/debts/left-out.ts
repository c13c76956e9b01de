import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import * as Currency from '../../../../../shared/reading/currency.ts'
import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import { itemised } from './items.ts'
import { sumSlots } from './sum-slots.ts'

// Words that bear on the amount of a debt, and that its sum does not count.

const IN_STAGES =
  /(?:\b(?:half|third|quarter)|%|\d)(?: of it| is| due)* (?:now|today|up ?front|in advance|on signing)\b.*\b(?:half|rest|remainder|balance|later|on (?:delivery|completion))\b|(?:\bhalf|%)(?: is| due| as| a)* (?:now|up ?front|in advance|deposit|on (?:delivery|completion|signing))\b/
const ON_TOP_OR_OFF = /\b(?:plus|minus|less|excluding)(?: the| a)? (?:\$ ?)?(?:\d\S*|vat|tax|gst|expenses)|\S+%/
const WITH_THAT = /\b(?:put|add|for) (?:it|that|those)\b[^,.]* (?:(?:along|together) with|with my|plus)\b/

function leftOutOf(said: Said): string | undefined {
  const { line, scene } = said
  if (
    scene.amended ||
    !(said.has('amount') || said.has('extra')) ||
    Slot.orNothing(() => sumSlots.part.read(said, 'part'))
  )
    return undefined
  const words = itemised(said)?.lines ? Line.words(line).replace(/\bplus (?=[$\d])/g, '') : Line.words(line)
  if (IN_STAGES.test(words))
    return 'That is all of it at once, since a debt has one amount and one due date. For only the first part, say “make it” and its amount.'
  const currency = !/\$|\b(?:usdc?|dollars?)\b/.test(words) && Currency.foreign(words)
  if (currency) return `I took that as USDC. If it is in ${currency}, say “make it” and what that is in dollars.`
  const earlier = WITH_THAT.test(words) && scene.figure?.amount
  if (earlier) return `That leaves out the ${Money.usdc(earlier)} from before. To count it, say “add ${earlier}”.`
  const [, unpriced] = /^\D*\bfor (\D+) plus [$\d]/.exec(Line.words(line)) ?? []
  if (unpriced) return `That has nothing for “${unpriced}”. To count it, say “add” and its amount.`
  const isCounted = (['extra', 'off', 'lines'] as const).some((name) =>
    Slot.orNothing<unknown>(() => sumSlots[name].read(said, name)),
  )
  const [unused] = isCounted || /\b(?:if|incl\w*)\b/.test(words) ? [] : (words.match(ON_TOP_OR_OFF) ?? [])
  return unused && `I didn’t work “${unused}” into the amount. To change it, say “make it” and the total.`
}

/** What to tell the owner of such words. They make the debt a draft, even where they stand in its memo. */
export const leftOut = Slot.custom({
  schema: z.string(),
  read(said) {
    const remark = leftOutOf(said)
    said.unsure ||= Boolean(remark)
    return remark
  },
})
