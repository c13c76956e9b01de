/** An error that names its cause. `code` is stable, and `message` is written for the person who made the request. */
export class BursarError extends Error {
  override name = 'BursarError'
  readonly code: string
  /** The HTTP status that the server replies with. */
  readonly status: number
  /** What a program is told in place of `message`, where it needs more, such as the path of a field. */
  readonly technical: string | undefined

  constructor(code: string, message: string, status = 400, technical?: string) {
    super(message)
    this.code = code
    this.status = status
    this.technical = technical
  }
}
