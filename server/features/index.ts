import { MINUTE, SECOND } from '../../shared/time.ts'
import { freezeEffects, reportLatePauses } from '../actions/freeze.ts'
import { rejudgeEffects } from '../actions/rejudge.ts'
import { expireHeld } from '../actions/stop.ts'
import { clearUnmined } from '../actions/unmined.ts'
import type { Feature } from '../context.ts'
import { memoryEffects } from '../memory/effects.ts'
import { agents } from './agents/feature.ts'
import { alerts } from './alerts/feature.ts'
import { sweep } from './auth/sessions.ts'
import { blindness } from './blindness/feature.ts'
import { chatFeature } from './chat/feature.ts'
import { earn } from './earn/feature.ts'
import { forecasting } from './forecast/feature.ts'
import { learning } from './learning/learning.ts'
import { recallFeature } from './recall/feature.ts'
import { relayEffects } from './relay/relay.ts'
import { runs } from './runs/feature.ts'
import { schedules } from './schedules/feature.ts'
import { statements } from './statement/feature.ts'
import { wipe } from './wipe/wipe.ts'
import { x402 } from './x402/release.ts'

/** Effects run in this order. */
export const features: Feature[] = [
  (context) => ({
    effects: freezeEffects,
    jobs: [{ name: 'pauses', every: 5 * SECOND, run: () => reportLatePauses(context) }],
  }),
  (context) => ({
    effects: rejudgeEffects,
    jobs: [{ name: 'expiry', every: 5 * SECOND, needsRightClock: true, run: () => expireHeld(context) }],
  }),
  (context) => ({ jobs: [{ name: 'sessions', every: 10 * MINUTE, needsRightClock: true, run: () => sweep(context) }] }),
  (context) => ({ jobs: [{ name: 'unmined', every: 2 * SECOND, run: () => clearUnmined(context) }] }),
  () => ({ effects: relayEffects }),
  chatFeature,
  recallFeature,
  learning,
  schedules,
  runs,
  forecasting,
  statements,
  alerts,
  blindness,
  agents,
  x402,
  earn,
  () => ({ effects: memoryEffects }),
  // Last, because a wipe starts a new journal, which must hold nothing that other effects wrote.
  () => ({ effects: { wipe } }),
]
