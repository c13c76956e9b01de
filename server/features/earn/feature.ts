import { HOUR } from '../../../shared/time.ts'
import type { Feature } from '../../context.ts'
import { recordPrices } from './figures.ts'

export const earn: Feature = (context) => ({
  jobs: [{ name: 'prices', every: HOUR, run: () => recordPrices(context) }],
})
