import { z } from 'zod'
import { Memory, Proposal } from '../../../shared/api/changes.ts'
import * as f from '../../../shared/api/fields.ts'
import { Recall } from '../../../shared/api/recall.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { recall } from '../../features/recall/recall.ts'
import * as Search from '../../features/recall/search.ts'
import { change } from '../../memory/change.ts'
import * as Memories from '../../memory/memories.ts'
import { defineRoutes } from '../api.ts'

const Kind = z.enum(Object.keys(Kinds.kinds) as Kinds.KindName[])
const kinds = z
  .string()
  .transform((names) => names.split(','))
  .pipe(z.array(Kind))

export const memoryRoutes = defineRoutes((api, context) => [
  api.get('/v1/recall', { summary: 'All that a cold start needs, with the opening line', returns: Recall }, ({ at }) =>
    recall(context, at.owner),
  ),

  api.get(
    '/v1/memory',
    {
      summary: 'What is remembered; with `search`, the latest 200 that fit',
      query: z.strictObject({ kind: kinds.optional(), search: f.text(100).trim().optional() }),
      returns: f.items(Memory),
    },
    async ({ at, query: { kind, search } }) => ({
      items: await (search ? Search.find(at, context.db.store, { search, kind }) : Memories.list(at, kind)),
    }),
  ),

  api.get(
    '/v1/memory/earlier',
    {
      summary: 'The latest 100 values that a subject had before',
      query: z.strictObject({ kind: Kind, subject: f.text(200).default('') }),
      returns: f.items(Memory),
    },
    async ({ at, query }) => {
      const { kind, subject } = Kinds.parse({ ...query, value: null })
      return { items: await Search.earlier(at, kind, subject) }
    },
  ),

  api.delete('/v1/memory', { summary: 'Propose to wipe all memory', returns: Proposal }, async ({ caller }) => {
    const { proposals } = await change(context, caller.owner, [Kinds.change('wipe', '', {})], { via: 'form' })
    return proposals[0] as Proposal
  }),
])
