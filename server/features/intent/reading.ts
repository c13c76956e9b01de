import type { Change } from '../../../shared/api/changes.ts'
import { isAnswer } from './bare-answer.ts'
import type { Context } from './context.ts'
import * as Dialogue from './dialogue.ts'
import { ofDraft, onDrafts } from './drafted.ts'
import { openFrame } from './follow-up.ts'
import * as Frame from './frame.ts'
import * as Contacts from './grammar/contacts.ts'
import { asks } from './grammar/question.ts'
import type { Heard } from './heard.ts'
import type { Intent, Understood } from './intent.ts'
import { Party } from './party.ts'
import { payeeAfter, withPeople } from './people.ts'
import { subjectsOf } from './reference.ts'
import { handedOver, named, obstacle, onlyPoints, type Request, settle } from './request.ts'
import { superseded, whichToReplace } from './superseding.ts'
import { MAX_OFFERED } from './unread.ts'

export type Reading = {
  /** In the order spoken, and never empty. */
  intents: Understood[]
  /** The dialogue once the message is heard. */
  dialogue: Dialogue.Dialogue
  follows?: true
  /** What must be taken back first, since the message corrects or disowns it. */
  replaces?: Partial<Dialogue.Cards>
  /** Set at any sign of alarm, so that the reply offers Freeze first. */
  alarm?: true
  /** Other intents that a guess may have meant, to offer as buttons. */
  rivals?: string[]
  /** For the owner, when the model was wanted and did not answer. */
  notice?: string
}

/** Drops what a later "no" takes back, and the "yes", "no" and "thanks" that only lead in to something else. */
function essential(requests: Request[]): Request[] {
  const cancel = requests.findLastIndex(({ intent }) => intent.kind === 'cancel')
  const standing = requests.filter(({ intent }, index) => index >= cancel || !intent.acts)
  const acts = standing.some(({ intent }) => intent.acts)
  const leadIns = ['greeting', 'thanks', ...(acts || cancel >= 0 ? ['confirm'] : []), ...(acts ? ['cancel'] : [])]
  // Of several ways of saying no, those that say what to cancel count, or else the last of the surest.
  const noes = standing.filter(({ intent }) => intent.kind === 'cancel')
  const naming = noes.filter(({ frames: [frame] }) => frame?.slots.payee ?? frame?.slots.amount)
  const counted = naming[0] ? naming : [noes.findLast(({ guess }) => !guess) ?? noes.at(-1)]
  const isEcho = (one: Request): boolean => noes.includes(one) && !counted.includes(one)
  const kept = standing.filter(
    (one) => !leadIns.includes(one.intent.kind) && !isEcho(one) && !(standing[1] && onlyPoints(one)),
  )
  return kept[0] ? kept : standing.slice(-1)
}

/** Joins a new request to the open question that it answers: "send 60" after "pay Alice", or "Zed is 0x…". */
function answering(intents: readonly Intent[], requests: Request[], topic: Dialogue.Topic | undefined): Request[] {
  const intent = topic && named(intents, topic.intent)
  const open = intent && openFrame(intent, topic)
  const last = requests.at(-1)
  if (!intent || !topic || !open || !last) return requests
  const filled = (update: Frame.Frame): Frame.Frame[] =>
    topic.frames.map((frame) => (frame === open ? Frame.amend(open, update) : frame))

  const [update, ...more] = last.frames
  if (last.intent === intent && update && !more[0] && Frame.given(update)[0] && Frame.completes(open, update))
    return [...requests.slice(0, -1), { ...last, frames: filled(update), guess: last.guess || topic.guess }]

  const changes = requests.flatMap((one) => settle(intents, one)).flatMap(({ args }) => args.changes ?? [])
  const added = (changes as Change[]).flatMap(({ kind, subject, value }) => (value ? [{ kind, subject, value }] : []))
  for (const [slot, { text = '' }] of requests.some((one) => one.intent === intent)
    ? []
    : Object.entries(open.faults)) {
    const party = Party.safeParse(Contacts.find(text, added).fits[0]).data
    if (party)
      return [
        ...requests,
        { intent, frames: filled({ slots: { [slot]: party }, faults: {} }), guess: true, scene: last.scene },
      ]
  }
  return requests
}

/** A change to something that is still only asked for is a new draft of that, in place of the one that waits. */
function redrafting(intents: readonly Intent[], heard: Heard): Heard {
  const [request, more] = essential(heard.requests)
  const topic = request?.scene.change
  const other = named(intents, topic?.intent)
  const [own, second] = request?.frames ?? []
  if (!request || more || !own || second || Object.keys(own.faults)[0] || heard.replaces) return heard
  if (!topic || topic.stage === 'done' || !other) return heard
  const updates = topic.frames.map(({ slots }) => request.intent.redrafts?.(own.slots, other, slots))
  const last = updates.findLastIndex((update) => update !== undefined)
  if (last < 0) return heard
  // In a list, a date may be meant for every item that fits, but an amount or a removal is for one.
  const frames = topic.frames.flatMap((old, at) => {
    const update = at === last || (updates[at] && !updates[at].amount) ? updates[at] : {}
    return update ? Frame.amend(old, { slots: JSON.parse(JSON.stringify(update)), faults: {} }) : []
  })
  const replaces = topic.stage === 'waiting' ? topic : undefined
  const cancel = frames[0] ? undefined : named(intents, 'cancel')
  const next = cancel ? { intent: cancel, frames: [{ slots: {}, faults: {} }] } : { intent: other, frames }
  const requests = [{ ...next, guess: true, scene: request.scene }]
  return { ...heard, requests, follows: true, replaces: cancel ? undefined : replaces }
}

function isCourtesy({ intent }: Request): boolean {
  return intent.name === 'thanks' || intent.name === 'greeting'
}

function topicOf(request: Request): Dialogue.Topic | undefined {
  const { intent, frames, guess } = request
  const problem = obstacle(request)
  const isRefused = problem !== undefined && !asks(problem)
  // A sum that was refused, such as one in euros, can be put right. What comes of that is a draft.
  const isMendable = intent.acts && !frames[1] && frames[0]?.faults.amount?.message === problem?.message
  if (!frames[0] || (isRefused && !isMendable)) return undefined
  return {
    intent: intent.name,
    frames,
    guess: guess || isRefused,
    stage: problem ? 'asked' : guess && intent.acts ? 'waiting' : 'done',
  }
}

/** After "12 hours at 55, what is that?", "it" is the result, and neither of the figures that were typed. */
function resultOf(all: Understood[]): Dialogue.Dialogue['figure'] {
  const { intent, args } = all.at(-1) ?? {}
  const { amount } = (args?.worked ?? {}) as { amount?: string }
  // The result of written arithmetic is known only once it is shown.
  return intent === 'convert' && (amount ?? args?.sum ?? args?.part ?? args?.calculation) ? { amount } : undefined
}

/** The figure of an order keeps its payee, so that "schedule it" still has one once the draft is dropped. */
function withPayee(figure: Heard['figure'], request: Request | undefined): Heard['figure'] {
  const { amount, payee } = (request?.intent.check && !request.frames[1] && request.frames[0]?.slots) || {}
  const party = amount && amount === figure?.amount ? Party.safeParse(payee).data : undefined
  return party ? { ...figure, party } : figure
}

/** Turns what was heard into arguments for handlers, and moves the dialogue on. */
export function toReading(
  reader: Context & { intents: readonly Intent[]; dialogue: Dialogue.Dialogue },
  text: string,
  given: Heard,
): Reading {
  const { intents, dialogue, now } = reader
  const heard = redrafting(intents, given)
  const spoken = essential(heard.requests).map((one) =>
    onDrafts(withPeople(text, one, heard.contacts), reader, heard.replaces?.cards?.drafts),
  )
  const joined = heard.follows ? spoken : answering(intents, spoken, dialogue.last)
  // While one part of a message is unclear, the rest may have been misread too.
  const unclear = joined.some((request) => obstacle(request))
  const requests = joined.map((one) =>
    unclear && !obstacle(one) && !one.intent.urgent && one.intent.kind !== 'cancel' ? { ...one, guess: true } : one,
  )
  const replaced = heard.replaces ?? superseded(text, dialogue, heard, requests)
  const problem = replaced && whichToReplace(text, replaced, heard, reader)
  if (problem)
    return {
      intents: [{ intent: 'unknown', kind: 'clarify', certainty: 'exact', args: {}, problem }],
      dialogue: Dialogue.reduce(dialogue, { type: 'heard', at: now, closes: true, payee: null }),
      ...(heard.alarm && { alarm: true }),
    }

  const settled = requests.flatMap((request) => settle(intents, request)).map((one) => ofDraft(one, reader))
  const all = settled.map(({ understood }) => understood)
  const dropped = settled.flatMap(({ drops }) => drops)
  const once = (one: Understood, index: number): boolean =>
    (!one.problem && named(intents, one.intent)?.acts) ||
    all.findIndex((other) => JSON.stringify(other) === JSON.stringify(one)) === index
  const offerable = (names: string[] = []): string[] =>
    names
      .filter((name) => (named(intents, name)?.help.group ?? 'Talk') !== 'Talk')
      .filter((name) => !requests.some(({ intent }) => intent.name === name))
      .slice(0, MAX_OFFERED)
  const near = offerable(requests[0] ? heard.rivals : heard.near)
  const unknown: Understood = { intent: 'unknown', kind: 'unknown', certainty: 'guess', args: near[0] ? { near } : {} }

  const chief =
    requests.findLast((request) => obstacle(request)) ??
    requests.findLast(({ intent }) => intent.help.group !== 'Talk' && !intent.aside)
  const main = chief && handedOver(intents, chief)
  const waiting = named(intents, Dialogue.waitingTopic(dialogue)?.intent)
  // "Don't send it yet" disowns an order, and leaves the draft of a debt as it was.
  const spares = (request: Request): boolean =>
    Boolean(request.problem && (asks(request.problem) || (waiting && !waiting.check && !replaced)))
  const acts = requests.some((request) => request.intent.acts && !spares(request))
  const onlyDrafts = [dialogue.cards, dialogue.unfinished?.cards].every(
    (cards) => !cards?.payments[0] && !cards?.proposals[0],
  )
  const answer = requests.find((one) => isAnswer(one) && (!one.guess || (one.intent.kind === 'cancel' && onlyDrafts)))
  let next = dialogue
  if (answer) next = Dialogue.reduce(next, { type: answer.intent.kind === 'confirm' ? 'confirmed' : 'declined' })
  // However unsure a no is, the next yes must find no draft to confirm.
  else if (requests.some(({ intent }) => intent.kind === 'cancel'))
    next = { ...next, cards: { ...next.cards, drafts: [] } }
  const cancel = requests.every(({ intent }) => intent.kind === 'cancel') ? requests[0] : undefined
  const payee = cancel && payeeAfter(cancel, heard.contacts)
  if (payee) next = Dialogue.reduce(next, { type: 'named', at: now, payee })
  // A "yes" or an "ok" by itself leaves the last reply's cards as they are.
  if (!requests[0] || !requests.every(isAnswer))
    next = Dialogue.reduce(next, {
      type: 'heard',
      at: now,
      topic: main && topicOf(main),
      closes: acts || Boolean(heard.follows && main?.frames[0] && dialogue.last?.stage === 'asked'),
      digressed: (!main && (dialogue.digressed || !requests[0] || !requests.every(isCourtesy))) || undefined,
      changed: named(intents, dialogue.last?.intent)?.acts ?? false,
      payee: heard.twoPeople ? null : payeeAfter(main, heard.contacts),
      subject: (
        main ??
        requests.findLast(({ intent }) => intent.aside || intent.name === 'unsupported') ??
        (dialogue.subject ? undefined : requests.find(({ intent }) => intent.borneOutBy))
      )?.intent.name,
      subjects: { ...heard.subjects, ...subjectsOf(main, heard.contacts), ...(heard.twoPeople && { people: [] }) },
      figure: resultOf(all) ?? withPayee(heard.figure, main),
      // `unknown` among them marks a message that was not understood, which the next may build on.
      offer: near[0]
        ? { text, intents: requests[0] ? near : [...new Set([...near, ...(heard.near ?? []), 'unknown'])] }
        : undefined,
    })

  return {
    intents: all[0] ? all.filter(once) : [unknown],
    dialogue: next,
    ...((heard.follows || joined !== spoken) && { follows: true }),
    ...(dropped[0] && { replaces: { drafts: dropped } }),
    ...(replaced && { replaces: replaced.cards ?? {} }),
    ...(requests[0] && near[0] && { rivals: near }),
    ...(heard.alarm && { alarm: true }),
  }
}
