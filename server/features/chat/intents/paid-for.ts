import { set } from '../../intent/grammar/tokens.ts'
import * as Categories from '../../ledger/categories.ts'

/**
 * Things that people pay for, besides those of the categories. The list is model-written. No word in it may also be an
 * instruction, as "hold", "check" and "half" are. A noun that it lacks costs only a tap.
 */
const NOUNS = set(`ad advance album animation apartment app art article artwork assets audio audit babysitting bag band
  banner bed bike bill birthday blog board boat bonus booking bottle bounty box brand branding bread bug build
  business cabin cable cake camera campaign caption car card care catering chair charger childcare class cleaning club
  coaching code comic commission computer conference consultation consulting content contract contribution copy
  copywriting cost court cream credit daycare deck delivery deposit design desk development docs documentation dog
  donation drawing dues editing equipment essay event expense feature fee film flat flower flyer font food footage
  fund furniture gas gear gift gig graphics guitar haircut hardware headshot help hire home house icon illustration
  image insurance integration intro invoice item job key keyboard kit lab lane laptop laundry layout lesson loan logo
  machine maintenance manual market marketing mastering material media menu migration milk mix mockup money monitor
  mowing mural music nanny newsletter night office order pack package page paint painting paper parts patch payroll
  phone photo photography piano piece plant plugin podcast port portrait post poster practice present print printer
  printing project proofreading prototype purchase recording redesign refund reimbursement rental repair research
  retainer revision ride room round salary script seat service session setup shift shoot shop shopping show site
  sitting sketch song sound space sticker storage studio stuff subscription subtitle supply support table tattoo tax
  tent theme thing ticket tip tool training translation trip tutorial tutoring tv vet video visit voiceover wage walk
  walking wash washing website wedding wireframe work workshop writing`)

/** Whether a word is known to name something that is paid for, in the singular or the plural. */
export function isPaidFor(word: string): boolean {
  const spellings = [word, word.replace(/s$/, ''), word.replace(/es$/, ''), word.replace(/ies$/, 'y')]
  return spellings.some((one) => NOUNS.has(one)) || Categories.KNOWN_WORDS.includes(word)
}
