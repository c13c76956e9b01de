import type { Definition } from '../definition.ts'
import { connectAgent } from './agents/connect.ts'
import { limitAgent } from './agents/limit.ts'
import { listAgents } from './agents/list.ts'
import { pauseAgent, resumeAgent, stopAgent } from './agents/stop.ts'
import { confirm } from './answers.ts'
import * as Approvals from './approvals.ts'
import { block, unblock } from './blocks.ts'
import * as Categories from './books/categories.ts'
import { aboutCategories, categorise } from './books/categorise.ts'
import { statement } from './books/statement.ts'
import { cancel } from './cancel.ts'
import * as Bills from './coming/bills.ts'
import * as Standing from './coming/standing.ts'
import * as Context from './context.ts'
import { editDebt } from './debts/edit.ts'
import { lend } from './debts/lend.ts'
import { listDebts } from './debts/list.ts'
import { iOwe, owedToMe } from './debts/record.ts'
import { debtRepaid, forgiveDebt } from './debts/repaid.ts'
import { requestMoney, sendInvoice } from './debts/request.ts'
import { settleUp } from './debts/settle-up.ts'
import { splitBill } from './debts/split.ts'
import * as Earn from './earn.ts'
import { facts } from './facts.ts'
import { adjustBalance, setOpening } from './ledger/balance.ts'
import { deleteEntry, undo } from './ledger/delete.ts'
import * as Edit from './ledger/edit.ts'
import { incomeTarget, regularIncome } from './ledger/income.ts'
import { recordExpense, recordIncome } from './ledger/record.ts'
import { advice } from './money/advice.ts'
import { afford } from './money/afford.ts'
import { balance } from './money/balance.ts'
import { budgetLeft } from './money/budget-left.ts'
import { forecast } from './money/forecast.ts'
import { runway } from './money/runway.ts'
import * as Spendable from './money/spendable.ts'
import * as History from './past/history.ts'
import { summary } from './past/summary.ts'
import * as Why from './past/why.ts'
import * as Pay from './pay.ts'
import * as Payees from './payees.ts'
import { aboutMe } from './personal/about-me.ts'
import { closeLead } from './personal/close-lead.ts'
import { forget } from './personal/forget.ts'
import { goalProgress } from './personal/goal-progress.ts'
import * as Goals from './personal/goals.ts'
import * as Habits from './personal/habits.ts'
import * as Leads from './personal/leads.ts'
import { recall } from './personal/recall.ts'
import { releaseGoal } from './personal/release-goal.ts'
import * as Sayings from './personal/sayings.ts'
import { setAside } from './personal/set-aside.ts'
import { rename } from './rename.ts'
import { setBudget, setLimit } from './rules/limits.ts'
import { listRules } from './rules/list.ts'
import { askForNewPayees } from './rules/new-payees.ts'
import { setPace } from './rules/pace.ts'
import { removeRule } from './rules/remove.ts'
import { setReserve } from './rules/reserve.ts'
import { changeSchedule } from './schedules/change.ts'
import { listSchedules } from './schedules/list.ts'
import { schedule } from './schedules/schedule.ts'
import { skipSchedule, stopSchedule } from './schedules/stop.ts'
import * as Screens from './screens.ts'
import { paySheet } from './sheets.ts'
import * as Switches from './switches.ts'
import * as Talk from './talk.ts'
import * as Vault from './vault.ts'

/** Every intent. Where two patterns fit equally well the earlier wins, so paying comes last and loses every tie. */
export const intents: readonly Definition[] = [
  Talk.help,
  Talk.greeting,
  Talk.thanks,
  confirm,
  cancel,
  Switches.freeze,
  Switches.reportFraud,
  Switches.unfreeze,
  Switches.switchMemory,
  Switches.wipe,
  Switches.setTimeZone,
  connectAgent,
  pauseAgent,
  limitAgent,
  stopAgent,
  listAgents,
  Vault.setMandate,
  setLimit,
  setBudget,
  setPace,
  setReserve,
  removeRule,
  askForNewPayees,
  block,
  unblock,
  resumeAgent,
  Payees.trust,
  Payees.addContact,
  Payees.repointContact,
  Payees.forgetContact,
  rename,
  Standing.saveRegularly,
  Standing.stopSaving,
  Goals.setGoal,
  setAside,
  releaseGoal,
  Habits.addHabit,
  sendInvoice,
  splitBill,
  owedToMe,
  iOwe,
  listDebts,
  debtRepaid,
  forgiveDebt,
  editDebt,
  recordIncome,
  recordExpense,
  setOpening,
  adjustBalance,
  Categories.setCategoryBudget,
  categorise,
  aboutCategories,
  regularIncome,
  incomeTarget,
  Edit.correctEntry,
  deleteEntry,
  undo,
  aboutMe,
  Leads.addLead,
  closeLead,
  Sayings.preference,
  Sayings.note,
  forget,
  Approvals.waiting,
  Approvals.approve,
  Approvals.reject,
  balance,
  Spendable.safeToSpend,
  budgetLeft,
  advice,
  runway,
  forecast,
  History.history,
  History.income,
  Why.why,
  Why.paymentStatus,
  afford,
  summary,
  statement,
  recall,
  listRules,
  goalProgress,
  listSchedules,
  skipSchedule,
  stopSchedule,
  changeSchedule,
  schedule,
  Bills.addBill,
  Bills.billPaid,
  Bills.dropBill,
  Vault.deposit,
  Vault.withdraw,
  Vault.myAddress,
  Vault.createVault,
  Vault.moveVault,
  Vault.isFrozen,
  paySheet,
  Earn.opportunities,
  Earn.allocate,
  Earn.redeem,
  Earn.setRiskPolicy,
  Screens.alerts,
  Screens.openScreen,
  Screens.howTo,
  ...facts,
  Context.amend,
  Context.again,
  Context.explain,
  Context.standing,
  Context.convert,
  Talk.remark,
  requestMoney,
  Talk.unsupported,
  Talk.unknown,
  settleUp,
  lend,
  Pay.pay,
]
