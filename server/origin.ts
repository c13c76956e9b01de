const LOOPBACK = ['localhost', '127.0.0.1', '[::1]']

export function isLoopback(url: string): boolean {
  return LOOPBACK.includes(new URL(url).hostname)
}

/** The origins of this server. On loopback, that is `localhost`, `127.0.0.1` and `[::1]` alike. */
export function aliases(origin: string): string[] {
  const { protocol, port } = new URL(origin)
  const others = isLoopback(origin) ? LOOPBACK.map((host) => new URL(`${protocol}//${host}:${port}`).origin) : []
  return [...new Set([origin, ...others])]
}
