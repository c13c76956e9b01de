import { counted, list } from '../../../../shared/words.ts'
import * as Actions from '../../../actions/list.ts'
import { overview } from '../../../actions/overview.ts'
import type { Handler } from '../definition.ts'

const MAX_CARDS = 3

export const waiting: Handler<unknown> = {
  async answer({ context, at }) {
    const { payments, proposals } = (await overview(context, at)).waiting
    if (payments + proposals === 0) return { reply: 'Nothing is waiting for you.' }
    const { items } = await Actions.list(at, { status: 'held', limit: MAX_CARDS })
    const kinds = [payments > 0 && counted(payments, 'payment'), proposals > 0 && counted(proposals, 'change')]
    return {
      reply: `Waiting for you: ${list(kinds.filter((kind) => kind !== false))}.`,
      payments: items.filter(({ expiresAt }) => (expiresAt ?? 0) > at.now).map(({ id }) => id),
      prompts: ['open:approvals'],
    }
  },
}
