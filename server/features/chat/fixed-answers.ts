import * as Chains from '../../../shared/chains.ts'
import { describeFacts, type Matter } from '../advice/facts.ts'
import { answers, type Listed } from '../intent/answers/answers.ts'
import { categoryAsked, ofOneCategory } from '../intent/answers/category.ts'
import { CLEAR, type Least, nearest, similarQuestions } from '../intent/answers/nearest.ts'
import { type Subject, subjectsAfter } from '../intent/answers/subjects.ts'
import * as Conversation from './conversation.ts'
import type { Outcome, Turn } from './definition.ts'
import { topicFilter } from './intents/past/answer.ts'

const ON_BASE = /(?<=\b(?:USDC|only|sent) on )Base\b/g
const OTHERWISE = 'If you meant something else, it may be one of these.'

/** What the conversation is on. A question about Bursar is no topic itself, so the stored ones are those before it. */
async function subjectsOf({ at, caller, context, intents }: Turn): Promise<Subject[]> {
  const reader = { intents, chainId: context.chain.id, token: context.chain.token, now: at.now, memories: [] }
  const { last, unfinished, earlier } = (await Conversation.load(at, caller.session, undefined, reader)).dialogue
  const topics = [last, unfinished, earlier].flatMap((topic) => topic ?? [])
  const { drafts = [], payments = [], proposals = [] } = topics.find(({ stage }) => stage === 'waiting')?.cards ?? {}
  return [
    ...subjectsAfter(topics.map(({ intent }) => intent)),
    ...(drafts[0] ? (['draft'] as const) : []),
    ...(payments[0] ? (['held'] as const) : []),
    ...((payments[0] ?? proposals[0]) ? (['unsigned'] as const) : []),
  ]
}

async function give({ context, at, memoryOff, text }: Turn, given: Listed[], matter: Matter = {}): Promise<Outcome> {
  const figures = memoryOff ? [] : (given[0]?.figures ?? [])
  const category = categoryAsked(text)
  const facts = category ? ofOneCategory(figures) : figures
  const topic = category ? { name: category, filter: topicFilter(category) } : matter.topic
  // The texts are written for Base. On another network, money that was sent there would never arrive.
  const replies = given.map(({ reply }) =>
    reply.replace(ON_BASE, Chains.find(context.chain.id)?.name ?? 'this network'),
  )
  const lines = [...replies, ...(await describeFacts(context, at, facts, { ...matter, topic }))]
  return { reply: lines.join('\n'), suggestions: [...new Set(given.flatMap(({ buttons = [] }) => buttons))] }
}

export function answerNamed(turn: Turn, name: string, matter?: Matter): Promise<Outcome> {
  return give(
    turn,
    answers.filter((answer) => answer.name === name),
    matter,
  )
}

/** The fixed answer that fits the message, if any does. Those of `intents` are preferred. */
export async function nearestAnswer(
  turn: Turn,
  intents: readonly string[],
  least?: Least,
): Promise<Outcome | undefined> {
  const subjects = await subjectsOf(turn)
  const found = nearest(turn.text, intents, { ...least, subjects })
  if (!found[0]) return undefined
  const { reply, suggestions = [] } = await give(turn, found)
  // About one in three of the answers that are not clear is wrong, so the next nearest questions come with it.
  const isClear = found[0].isChatter || nearest(turn.text, intents, { own: CLEAR, subjects })[0] === found[0]
  const others = (isClear ? [] : similarQuestions(turn.text, intents, { own: 0.12, subjects })).filter(
    (question) => !found.some(({ questions }) => questions[0] === question),
  )
  return { reply, suggestions: [...suggestions, ...others.slice(0, 2)] }
}

/** The two questions with fixed answers that the message is most like, for buttons. */
export async function questionsLike(turn: Turn, intents: readonly string[] = [], least?: Least): Promise<string[]> {
  return similarQuestions(turn.text, intents, { ...least, subjects: await subjectsOf(turn) }).slice(0, 2)
}

/** The answer to a question on this intent. If none fits well, its general answer serves, with other questions to tap. */
export async function answerOn(turn: Turn, intent: string): Promise<Outcome> {
  const fitting = await nearestAnswer(turn, [intent])
  if (fitting) return fitting
  const { reply, suggestions = [] } = await answerNamed(turn, intent)
  const [own] = answers.find(({ name }) => name === intent)?.questions ?? []
  const isButton = turn.intents.some(({ help }) => help.label === turn.text)
  const others = isButton ? [] : (await questionsLike(turn, [intent])).filter((question) => question !== own)
  return { reply: others[0] ? `${reply}\n${OTHERWISE}` : reply, suggestions: [...others, ...suggestions] }
}
