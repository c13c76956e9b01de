/** An error that names its cause. `code` is stable, and `message` is written for the person who made the request. */
export class BursarError extends Error {
  override name = 'BursarError'
  readonly code: string
  /** The HTTP status that the server replies with. */
  readonly status: number

  constructor(code: string, message: string, status = 400) {
    super(message)
    this.code = code
    this.status = status
  }
}
