import { createReadStream, createWriteStream, statSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { createInterface } from 'node:readline'
import { pipeline } from 'node:stream/promises'
import { createGunzip, createGzip } from 'node:zlib'
import { z } from 'zod'
import { BursarError } from '../../../shared/errors.ts'

/** A backup is gzipped JSON lines: this header, then pages of rows. gzip's checksum detects damage and truncation. */
const Header = z.object({ bursarBackup: z.literal(1), schema: z.string(), madeAt: z.iso.datetime() })
export type Header = z.infer<typeof Header>

/** Integers are written as strings, which both databases convert when they are inserted. */
const Page = z.object({ table: z.string(), rows: z.array(z.record(z.string(), z.unknown())).min(1) })
export type Page = z.infer<typeof Page>

export type Archive = { header: Header; pages: AsyncIterable<Page> }

/** Writes a backup atomically, to a file that only its owner can read. */
export async function write(file: string, { header, pages }: Archive): Promise<void> {
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify(header)}\n`
    for await (const page of pages)
      yield `${JSON.stringify(page, (_, value) => (typeof value === 'bigint' ? `${value}` : value))}\n`
  }
  const draft = `${file}.${process.pid}.partial`
  try {
    await pipeline(lines, createGzip(), createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }))
    await rename(draft, file)
  } finally {
    await rm(draft, { force: true })
  }
}

export async function read(file: string): Promise<Archive> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new BursarError('NO_BACKUP', `There is no file at ${file}.`)
  const input = createGunzip()
  pipeline(createReadStream(file), input).catch(() => {})
  const lines = createInterface({ input })[Symbol.asyncIterator]()

  async function next<Line>(schema: z.ZodType<Line>): Promise<Line | undefined> {
    try {
      const { done, value } = await lines.next()
      return done ? undefined : schema.parse(JSON.parse(value))
    } catch {
      throw unreadable(file)
    }
  }
  async function* pages(): AsyncGenerator<Page> {
    for (let page = await next(Page); page; page = await next(Page)) yield page
  }
  const first = await next(z.looseObject({ bursarBackup: z.number() }))
  if (first && first.bursarBackup > Header.shape.bursarBackup.value)
    throw new BursarError('INVALID_BACKUP', `${file} is from a newer Bursar. Update, then restore it.`)
  const header = Header.safeParse(first).data
  if (!header) throw unreadable(file)
  return { header, pages: pages() }
}

function unreadable(file: string): BursarError {
  const causes = 'it is damaged, cut short or unpacked, or "bursar backup" did not write it'
  return new BursarError('INVALID_BACKUP', `${file} is not a whole backup: ${causes}. Nothing was restored.`)
}
