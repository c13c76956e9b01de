import { withQuestions } from '../answers/answers.ts'
import { agents } from './agents.ts'
import { alarm } from './alarm.ts'
import { books } from './books.ts'
import { coming } from './coming.ts'
import { context } from './context.ts'
import { debts } from './debts.ts'
import { facts } from './facts.ts'
import { ledger } from './ledger.ts'
import { paying } from './paying.ts'
import { personal } from './personal.ts'
import { questions } from './questions.ts'
import { rules } from './rules.ts'
import { sheets } from './sheets.ts'
import { talk } from './talk.ts'
import { unrelated } from './unrelated.ts'
import { vault } from './vault.ts'

/**
 * The sentences that the classifier learns from, by intent. All are model-written. To teach a phrasing, add sentences
 * of that kind to its intent; to stop a false match, add some to the intent that they do mean, or to `unknown`.
 * The questions of the fixed answers, in `answers/texts/`, are among them.
 */
export const examples = withQuestions({
  ...agents,
  ...alarm,
  ...books,
  ...coming,
  ...context,
  ...debts,
  ...facts,
  ...ledger,
  ...paying,
  ...personal,
  ...questions,
  ...rules,
  ...sheets,
  ...talk,
  ...unrelated,
  ...vault,
})

export type IntentName = keyof typeof examples

/** In the order by which the classifier numbers them. */
export const INTENTS = Object.keys(examples) as IntentName[]
