import { OpenAPIHono } from '@hono/zod-openapi'
import { HTTPException } from 'hono/http-exception'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { BursarError } from '../../shared/errors.ts'
import type { Context } from '../context.ts'
import { toPublicError } from '../public-error.ts'
import { createApi } from './api.ts'
import { refuseWebsites } from './gate.ts'
import { routes } from './routes/index.ts'

export function createHttp(context: Context): OpenAPIHono {
  const app = new OpenAPIHono()
  app.onError((error, c) => {
    const { code, message, status, technical } =
      error instanceof HTTPException
        ? new BursarError('INVALID_REQUEST', error.message, error.status)
        : toPublicError(context, error)
    if (status === 401) c.header('WWW-Authenticate', 'Bearer')
    const cause = technical ? { code, message: technical, plain: message } : { code, message }
    return c.json({ error: cause }, status as ContentfulStatusCode)
  })
  app.notFound((c) => c.json({ error: { code: 'NOT_FOUND', message: 'There is no such route.' } }, 404))
  app.use(refuseWebsites(context))
  app.use('/v1/*', (c, next) => {
    c.header('Cache-Control', 'no-store')
    return next()
  })

  const api = createApi(app, context)
  for (const add of routes) add(api, context)

  app.openAPIRegistry.registerComponent('securitySchemes', 'bearer', { type: 'http', scheme: 'bearer' })
  let document: object | undefined
  app.get('/openapi.json', (c) => {
    document ??= app.getOpenAPI31Document({ openapi: '3.1.0', info: { title: 'Bursar', version: '1' } })
    return c.json(document)
  })
  return app
}
