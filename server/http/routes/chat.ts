import { z } from 'zod'
import { ChatReply, ChatRequest } from '../../../shared/api/chat.ts'
import * as f from '../../../shared/api/fields.ts'
import { DraftStatus } from '../../../shared/api/requests.ts'
import { confirm, dismiss, startAfresh } from '../../features/chat/buttons.ts'
import * as Drafts from '../../features/chat/drafts.ts'
import { chat } from '../../features/chat/turn.ts'
import { defineRoutes } from '../api.ts'

const params = z.object({ id: f.text(100) })

export const chatRoutes = defineRoutes((api, context) => [
  api.post(
    '/v1/chat',
    { summary: 'Say something', keyed: true, body: ChatRequest, returns: ChatReply },
    ({ caller, key, body }) => chat(context, caller, key, body),
  ),

  api.post(
    '/v1/chat/reset',
    { summary: 'Start a new chat, and drop its open drafts', returns: z.object({}) },
    async ({ caller }) => {
      await startAfresh(context, caller)
      return {}
    },
  ),

  api.get(
    '/v1/drafts/:id',
    { summary: 'Whether a draft was confirmed or dropped', params, returns: DraftStatus },
    async ({ at, params: { id } }) => ({ status: (await Drafts.get(at, id)).status }),
  ),

  api.post(
    '/v1/drafts/:id/confirm',
    { summary: 'Do what a draft says, once', params, returns: ChatReply },
    ({ caller, params: { id } }) => confirm(context, caller, id),
  ),

  api.post(
    '/v1/drafts/:id/dismiss',
    { summary: 'Drop a draft', params, returns: z.object({}) },
    async ({ caller, params: { id } }) => {
      await dismiss(context, caller, id)
      return {}
    },
  ),
])
