import { agentRoutes } from './agents.ts'
import { alertRoutes } from './alerts.ts'
import { authRoutes } from './auth.ts'
import { changeRoutes } from './changes.ts'
import { chatRoutes } from './chat.ts'
import { debtRoutes } from './debts.ts'
import { earnRoutes } from './earn.ts'
import { exportRoutes } from './export.ts'
import { forecastRoutes } from './forecast.ts'
import { gasRoutes } from './gas.ts'
import { journalRoutes } from './journal.ts'
import { ledgerRoutes } from './ledger.ts'
import { memoryRoutes } from './memory.ts'
import { metricsRoutes } from './metrics.ts'
import { payeeRoutes } from './payees.ts'
import { paymentRoutes } from './payments.ts'
import { requestRoutes } from './requests.ts'
import { runRoutes } from './runs.ts'
import { scheduleRoutes } from './schedules.ts'
import { signerRoutes } from './signer.ts'
import { statementRoutes } from './statement.ts'
import { statusRoutes } from './status.ts'

export const routes = [
  metricsRoutes,
  statusRoutes,
  signerRoutes,
  authRoutes,
  paymentRoutes,
  runRoutes,
  payeeRoutes,
  changeRoutes,
  chatRoutes,
  requestRoutes,
  scheduleRoutes,
  alertRoutes,
  journalRoutes,
  memoryRoutes,
  ledgerRoutes,
  statementRoutes,
  forecastRoutes,
  debtRoutes,
  exportRoutes,
  earnRoutes,
  gasRoutes,
  agentRoutes,
  // One line for each feature's routes.
] as const
