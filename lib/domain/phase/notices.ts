import type { Translations } from '../errors'
import type { Language, Localized } from '../language'
import { FIXED_SENTENCES } from '../messages/sentences'

interface Notices {
  noPlan: string
  alreadyInAct: string
  notInAct: string
  staleRevision(seen: number, newest: number): string
  unknownRevision(revision: number): string
  revisionRequired(newest: number): string
  planIncomplete(parts: readonly string[]): string
  handoffOpen: string
  noOpenHandoff: string
  independentReview: string
  requestAnswered(name: string): string
  requestWithdrawn: string
  ownRequest: string
  needsNewRevision: string
  actOnPage: string
  approveInBrowser(url: string): string
  approved(revision: number): string
  moreApprovalsNeeded(url: string): string
  archived(project: string): string
  newRequirement(word: string): string
  halted: string
  followUp(approver: string): string
  followUpsForbidden: string
  nothingApproved: string
  diffRequired: string
  driftUnresolved: string
  completed: string
  swapped(runId: string): string
  noRepository(project: string): string
  unknownTask(task: string, known: readonly string[]): string
  invalidTransition(name: string, from: string, to: string, allowed: readonly string[]): string
}

/** What the orchestrator says when it moves a run, or will not. */
export const NOTICES: Localized<Notices> = {
  en: {
    noPlan: FIXED_SENTENCES.en.noPlan,
    actOnPage:
      'The run has changed since this page showed its plan. Read the plan and its paths, and press Act there.',
    alreadyInAct: 'The run is already in Act.',
    notInAct:
      'The run is in Plan, so there is no Act to end. Submit a plan and wait for a person to press Act.',
    staleRevision: (seen, newest) =>
      `Revision ${seen} is not the newest. Read revision ${newest}, and give your verdict on that one.`,
    unknownRevision: (revision) => `This run has no revision ${revision}.`,
    revisionRequired: (newest) => `An Act names the revision that you read. Send it with revision ${newest}.`,
    planIncomplete: (parts) => `${FIXED_SENTENCES.en.planIncomplete} Missing: ${parts.join(', ')}.`,
    handoffOpen:
      "Execute's handoff is still open. A revision with different text must answer it, or a reviewer must dismiss it.",
    noOpenHandoff: 'This run has no open handoff.',
    requestAnswered: (name) => `${name} has answered this request already.`,
    requestWithdrawn: 'This request was withdrawn when the Act was stopped.',
    ownRequest:
      'This project requires independent review, and you or your agent made this request. Ask another reviewer.',
    independentReview:
      'This project requires independent review, and you or your agent submitted a revision of this run. ' +
      'Ask another reviewer.',
    needsNewRevision:
      'The last Act ended on a new requirement, so a typed Act needs a new revision. ' +
      'If that was a false alarm, resume with the Act button.',
    approveInBrowser: (url) =>
      `Act typed in an agent's terminal does not approve. Review the plan and press Act at ${url}`,
    approved: (revision) => `Revision ${revision} is approved. The run is in Act.`,
    moreApprovalsNeeded: (url) => `Your approval is recorded, but the Act needs more. ${url} says whose.`,
    archived: (project) =>
      `The project ${project} is archived, so no work can start or go on in it. An admin can restore it in its settings.`,
    newRequirement: (word) =>
      `"${word}" reads as a new requirement, so the run is back in Plan. For a small change call follow_up, and otherwise submit_plan. ` +
      'If that was a false alarm, a reviewer can resume with the Act button.',
    halted: 'The user told the agent to stop, so the run is in Plan. To go on, a reviewer presses Act again.',
    followUp: (approver) => `${approver}'s Act covers follow-ups, so the run is in Act for this request.`,
    followUpsForbidden: 'This project does not allow follow-ups. Press Act without them.',
    nothingApproved:
      'No plan of this run has been approved, so there is nothing to follow up. Use submit_plan.',
    diffRequired:
      'No change is on record for this run, so it cannot complete. Make the planned change, or report failed. ' +
      'The Act goes on.',
    driftUnresolved:
      'Files outside the approved scope were changed and are still different. Undo what you changed there, or ask ' +
      'for those paths with request_files. The Act goes on.',
    completed: 'Every task is finished, so the Act is complete and the run is back in Plan.',
    swapped: (runId) => `A person sent this conversation back to the run ${runId}. Go on in that run.`,
    noRepository: (project) =>
      `The project ${project} names no git repository on the server, so a patch cannot be committed. ` +
      'Edit your own checkout, or ask an admin to set one.',
    unknownTask: (task, known) =>
      `There is no task "${task}". ${known.length > 0 ? `The tasks are: ${known.join('; ')}.` : 'The run has no tasks yet.'}`,
    invalidTransition: (name, from, to, allowed) =>
      `"${name}" is ${from} and cannot become ${to}. ` +
      (allowed.length > 0
        ? `It may become: ${allowed.join(', ')}.`
        : 'Add a new task if the work is needed after all.'),
  },
  zh: {
    noPlan: FIXED_SENTENCES.zh.noPlan,
    actOnPage: '本页显示方案之后，运行已有变化。请重新查看方案和路径，再在那里按下 Act。',
    alreadyInAct: '当前已处于执行模式。',
    notInAct: '当前处于Plan模式，没有可以结束的 Act。请提交方案，并等待审核人按下 Act。',
    staleRevision: (seen, newest) => `第 ${seen} 版不是最新方案。请阅读第 ${newest} 版后再作决定。`,
    unknownRevision: (revision) => `本次运行没有第 ${revision} 版方案。`,
    revisionRequired: (newest) => `Act 必须指明你读过的版本。请连同 revision ${newest} 一起发送。`,
    planIncomplete: (parts) => `${FIXED_SENTENCES.zh.planIncomplete}缺少：${parts.join('、')}。`,
    handoffOpen: '执行方的交接尚未处理。需要提交一版内容不同的方案来回应，或由审核人驳回。',
    noOpenHandoff: '本次运行没有待处理的交接。',
    requestAnswered: (name) => `${name} 已经答复了这个请求。`,
    requestWithdrawn: 'Act 停止时，这个请求已被撤回。',
    ownRequest: '本项目要求独立评审，而这个请求是你或你的智能体发出的。请交给其他审核人。',
    independentReview: '本项目要求独立评审，而你或你的智能体提交过本次运行的方案。请交给其他审核人。',
    needsNewRevision:
      '上一次 Act 因新需求而结束，输入 Act 之前需要先提交新方案。如属误判，请用 Act 按钮恢复。',
    approveInBrowser: (url) => `在智能体终端输入的 Act 不构成批准。请在这里评审方案并按下 Act：${url}`,
    approved: (revision) => `第 ${revision} 版方案已批准，进入执行模式。`,
    moreApprovalsNeeded: (url) => `你的批准已记录，但 Act 还需要其他人批准。详见 ${url}`,
    archived: (project) => `项目 ${project} 已归档，不能再开始或继续任何工作。管理员可以在项目设置中恢复它。`,
    newRequirement: (word) =>
      `“${word}”被识别为新需求，已回到Plan模式。小改动请调用 follow_up，否则请用 submit_plan 更新方案。如属误判，审核人可以用 Act 按钮恢复。`,
    halted: '用户要求停下，当前处于Plan模式。如需继续，请审核人再次按下 Act。',
    followUp: (approver) => `${approver} 的 Act 包含后续改动，已为这个请求进入执行模式。`,
    followUpsForbidden: '本项目不允许后续改动免审。请取消勾选后再按 Act。',
    nothingApproved: '本次运行还没有获批的方案，无法追加后续改动。请使用 submit_plan。',
    diffRequired:
      '本次运行还没有任何改动记录，不能完成。请完成方案中的修改，或报告 failed。当前 Act 继续有效。',
    driftUnresolved:
      '批准范围之外的文件被改动且尚未恢复。请撤销你在那里的改动，或用 request_files 申请这些路径。当前 Act 继续有效。',
    completed: '所有任务均已结束，本次 Act 完成，已回到Plan模式。',
    swapped: (runId) => `评审人已把本对话切换回运行 ${runId}，请在该运行中继续。`,
    noRepository: (project) =>
      `项目 ${project} 没有在服务器上配置 git 仓库，无法提交补丁。请直接修改你的工作区，或请管理员配置仓库。`,
    unknownTask: (task, known) =>
      `没有“${task}”这个任务。${known.length > 0 ? `现有任务：${known.join('；')}。` : '本次运行还没有任务。'}`,
    invalidTransition: (name, from, to, allowed) =>
      `任务“${name}”的状态是 ${from}，不能改为 ${to}。` +
      (allowed.length > 0 ? `可以改为：${allowed.join('、')}。` : '如果仍需完成这项工作，请添加新任务。'),
  },
}

export type PickNotice = (words: Notices, language: Language) => string

/** A notice as an error's message. It is in the project's language, unless the reader's own is known. */
export function notice(usual: Language, pick: PickNotice): Translations {
  return { en: pick(NOTICES.en, 'en'), zh: pick(NOTICES.zh, 'zh'), usual }
}
