import { type ChatReply, type ChatRequest, MAX_MESSAGE } from '../../../shared/api/chat.ts'
import { BursarError } from '../../../shared/errors.ts'
import { list } from '../../../shared/words.ts'
import type { Context } from '../../context.ts'
import { scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import type { Caller } from '../auth/sessions.ts'
import { EMPTY } from '../intent/dialogue.ts'
import type { Understood } from '../intent/intent.ts'
import * as Conversation from './conversation.ts'
import type { Acting, Done, Turn } from './definition.ts'
import * as Drafts from './drafts.ts'
import { afterMiss, exchanged } from './exchanges.ts'
import { intents } from './intents/index.ts'
import { LEAVE_OUT } from './intents/past/sequels.ts'
import { FREEZE } from './intents/switches.ts'
import { labels } from './intents/talk.ts'
import { once, stored } from './once.ts'
import { type Plan, plan } from './plan.ts'
import * as ReleaseOne from './release-1.ts'
import { type Merged, merge, replied, toReply } from './reply.ts'
import { acting, afterwards, definitionOf, perform, refusal } from './steps.ts'
import { describeDropped, mayTakeForDone, stillWaiting } from './still-waiting.ts'
import { besides } from './twice.ts'

const WARNING = 'If something is wrong, Freeze stops all payments.'
const DRAFTED = 'I want to be sure that I understood. Nothing happens until you confirm.'

export async function begin(context: Context, caller: Caller, text: string): Promise<Turn> {
  const at = scope(context, caller.owner)
  const settings = await Memories.list(at, ['timeZone', 'memoryOff'])
  return {
    context,
    caller,
    at,
    text,
    intents,
    before: EMPTY.cards,
    modelUp: context.model !== null,
    names: new Map(),
    timeZone: settings.find((memory) => memory.kind === 'timeZone')?.value.name ?? 'UTC',
    memoryOff: settings.some(({ kind }) => kind === 'memoryOff'),
  }
}

/** Says a question or a refusal, drafts a guess that would change anything, and performs the rest. */
async function step(turn: Acting, understood: Understood, done: Done[]): Promise<Merged> {
  const { problem, certainty, unused } = understood
  if (problem) return { reply: problem.message }
  const definition = definitionOf(turn, understood)
  const quoted = unused && list(unused.map((words) => `“${words}”`))
  if ('act' in definition && certainty !== 'exact') {
    const { reply = DRAFTED, args = understood.args, ...card } = await definition.describe(turn, understood.args)
    const content = { intent: { ...understood, args }, card, text: turn.text, names: [...turn.names] }
    const lead = quoted ? `${reply} The draft leaves out ${quoted}.` : reply
    return turn.once(async (tx) => ({ reply: lead, drafts: [await Drafts.make(tx, turn.key, content)] }))
  }
  const cause = quoted && `I couldn’t use ${quoted}`
  // A total is easily taken for the answer, whatever is said beside it.
  if (cause && understood.kind === 'history')
    return {
      reply: `${cause}, so I give no figure. Ask in other words, or I can answer without that.`,
      suggestions: [LEAVE_OUT],
    }
  const result = await perform(turn, understood)
  done.push(result)
  const named = result.outcome.reply.match(/I couldn’t use .*/g) ?? []
  const isSaid = unused?.every((words) => named.some((part) => part.includes(words)))
  const left = cause && !isSaid ? `${cause}, so this answer leaves that out.` : ''
  return merge([result.outcome, { reply: left, ordered: result.kind === 'pay' ? result.outcome.payments : [] }])
}

/** Takes a plan's steps in order. `own` is what came of the last thing that it asked for. */
async function run(turn: Turn, key: string, planned: Plan): Promise<{ outcomes: Merged[]; own: Merged }> {
  const outcomes: Merged[] = []
  const freezes = planned.intents.some(({ intent }) => intent === 'freeze' || intent === 'reportFraud')
  // A question that has its answer gets the button, with no warning ahead of that answer.
  const isAnswered = planned.intents.every((one) => {
    const { acts, aside, help } = definitionOf(turn, one)
    return !one.problem && !acts && (aside || help.group !== 'Talk')
  })
  if (planned.alarm && !freezes) outcomes.push({ reply: isAnswered ? '' : WARNING, suggestions: [FREEZE] })
  if (planned.tookBack) outcomes.push({ reply: await describeDropped(turn.at, planned.lastCards) })
  // A change that came to nothing but a question is not done, and can still be corrected.
  const isStopped = planned.intents.every(({ problem }) => problem)
  const done: Done[] = []
  let own: Merged = { reply: '' }
  for (const [index, understood] of planned.intents.map(ReleaseOne.understood).entries()) {
    const outcome = await step(acting(turn, `chat:${index}:${key}`), understood, done).catch(refusal)
    outcomes.push(outcome)
    const definition = definitionOf(turn, understood)
    const repeats = understood.intent === planned.intents[index - 1]?.intent
    if (!('answer' in definition)) own = merge([...(repeats ? [own] : []), outcome, { reply: '', refused: isStopped }])
    else if (definition.help.group !== 'Talk') own = { reply: '' }
  }
  const { reply, drafts, proposals } = merge(outcomes)
  const reminder =
    !drafts?.[0] && !proposals?.[0] && mayTakeForDone(turn, planned.intents, done) && (await stillWaiting(turn, reply))
  if (reminder && !reply.includes(reminder)) outcomes.push({ reply: reminder })
  outcomes.push({ reply: await besides(turn, merge(outcomes)) })
  outcomes.push(...(await afterwards(turn, `chat:${key}`, done)), {
    reply: planned.notice ?? '',
    suggestions: labels(turn, planned.rivals ?? []),
  })
  return { outcomes, own }
}

async function replyTo(
  turn: Turn,
  { pending, lastCards, unfinished, replaced = [] }: Plan,
  outcome: Merged,
): Promise<ChatReply> {
  const closedDrafts = await Drafts.closedAmong(turn.at, [
    ...lastCards.drafts,
    ...(lastCards.confirmed ?? []),
    ...(unfinished?.cards?.drafts ?? []),
    ...replaced,
  ])
  return { ...(await toReply(turn, outcome, pending)), closedDrafts }
}

/** Answers one message. The reading, each change and the reply are stored once under the key, so a retry resumes. */
export async function chat(context: Context, caller: Caller, key: string, request: ChatRequest): Promise<ChatReply> {
  if (request.text.length > MAX_MESSAGE)
    throw new BursarError('TOO_LARGE', `A message can have at most ${MAX_MESSAGE} characters.`, 413)
  const turn = await begin(context, caller, request.text)
  const { at } = turn
  const planned =
    (await stored<Plan>(at, `plan:${key}`)) ??
    (await once(context, at.owner, `plan:${key}`, await plan(turn, key, request)))
  if (planned.fingerprint !== Conversation.digest(request))
    throw new BursarError('IDEMPOTENCY_CONFLICT', 'This Idempotency-Key was already used for another message.', 409)
  const earlier = await stored<Merged>(at, `answer:${key}`)
  if (earlier) return replyTo(turn, planned, earlier)

  const { outcomes, own } = await run(
    {
      ...turn,
      before: planned.lastCards,
      unfinished: planned.unfinished,
      modelUp: turn.modelUp && !planned.notice && !planned.alarm,
    },
    key,
    planned,
  )
  const outcome = await once(context, at.owner, `answer:${key}`, async (tx) => {
    const plain = merge(outcomes)
    const merged = merge([plain, { reply: await afterMiss(tx, turn, planned.intents, plain) }])
    const events = [await replied(tx, merged, own), exchanged(turn, planned.intents, plain)]
    await Conversation.apply(tx, caller.session, events, planned.pending)
    return merged
  })
  return replyTo(turn, planned, outcome)
}
