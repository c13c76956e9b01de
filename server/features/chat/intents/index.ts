import type { Definition } from '../definition.ts'
import * as Agents from './agents.ts'
import * as Answers from './answers.ts'
import * as Approvals from './approvals.ts'
import * as Earn from './earn.ts'
import * as Goals from './goals.ts'
import * as Habits from './habits.ts'
import * as Ledger from './ledger.ts'
import * as Pay from './pay.ts'
import * as Payees from './payees.ts'
import * as Personal from './personal.ts'
import * as Questions from './questions.ts'
import * as Recall from './recall.ts'
import * as Rules from './rules.ts'
import * as Schedules from './schedules.ts'
import * as Switches from './switches.ts'
import * as Talk from './talk.ts'
import * as Vault from './vault.ts'

/** Every intent. Where two patterns fit equally well the earlier wins, so paying comes last and loses every tie. */
export const intents: readonly Definition[] = [
  Talk.help,
  Talk.greeting,
  Talk.thanks,
  Answers.confirm,
  Answers.cancel,
  Switches.freeze,
  Switches.reportFraud,
  Switches.unfreeze,
  Switches.switchMemory,
  Switches.wipe,
  Switches.setTimeZone,
  Agents.stopAgent,
  Rules.setLimit,
  Rules.setBudget,
  Rules.setPace,
  Rules.setReserve,
  Rules.removeRule,
  Rules.askForNewPayees,
  Payees.block,
  Payees.unblock,
  Payees.trust,
  Payees.addContact,
  Payees.repointContact,
  Payees.forgetContact,
  Goals.setGoal,
  Goals.setAside,
  Goals.releaseGoal,
  Habits.addHabit,
  Ledger.recordIncome,
  Ledger.recordExpense,
  Ledger.setOpening,
  Ledger.correctEntry,
  Ledger.deleteEntry,
  Ledger.undo,
  Personal.aboutMe,
  Personal.addLead,
  Personal.closeLead,
  Personal.preference,
  Personal.note,
  Personal.forget,
  Approvals.waiting,
  Questions.balance,
  Questions.history,
  Questions.income,
  Questions.why,
  Questions.afford,
  Questions.summary,
  Recall.recall,
  Recall.goalProgress,
  Schedules.listSchedules,
  Schedules.skipSchedule,
  Schedules.stopSchedule,
  Schedules.changeSchedule,
  Schedules.schedule,
  Vault.deposit,
  Vault.withdraw,
  Earn.opportunities,
  Earn.allocate,
  Earn.redeem,
  Talk.requestMoney,
  Talk.unsupported,
  Talk.unknown,
  Pay.pay,
]
