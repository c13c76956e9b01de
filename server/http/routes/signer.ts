import { defineRoutes } from '../api.ts'

const PAGE = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Bursar</title><body></body></html>'

/**
 * The blank page through which the extension reaches the owner's wallet. It never changes, and browsers may keep it for a
 * year, so that the owner can still pause and withdraw while this server is stopped.
 */
export const signerRoutes = defineRoutes(({ app }) => {
  app.get('/signer', (c) =>
    c.html(PAGE, 200, {
      'Cache-Control': 'public, max-age=31536000, immutable',
      'Content-Security-Policy': "frame-ancestors 'none'",
    }),
  )

  return []
})
