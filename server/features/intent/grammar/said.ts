import { Temporal } from 'temporal-polyfill'
import * as Money from '../../../../shared/money.ts'
import * as Amount from '../../../../shared/reading/amount.ts'
import * as NumberWords from '../../../../shared/reading/number-words.ts'
import * as Payee from '../../../../shared/reading/payee.ts'
import type { Scene } from '../context.ts'
import type { Party } from '../party.ts'
import * as Contacts from './contacts.ts'
import * as Dates from './dates.ts'
import * as Line from './line.ts'
import type { Capture } from './pattern.ts'
import { contactsNamed } from './payee-terms.ts'
import { Question } from './question.ts'
import type { Range } from './tokens.ts'

/** What a pattern captured, read as values. A value that is missing or wrong throws a `BursarError` that says why. */
export class Said {
  /** Set once a value was read loosely, as a misspelt name is. */
  unsure = false

  constructor(
    readonly line: Line.Line,
    readonly captures: Capture[],
    readonly scene: Scene,
  ) {}

  range(name: string): Range | undefined {
    return this.captures.findLast((capture) => capture.name === name)
  }

  has(name: string): boolean {
    return this.range(name) !== undefined
  }

  /** One `Said` for each time that a name was captured, with that capture and all those of other names. */
  each(name: string): Said[] {
    const others = this.captures.filter((capture) => capture.name !== name)
    const own = this.captures.filter((capture) => capture.name === name)
    return own.map((capture) => new Said(this.line, [...others, capture], this.scene))
  }

  /** As it is compared; empty if it was not said. */
  word(name: string): string {
    const range = this.range(name)
    return range ? Line.words(this.line, range) : ''
  }

  /** As it was typed; empty if it was not said. */
  text(name: string): string {
    const range = this.range(name)
    return range ? Line.written(this.line, range) : ''
  }

  /** As it was typed, less a leading article. */
  thing(name: string): string | undefined {
    return this.text(name).replace(/^(?:an?|the|my|our|some|that|this) +/i, '') || undefined
  }

  amount(name = 'amount', options: Money.ParseOptions = {}): string {
    // "I owe Dana one" is a favour.
    this.unsure ||= /\dish$|^one$/i.test(this.text(name))
    const text = this.text(name)
      .replace(/ (?:worth of|in|of) /i, ' ')
      .replace(/(?<=\d)ish$/i, '')
    return Money.format(Amount.parse(text, options))
  }

  amountIfAny(name = 'amount'): string | undefined {
    return this.has(name) ? this.amount(name) : undefined
  }

  /** A whole number, which is 1 if none was said. */
  count(name = 'count'): number {
    const word = this.word(name)
    const count =
      { '': 1, once: 1, twice: 2, other: 2, second: 2 }[word] ?? Number(NumberWords.parse(word.split('-')) ?? word)
    if (!Number.isInteger(count)) throw new Question(`“${this.text(name)}” is not a whole number.`)
    return count
  }

  get today(): Temporal.PlainDate {
    return this.scene.today
  }

  moment(name: string, looking: 'ahead' | 'back'): Dates.Moment | undefined {
    Dates.assertPlain(this.text(name))
    return this.has(name) ? Dates.leading(this.text(name), this.line.context, looking) : undefined
  }

  /** The last day that fits a date ahead: "by June" is the 30th. */
  deadline(name = 'date'): string | undefined {
    const { date, wholeMonth } = this.moment(name, 'ahead') ?? {}
    const last = wholeMonth ? date?.with({ day: 31 }) : date
    if (last && Temporal.PlainDate.compare(last, this.today) < 0) throw new Question(`${last} has already passed.`)
    return last?.toString()
  }

  /** The payee, and the amount that a payment link brings with it. */
  payee(name = 'payee'): { party: Party; amount?: string } {
    const text = this.text(name)
    const first = this.line.tokens[this.range(name)?.start ?? -1]
    if (first?.type !== 'payee') return { party: this.#named(text, this.range(name)?.start ?? 0) }
    const { amount, address, ens } = Payee.parse(text, this.line.context)
    this.scene.lastParty = ens === undefined ? { address } : { ens }
    return { party: this.scene.lastParty, amount: amount === undefined ? undefined : Money.format(amount) }
  }

  partyIfAny(name = 'payee'): Party | undefined {
    return this.has(name) ? this.payee(name).party : undefined
  }

  /** The words for a payee, if they are no address, no pronoun and no contact's name. */
  stranger(name = 'payee'): string | undefined {
    const typed = this.text(name)
    const isAddress = this.line.tokens[this.range(name)?.start ?? -1]?.type === 'payee'
    const isKnown = isAddress || Contacts.PRONOUN.test(typed) || Contacts.find(typed, this.scene.memories).fits[0]
    return isKnown ? undefined : typed || undefined
  }

  #named(name: string, place: number): Party {
    const { fits, sure } = Contacts.find(name, this.scene.memories)
    const pronoun = !sure && Contacts.PRONOUN.test(name)
    // An address in the message may be the nearer.
    const isPerson = !this.line.tokens.some(({ type }) => type === 'payee') && !name.includes(' ')
    const [before, rival] = pronoun && isPerson ? contactsNamed(this.line, place) : []
    const party = pronoun ? (!rival && before) || this.scene.lastParty : fits[0]
    if (!party) {
      const [person, another] = pronoun ? (this.scene.subjects?.people ?? []) : [name]
      const isStranger = person && !another && !Contacts.find(person, this.scene.memories).sure
      throw new Question(isStranger ? `I don’t know “${person}” yet. What’s the address?` : 'Who do you mean?')
    }
    if (new Set(fits.map(({ address }) => address)).size > 1) {
      const names = fits.slice(0, 6).map((one) => (fits[0]?.name === fits[1]?.name ? one.address : one.name))
      throw new Question(`Which “${name}” do you mean: ${names.join(' or ')}${fits.length > 6 ? ', or another' : ''}?`)
    }
    this.unsure ||= !sure
    this.scene.lastParty = party
    return party
  }
}
