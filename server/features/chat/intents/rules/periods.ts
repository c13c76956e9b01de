import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import * as Slot from '../../../intent/slot.ts'

/**
 * A choice of what an amount is for. Amid other words a bare noun is none: not the "year" of "new year, new me", nor the
 * "call" of "call it Scout". Where a sentence has a rate, as in "60 a month", "this year" is none either.
 */
export function rate<const Value extends string>(words: Record<Value, string>): Slot.Slot<Value> {
  const all = Object.values<string>(words).flatMap((some) => some.split('|'))
  const [adverbs, nouns] = [all.filter((word) => word.endsWith('ly')), all.filter((word) => !word.endsWith('ly'))]
  const noun = `(@: ${nouns.join('|')})`
  return {
    ...Slot.choice(words),
    find: [
      `(a|an|per|each|every|/|any) [one|single|given] ${noun}|(@: ${adverbs.join('|')})`,
      `(this|the|one) [whole] ${noun}|${noun} (budget|limit|cap|max)`,
      `{start} ${noun} {end}`,
    ],
    answer: `[a|per] ${noun}`,
  }
}

export const period = rate({
  hour: 'hour|hourly',
  day: 'day|daily',
  week: 'week|weekly',
  month: 'month|monthly|mo',
  year: 'year|yearly',
})

/** A period that a rule cannot have is a fault of the slot, so that the answer can put it right. */
export function periodBut(excluded: string[], message: string): typeof period {
  return {
    ...period,
    read(said, name) {
      const value = period.read(said, name)
      if (value && excluded.includes(value)) throw new Question(message)
      return value
    },
  }
}

const WHILE = '(weekend|trip|holidays|exams|night|evening|time being|next {count} (days|weeks|hours))'

const UNTIL = `[just|only] for (within: today|tonight)|(just|only) [for] this (once|one|time|(within: week|month))|temporarily
  |(until|till|til) ({date}|[the] {ordinal}|i|we|after|(the|my|next) {word})
  |(for|over|through) (the ${WHILE}|(a|a few|a couple of|{count}) (days|weeks|hours|while|bit)|(an|one) (hour|day)|this weekend)`

/** Words for an end, which a rule or a pause cannot have. They count wherever they stand in the message. */
export const brief = Slot.custom({
  ...Slot.flag(`${UNTIL}|[just|only] (within: today|tonight)`),
  read(said, name) {
    const { line } = said
    // Beside a rate, a bare "today" is only when it is asked for.
    const isToday = said.has(name) && !said.has('period') && !said.has('per')
    return isToday || scan(compile(UNTIL, terms), line, [{ start: 0, end: line.tokens.length }])[0] ? true : undefined
  },
})

const WITHIN: Record<string, 'day' | 'week' | 'month'> = { today: 'day', tonight: 'day', week: 'week', month: 'month' }

/** The period of "50 tonight" or "200 just for this week". */
export function within(said: Said): 'day' | 'week' | 'month' | undefined {
  return WITHIN[said.word('within')]
}

export function stays(rule: 'limit' | 'budget' | 'reserve'): string {
  return `A ${rule} can’t be set for a while only: it stays until you change it back.`
}
