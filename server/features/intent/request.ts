import type { Scene } from './context.ts'
import * as Frame from './frame.ts'
import { asks, Question } from './grammar/question.ts'
import type { Range } from './grammar/tokens.ts'
import { type Fault, HandOver, type Intent, type Understood } from './intent.ts'
import { orNothing } from './slot.ts'

/** What some words ask of one intent. A list such as "Alice 20 and Bob 30" has a frame for each item. */
export type Request = {
  intent: Intent
  frames: Frame.Frame[]
  guess: boolean
  /** As it was when the words were read. */
  scene: Scene
  /** The tokens that it was read from, where the grammar read it. */
  ranges?: Range[]
  /** Why it cannot be done, whatever its slots hold. */
  problem?: Fault
  unused?: string[] | undefined
}

export function named<One extends Intent>(intents: readonly One[], name: string | undefined): One | undefined {
  return intents.find((intent) => intent.name === name)
}

/** The first thing that keeps a request from its handler. A refusal comes before a question. */
export function obstacle({ intent, frames, problem }: Request): Fault | undefined {
  const all = problem ? [problem] : frames.flatMap((frame) => Frame.obstacle(intent, frame) ?? [])
  return all.find((fault) => !asks(fault)) ?? all[0]
}

/** Whether a request is the "note that somewhere" that only points at the rest of its message. */
export function onlyPoints({ intent, frames: [frame] }: Request): boolean {
  return (
    intent.name === 'note' && /^(?:(?:that|it|this|down|somewhere)\b ?)*(?:,|$)/i.test(String(frame?.slots.note ?? ''))
  )
}

type Resolved = { intent: Intent; args: Record<string, unknown> }

function resolve(intents: readonly Intent[], intent: Intent, slots: Record<string, unknown>, scene: Scene): Resolved {
  const args = intent.resolve ? intent.resolve(slots, scene, intents) : slots
  if (!(args instanceof HandOver)) return { intent, args: args as Resolved['args'] }
  const next = named(intents, args.intent)
  if (!next) throw new Error(`${intent.name} hands over to ${args.intent}, which has no definition.`)
  const missing = Frame.obstacle(next, { slots: args.slots, faults: {} })
  if (missing) throw new Question(missing.message)
  return resolve(intents, next, args.slots, scene)
}

/** The request that does the work, where one change hands itself over to another: follow-ups go on from that one. */
export function handedOver(intents: readonly Intent[], request: Request): Request {
  const {
    intent,
    frames: [frame, another],
    scene,
  } = request
  if (!frame || another || !intent.acts || intent.check || obstacle(request)) return request
  const args = orNothing(() => intent.resolve?.(frame.slots, scene, intents))
  const next = args instanceof HandOver ? named(intents, args.intent) : undefined
  return next?.acts && args instanceof HandOver
    ? { ...request, intent: next, frames: [{ slots: JSON.parse(JSON.stringify(args.slots)), faults: {} }] }
    : request
}

/** What a request comes to: arguments for handlers or else, for all of it, one question or refusal. */
export function settle(intents: readonly Intent[], request: Request): Understood[] {
  const { intent, frames, scene, unused } = request
  const certainty = request.guess ? 'guess' : 'exact'
  const stopped = ({ code, message }: Fault): Understood => ({
    intent: intent.name,
    kind: asks({ code, message }) ? 'clarify' : 'refuse',
    certainty,
    args: {},
    problem: { code, message },
  })
  const problem = obstacle(request)
  const lead = frames.length > 1 ? `I ${intent.kind === 'pay' ? 'paid' : 'did'} none of those. ` : ''
  if (problem) return [stopped({ code: problem.code, message: lead + problem.message })]
  try {
    const each = frames.map(({ slots }) => resolve(intents, intent, slots, scene))
    const own = intent.combine ? each.filter((one) => one.intent === intent) : []
    const combined = own[0] ? [{ intent, args: intent.combine?.(own.map(({ args }) => args)) as Resolved['args'] }] : []
    return [...combined, ...each.filter((one) => !own.includes(one))].flatMap(({ intent, args: all }) => {
      // As it would come back from storage. A `remark` is something to tell the owner besides.
      const { remark, ...args } = JSON.parse(JSON.stringify(all))
      const understood: Understood = { intent: intent.name, kind: intent.kind, certainty, args }
      if (unused?.[0]) understood.unused = unused
      return remark ? [understood, stopped({ code: 'UNCLEAR', message: remark })] : [understood]
    })
  } catch (error) {
    return [stopped(Frame.faultOf(error))]
  }
}
