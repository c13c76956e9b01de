import { agents } from '../examples/agents.ts'
import { alarm } from '../examples/alarm.ts'
import { books } from '../examples/books.ts'
import { coming } from '../examples/coming.ts'
import { context } from '../examples/context.ts'
import { debts } from '../examples/debts.ts'
import { facts } from '../examples/facts.ts'
import { ledger } from '../examples/ledger.ts'
import { paying } from '../examples/paying.ts'
import { personal } from '../examples/personal.ts'
import { questions } from '../examples/questions.ts'
import { rules } from '../examples/rules.ts'
import { sheets } from '../examples/sheets.ts'
import { talk } from '../examples/talk.ts'
import { vault } from '../examples/vault.ts'

const FILES = {
  agents,
  alarm,
  books,
  coming,
  context,
  debts,
  facts,
  ledger,
  paying,
  personal,
  questions,
  rules,
  sheets,
  talk,
  vault,
}
const FAMILIES = new Map(
  Object.entries(FILES).flatMap(([file, all]) => Object.keys(all).map((intent) => [intent, file])),
)

/** Intents whose examples stand in one file are a family, and share some of what is learnt of each. */
export function familyOf(intent: string): string {
  return FAMILIES.get(intent) ?? intent
}
