import * as Calendar from '../../../shared/calendar.ts'
import type { KindName } from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { list } from '../../../shared/words.ts'
import { overview } from '../../actions/overview.ts'
import * as Memories from '../../memory/memories.ts'
import * as Line from '../intent/grammar/line.ts'
import { type Lookup, toQuery } from '../intent/model/lookup.ts'
import { ModelError, noticeOf } from '../intent/model/model.ts'
import type { Facts } from '../intent/model/references.ts'
import { holdsSecret } from '../intent/model/secrets.ts'
import { excerpt } from '../intent/model/sent.ts'
import * as Wording from '../intent/model/wording.ts'
import { run } from '../query/run.ts'
import { describeAnswer } from '../query/wording.ts'
import { mentionedIn } from './contacts.ts'
import type { Turn } from './definition.ts'

// The two places where chat shows a model's words, and the facts that each gives it.

const MAX_MEMORIES = 12

async function remembered({ at, memoryOff }: Turn, kinds: KindName[]): Promise<Facts> {
  const memories = memoryOff ? [] : (await Memories.list(at, kinds)).slice(0, MAX_MEMORIES)
  return Object.fromEntries(memories.map(({ text }, index) => [`memory${index + 1}`, `(${excerpt(text)})`]))
}

/** Runs a model's query, and gives its result in Bursar's words and as facts. Undefined if it does not fit the message. */
async function lookUp(turn: Turn, lookup: Lookup): Promise<{ found: string; facts: Facts } | undefined> {
  const { context, at, text, timeZone } = turn
  const { id: chainId, token } = context.chain
  const line = Line.of(text, { chainId, token, now: at.now, timeZone, memories: await mentionedIn(at, text) })
  const checked = toQuery(lookup, line, turn.intents)
  if (!checked) return undefined
  const result = await run(at, checked.query)
  const lines = [describeAnswer(checked.query, result, Calendar.dateAt(at.now, timeZone))]
  if (checked.unused[0])
    lines.push(`I couldn’t use ${list(checked.unused.map((words) => `“${words}”`))}, so this answer leaves that out.`)
  return {
    found: lines.join('\n'),
    facts: { total: `${Money.usdc(result.total)} (the total above)`, count: `${result.count} (the number found)` },
  }
}

/** `found` is the query's result in Bursar's words. `aside` is the model's own words, or why it gave no answer. */
export type OpenAnswer = { found?: string | undefined; aside?: string | undefined }

/** What a model adds to the reply to a message that no intent fits. The query's result is never sent to it. */
export async function answerOpenly(turn: Turn, { mayQuery }: { mayQuery: boolean }): Promise<OpenAnswer> {
  const { context, at, text } = turn
  if (!context.model || !turn.modelUp || !text.trim() || holdsSecret(text)) return {}
  const { available, maySpend } = await overview(context, at)
  const facts = {
    available: `${Money.usdc(available)} (available in your vault)`,
    maySpend: `${Money.usdc(maySpend)} (what your rules let me pay now)`,
    ...(await remembered(turn, ['limit', 'budget', 'goal', 'habit', 'preference'])),
  }
  const queries = mayQuery && !turn.memoryOff
  try {
    const answer = await Wording.answer(context.model, { facts, message: text }, { mayQuery: queries })
    if (!answer.query || !queries) return { aside: Wording.show(answer.text, facts) }
    const result = await lookUp(turn, answer.query)
    return result ? { found: result.found, aside: Wording.show(answer.text, { ...facts, ...result.facts }) } : {}
  } catch (error) {
    if (error instanceof ModelError) return { aside: noticeOf(error) }
    throw error
  }
}

type Drafted = { name?: string | undefined; amount: string; lastPaidAt?: number | null | undefined }

/** A model's advice about a draft of payments. It sees names and amounts, and no address. */
export async function advise(turn: Turn, payments: Drafted[]): Promise<string | undefined> {
  if (!turn.context.model || !turn.modelUp) return undefined
  const drafted = payments.map(({ name = 'an address', amount, lastPaidAt }, index) => [
    `payment${index + 1}`,
    `${Money.usdc(amount)} (drafted for ${name}, ${lastPaidAt ? 'paid before' : 'never paid before'})`,
  ])
  const facts = { ...Object.fromEntries(drafted), ...(await remembered(turn, ['limit', 'budget', 'goal', 'habit'])) }
  return Wording.caution(turn.context.model, facts)
}
