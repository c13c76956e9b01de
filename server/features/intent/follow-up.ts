import type { Scene } from './context.ts'
import type { Topic } from './dialogue.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import { type Capture, compile, whole } from './grammar/pattern.ts'
import { Said } from './grammar/said.ts'
import { terms } from './grammar/terms.ts'
import type { Intent } from './intent.ts'
import { named, type Request } from './request.ts'
import type { Slot } from './slot.ts'

const MAX_TOKENS = 30

export const LEAD = `(ok|oh|ah|eh|honestly|crap|hmm|um|lol|haha|alright|cool|great|so|well|please|(can|could) you|,|.|!|…|(it|that) is|(unsure: its)|(the|his|her|their) (amount|[wallet] address|wallet) is
  |(correction: no|nope|actually|sorry|wait|oops|rather|i (mean|meant|said) [to say]|make (it|that) [for]|(it|that) should be|wrong (person|one|name|amount|day)|my (bad|mistake)|typo
    |(change|set|move) (it|that|the amount) to|let us (say|do)|(pay|send) it)
  |(more: and|also|plus|then|now|(what|how) about|[do|send|pay] [the] same [again|thing|amount]|another|(just|only) [[the] ones|those]))*`
const END =
  '((correction: instead|[,] not {not:amount})|(more: too|as well|then|more)|please|thanks|though|btw|lol|,|.|!|(question: ?))*'

const ADDING = /\b(?:and|also|plus|same|another|too|as well|more)\b/

/** Terms that take words which Bursar does not know, and so could swallow a message about something else. */
const FREE_TEXT = /^(?:noun|name|proper|word|market|phrase|topic|words|sentence)$/

export function isFreeText({ term = '' }: Capture): boolean {
  return FREE_TEXT.test(term)
}

/** `replaces` is set when it stands in for what its topic left waiting, and `free` when it rests on free text. */
export type FollowUp = { request: Request; replaces?: true; free?: boolean }

/** The frame that a topic's open question is about. */
export function openFrame(intent: Intent, { stage, frames }: Topic): Frame.Frame | undefined {
  return stage === 'asked' ? frames.find((frame) => Frame.obstacle(intent, frame)) : undefined
}

/** What a pattern captured, and what the words around it did. Apart, a slot may be called `more` or `not` too. */
type Framed = { said: Said; around: Said }

/** Matches a whole message that has nothing but a lead-in and an ending around a pattern. */
export function framed(line: Line.Line, pattern: string, scene: Scene): Framed | undefined {
  const all = line.tokens.length > MAX_TOKENS ? [] : whole(compile(`${LEAD} (body: ${pattern}) ${END}`, terms), line)
  const body = all?.find(({ name }) => name === 'body')
  if (!all || !body) return undefined
  const own = all.filter(({ start, end }) => start >= body.start && end <= body.end)
  const others = all.filter((capture) => !own.includes(capture))
  return { said: new Said(line, own, scene), around: new Said(line, others, scene) }
}

/** The slots that a message consists of. */
function slotsIn(line: Line.Line, slots: [string, Slot<unknown>][], scene: Scene, asked?: string): Framed | undefined {
  const options = slots.flatMap(([name, { find, answer }]) =>
    [...find, ...(name === asked && answer ? [answer] : [])].map(
      (source) => `(slot_${name}: ${source.replaceAll('@:', `${name}:`)})`,
    ),
  )
  if (!options[0]) return undefined
  const one = `(${options.join('|')})`
  const found = framed(line, `${one} [[,] ${one} [[,] ${one}]]`, scene)
  const filled = found?.said.captures.filter(({ name }) => name.startsWith('slot_')).map(({ name }) => name) ?? []
  return new Set(filled).size === filled.length ? found : undefined
}

/** Whether a follow-up's free text is marked as such: by a lead-in ("and coffee?") or by a word of its slot ("for lunch"). */
function isIntroduced({ said, around }: Framed, free: Capture[]): boolean {
  const inSlot = ({ start }: Capture): boolean =>
    said.captures.some((slot) => slot.name.startsWith('slot_') && slot.start < start && slot.end > start)
  if (free.some(({ term }) => term === 'sentence' || term === 'words')) return false
  return around.has('correction') || around.has('more') || free.every(inSlot)
}

function overlay(intent: Intent, base: Frame.Frame, update: Frame.Frame): Frame.Frame {
  const { slots, faults } = Frame.amend(base, update)
  const followed = Object.entries(intent.follow?.(base.slots, update.slots) ?? slots)
  // An intent clears a slot by making it undefined, and a frame holds only the slots that have values.
  return { slots: Object.fromEntries(followed.filter(([, value]) => value !== undefined)), faults }
}

/** The one frame that a correction is about: the only one, or the only one that shares a value with it. */
function corrected(frames: Frame.Frame[], { slots }: Frame.Frame): Frame.Frame | undefined {
  const shares = (frame: Frame.Frame): boolean =>
    Object.entries(slots).some(([name, value]) => JSON.stringify(frame.slots[name]) === JSON.stringify(value))
  const fitting = frames.length > 1 ? frames.filter(shares) : frames
  return fitting.length === 1 ? fitting[0] : undefined
}

/** Asked for Zed's address, the owner may paste a contact's by mistake. */
function isMistaken({ tokens }: Line.Line, open: Frame.Frame, { memories }: Scene): boolean {
  const pasted = (address: unknown): boolean => tokens.some(({ word }) => word.includes(String(address).toLowerCase()))
  const hadName = Object.values(open.faults).some(({ text = '0x' }) => !text.includes('0x'))
  return hadName && memories.some(({ kind, value }) => kind === 'contact' && pasted(value.address))
}

/**
 * Reads a message as a change to the slots of a topic: an answer ("sixty"), a correction ("no, 50") or more of the
 * same ("and Raj?"). With `widely`, an answer may be any words that its slot could hold.
 */
export function followUp(
  intents: readonly Intent[],
  line: Line.Line,
  topic: Topic,
  scene: Scene,
  widely: boolean,
): FollowUp | undefined {
  const intent = named(intents, topic.intent)
  if (!intent) return undefined
  const open = openFrame(intent, topic)
  const asked = widely && open ? Frame.obstacle(intent, open)?.slot : undefined
  // An answer is first looked for among what is missing: with Bob as the payee, "60 for Alice" has a memo.
  const missing = Object.entries(intent.slots).filter(([name]) => open && open.slots[name] === undefined)
  const amending = { ...scene, amended: (open ?? topic.frames.at(-1))?.slots ?? {} }
  const match = slotsIn(line, missing, amending, asked) ?? slotsIn(line, Object.entries(intent.slots), amending)
  const free = match?.said.captures.filter(isFreeText) ?? []
  if (!match || !(asked || isIntroduced(match, free))) return undefined
  const { said, around } = match
  const isUnsure = said.has('unsure') || around.has('unsure') || around.has('question')
  const update = Frame.fill(intent, said)
  // After a draft, "just 15" and "15 then" take its place, where "and 15" and "15 more" add to it.
  const settles = topic.stage === 'waiting' && Frame.given(update).join() === 'amount' && !ADDING.test(Line.words(line))
  const found = revise(intents, topic, update, scene, {
    correction: around.has('correction') || (settles && around.has('more')),
    more: around.has('more') && !settles,
    unsure:
      said.unsure ||
      // Any message at all would do for a whole sentence, even one about something else.
      (intent.acts && free.some(({ term }) => term === 'sentence' || term === 'words')) ||
      (intent.acts && (isUnsure || Boolean(open && isMistaken(line, open, scene)))),
  })
  return found && { ...found, free: free.length > 0 }
}

/** How a follow-up was put: as a correction, as more of the same, or as a repeat that need change nothing. */
type Manner = { correction: boolean; more: boolean; unsure: boolean; repeats?: boolean }

const PAID =
  'That payment was already ordered, and I can’t change it. To pay something more, tell me whom and how much.'
const DONE = 'That is already confirmed, so there is no draft to correct. If you want something more, tell me in full.'

/** What the slots that a follow-up gave do to its topic. */
export function revise(
  intents: readonly Intent[],
  topic: Topic,
  update: Frame.Frame,
  scene: Scene,
  { correction, more, unsure, repeats }: Manner,
): FollowUp | undefined {
  const intent = named(intents, topic.intent)
  if (!intent) return undefined
  const { frames, stage } = topic
  const last = frames.at(-1) ?? { slots: {}, faults: {} }
  const open = openFrame(intent, topic)
  const request = (frames: Frame.Frame[], guess: boolean): Request => ({ intent, frames, guess, scene })
  const within = (target: Frame.Frame): Frame.Frame[] =>
    frames.map((frame) => (frame === target ? overlay(intent, frame, update) : frame))
  const stopped = (message: string): FollowUp => ({
    request: { ...request([], false), problem: { code: 'UNCLEAR', message } },
  })

  if (!intent.acts) {
    // What could not be answered is given up, unless more of the same is asked for.
    const base = more ? last : { ...last, faults: {} }
    return { request: request([overlay(intent, base, update)], unsure) }
  }
  if (open && Frame.completes(open, update))
    return { request: request(within(open), topic.guess || unsure || correction || more) }

  const needed = Object.keys(intent.slots).filter((name) => intent.slots[name]?.ask)
  const isWhole = needed.length > 1 && needed.every((name) => Frame.given(update).includes(name))
  // One more person on a split that waits shares the same bill, which must not be recorded twice.
  const joins = intent.slots.joins && Frame.given(update).every((name) => /^(?:others|joins)$/.test(name))
  const joined = { ...update, slots: { ...update.slots, joins: true } }
  if (joins && more && stage === 'waiting' && update.slots.others)
    return { request: request([overlay(intent, last, joined)], true), replaces: true }
  if (!correction && !open && (more || isWhole)) {
    if (!repeats && !needed.some((name) => Frame.given(update).includes(name))) return undefined
    const carried = Object.entries(last.slots).filter(
      ([name]) => needed.includes(name) || intent.slots[name]?.shared === 'anywhere' || (repeats && !intent.check),
    )
    return { request: request([overlay(intent, { slots: Object.fromEntries(carried), faults: {} }, update)], true) }
  }

  // Another name with a figure of its own, as "Raj 30" is after a bill, corrects nothing.
  const renames = Object.keys(update.slots).some(
    (name) => intent.slots[name]?.identifies && last.slots[name] && last.slots[name] !== update.slots[name],
  )
  if (!correction && (stage === 'done' || (renames && 'amount' in update.slots))) return undefined
  const target = corrected(frames, update)
  const tooLate = stopped(intent.kind === 'pay' ? PAID : DONE)
  if (stage === 'done' && !intent.correct) return tooLate
  // A day or a category that is given to a drafted list of entries or debts is for all of them.
  const isForAll = !intent.check && Frame.given(update).every((name) => /^(?:date|due|category)$/.test(name))
  if (!target && stage === 'waiting' && isForAll)
    return {
      request: request(
        frames.map((frame) => overlay(intent, frame, update)),
        true,
      ),
      replaces: true,
    }
  if (!target) return stopped('Which of those do you mean? Tell me again, in full.')
  if (stage !== 'done')
    return { request: request(within(target), true), ...(stage === 'waiting' && { replaces: true }) }
  const wanted = overlay(intent, target, update)
  if (Frame.obstacle(intent, wanted)) return intent.check ? tooLate : { request: request([wanted], true) }
  const again = intent.correct?.(target.slots, wanted.slots)
  const next = again && named(intents, again.intent)
  if (!next) return tooLate
  return {
    request: {
      intent: next,
      frames: [{ slots: again.slots, faults: {} }],
      guess: unsure || Boolean(intent.check),
      scene,
    },
  }
}
