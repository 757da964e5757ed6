import type { AnswerOf, InputOf, OperationName } from '@/lib/contracts/operations'
import type { Call } from '@/lib/services/access/caller'
import { describeCaller } from '@/lib/services/access/describe-caller'
import { exportActivity, getActivity } from '@/lib/services/activity/summary'
import { getTrialReport } from '@/lib/services/activity/trial'
import { listReviewers, requestReview } from '@/lib/services/approvals/request-review'
import { listApprovals } from '@/lib/services/audit/approvals'
import { exportApprovals, exportViolations } from '@/lib/services/audit/export'
import { listViolationGroups, listViolations } from '@/lib/services/audit/list'
import { reviewViolation } from '@/lib/services/audit/review'
import { summarizeViolations } from '@/lib/services/audit/summary'
import { getChanges, getFilePatch } from '@/lib/services/changes/read'
import { checkBranch } from '@/lib/services/checks/check'
import { claimCheckedFiles } from '@/lib/services/checks/claim'
import { getCheck } from '@/lib/services/checks/read'
import { checkReply } from '@/lib/services/conversation/check-reply'
import { getConversation } from '@/lib/services/conversation/read'
import { sendMessage } from '@/lib/services/conversation/send-message'
import { getBriefing } from '@/lib/services/delivery/briefing'
import { streamEvents } from '@/lib/services/delivery/stream'
import { wait } from '@/lib/services/delivery/wait'
import { applyDiff } from '@/lib/services/diffs/apply'
import { eraseText } from '@/lib/services/erasures/erase'
import {
  createInvitation,
  createPasswordReset,
  listInvitations,
  revokeInvitation,
} from '@/lib/services/members/invitations'
import { removeMember, updateMember } from '@/lib/services/members/manage'
import { listMembers } from '@/lib/services/members/record'
import { addMode } from '@/lib/services/modes/add'
import { switchMode } from '@/lib/services/modes/switch-mode'
import { listModes } from '@/lib/services/modes/table'
import { getModeUse } from '@/lib/services/modes/use'
import { getNotifications, subscribe, unsubscribe } from '@/lib/services/notifications/subscriptions'
import { amendPlan } from '@/lib/services/plans/amend'
import { editPlan } from '@/lib/services/plans/edit'
import { followUp } from '@/lib/services/plans/follow-up'
import { getRevision, listRevisions } from '@/lib/services/plans/read'
import { submitPlan } from '@/lib/services/plans/submit'
import { createProject } from '@/lib/services/projects/create'
import { getDefaultPolicy, updateDefaultPolicy } from '@/lib/services/projects/default-policy'
import { listProjects } from '@/lib/services/projects/list'
import { addRule, getPolicy, updatePolicy } from '@/lib/services/projects/policy'
import { updateProject } from '@/lib/services/projects/update'
import { exportResultPatch, getNetChange, getNetPatch } from '@/lib/services/receipts/net-change'
import { getResult } from '@/lib/services/receipts/result'
import { answerRequest } from '@/lib/services/requests/answer'
import { createRequest } from '@/lib/services/requests/create'
import { endTurn } from '@/lib/services/results/end-turn'
import { listHandoffs } from '@/lib/services/results/list-handoffs'
import { reportResult } from '@/lib/services/results/report'
import { deleteRun } from '@/lib/services/retention/remove'
import { act } from '@/lib/services/reviews/act'
import { changeMode } from '@/lib/services/reviews/change-mode'
import { dismissHandoff } from '@/lib/services/reviews/dismiss-handoff'
import { listReviews } from '@/lib/services/reviews/list'
import { listOverlaps } from '@/lib/services/reviews/overlaps'
import { review } from '@/lib/services/reviews/review'
import { reviewChanges } from '@/lib/services/reviews/review-changes'
import { revoke } from '@/lib/services/reviews/revoke'
import { closeRun, endConversation, reopenRun } from '@/lib/services/runs/close'
import { createRun } from '@/lib/services/runs/create'
import { getInbox } from '@/lib/services/runs/inbox'
import { listRuns } from '@/lib/services/runs/list'
import { getRun } from '@/lib/services/runs/read-run'
import { swapRun } from '@/lib/services/runs/swap'
import { updateRun } from '@/lib/services/runs/update'
import { getSignIn, updateSignIn } from '@/lib/services/sessions/password-sign-in'
import { checkChain } from '@/lib/services/tape/check'
import { getSigningKey } from '@/lib/services/tape/checkpoint'
import { exportAdministrationTape, exportTape } from '@/lib/services/tape/export'
import { getTapeOverview } from '@/lib/services/tape/overview'
import { getAdministrationTape, getTape } from '@/lib/services/tape/read'
import { getTimeline } from '@/lib/services/tape/timeline'
import { addTask } from '@/lib/services/tasks/add'
import { getTaskEvidence } from '@/lib/services/tasks/evidence'
import { updateTask, updateTasks } from '@/lib/services/tasks/update'
import { confirmConnection } from '@/lib/services/tokens/confirm-connection'
import { connectProject } from '@/lib/services/tokens/connect-project'
import { createOwnToken } from '@/lib/services/tokens/create'
import { listTokens } from '@/lib/services/tokens/list'
import { getConnection } from '@/lib/services/tokens/read-connection'
import { revokeToken } from '@/lib/services/tokens/revoke'
import { updateToken } from '@/lib/services/tokens/update'
import { checkToolCall } from '@/lib/services/tool-calls/check'
import { recordRefusal } from '@/lib/services/tool-calls/record-refusal'
import { reportExitCode } from '@/lib/services/tool-calls/report-exit-code'
import { recordUndo } from '@/lib/services/undo/record'
import { revertCommits } from '@/lib/services/undo/revert'
import {
  createWebhook,
  removeWebhook,
  replaceWebhookSecret,
  retryDelivery,
  testWebhook,
  updateWebhook,
} from '@/lib/services/webhooks/manage'
import { listDeliveries, listWebhooks } from '@/lib/services/webhooks/read'
import { claimChanges } from '@/lib/services/work-tree/claim'
import { listUnaccounted } from '@/lib/services/work-tree/list'
import { reportWorkTree } from '@/lib/services/work-tree/report'

type Handlers = { [Name in OperationName]: (call: Call, input: InputOf<Name>) => Promise<AnswerOf<Name>> }

/** The service behind each operation. An operation without one does not compile. */
export const handlers: Handlers = {
  // Runs
  createRun,
  listRuns,
  getInbox,
  getRun,
  updateRun,
  deleteRun,
  swapRun,
  wait,
  getBriefing,
  streamEvents,

  // Plans
  submitPlan,
  amendPlan,
  followUp,
  listRevisions,
  getRevision,

  // Reviews
  act,
  review,
  listReviews,
  listReviewers,
  requestReview,
  revoke,
  closeRun,
  reopenRun,
  changeMode,
  dismissHandoff,

  // Work
  applyDiff,
  checkToolCall,
  recordRefusal,
  reportExitCode,
  getResult,
  getNetChange,
  getNetPatch,
  exportResultPatch,
  listOverlaps,
  reviewChanges,
  recordUndo,
  revertCommits,
  editPlan,
  getConnection,
  replaceWebhookSecret,
  createRequest,
  answerRequest,
  addTask,
  updateTask,
  updateTasks,
  getTaskEvidence,
  reportResult,
  listHandoffs,

  // Work trees
  reportWorkTree,
  listUnaccounted,
  claimChanges,

  // Checks
  checkBranch,
  getCheck,
  claimCheckedFiles,

  // Conversation
  sendMessage,
  checkReply,
  endTurn,
  endConversation,
  getConversation,

  // Tape
  getTape,
  getTimeline,
  getTapeOverview,
  exportTape,
  checkChain,
  eraseText,
  getAdministrationTape,
  exportAdministrationTape,
  getSigningKey,

  // Audit
  listViolations,
  exportViolations,
  listViolationGroups,
  summarizeViolations,
  reviewViolation,
  listApprovals,
  exportApprovals,

  // Activity
  getActivity,
  exportActivity,
  getTrialReport,

  // Notifications
  getNotifications,
  subscribe,
  unsubscribe,

  // Changes
  getChanges,
  getFilePatch,

  // Connections
  confirmConnection,
  connectProject,

  // Modes
  listModes,
  addMode,
  getModeUse,
  switchMode,

  // Projects
  getCaller: describeCaller,
  listProjects,
  createProject,
  updateProject,
  getDefaultPolicy,
  updateDefaultPolicy,
  getPolicy,
  updatePolicy,
  addRule,

  // Webhooks
  listWebhooks,
  createWebhook,
  updateWebhook,
  removeWebhook,
  testWebhook,
  listDeliveries,
  retryDelivery,

  // Members
  getSignIn,
  updateSignIn,
  listMembers,
  updateMember,
  removeMember,
  createPasswordReset,
  listInvitations,
  createInvitation,
  revokeInvitation,

  // Tokens
  listTokens,
  createToken: createOwnToken,
  updateToken,
  revokeToken,
}
