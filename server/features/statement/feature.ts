import type { Address } from 'viem'
import { MINUTE } from '../../../shared/time.ts'
import type { Feature } from '../../context.ts'
import { takeTurns } from '../../slices.ts'
import { book } from './book.ts'

/** Keeps the movements up to date between statements, so that one is quick and a difference is dated near its cause. */
export const statements: Feature = (context) => {
  /** The block of the balance that each owner's movements last added up to. */
  const checked = new Map<Address, number>()

  async function run(): Promise<void> {
    for (const { address, snapshot } of await context.db.sql
      .selectFrom('owners')
      .select(['address', 'snapshot'])
      .execute()) {
      if (context.stopping.aborted) return
      if (!snapshot || checked.get(address) === snapshot.block) continue
      const addsUp = await book(context, address).catch((error) =>
        context.log.warn({ err: error }, 'A vault was not booked'),
      )
      if (addsUp) checked.set(address, snapshot.block)
      await takeTurns()
    }
  }

  return {
    jobs: [{ name: 'movements', every: MINUTE, run }],
    effects: {
      async wipe(_, { sql, owner }, { value }) {
        if (!value) return
        await sql
          .updateTable('movements')
          .set({ memo: null, actorName: null })
          .where('owner', '=', owner)
          .where((eb) => eb('memo', 'is not', null).or('actorName', 'is not', null))
          .execute()
      },
    },
  }
}
