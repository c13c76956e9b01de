import { type Changes, changing } from '../../changes.ts'
import type { Acting, Outcome } from '../../definition.ts'

/** Unlike a `remark`, an `afterword` is never said of a draft, so it may tell what follows from the change. */
export type Explained = Changes & { afterword?: string | undefined }

/** `changing`, for changes with an afterword. */
export const explaining = {
  ...changing,
  async act(turn: Acting, args: Explained): Promise<Outcome> {
    const outcome = await changing.act(turn, args)
    return args.afterword ? { ...outcome, reply: `${outcome.reply}\n${args.afterword}` } : outcome
  },
} as const
