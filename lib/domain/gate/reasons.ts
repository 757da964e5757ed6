import type { Localized } from '../language'
import { FIXED_SENTENCES } from '../messages/sentences'

const MOST_PATHS_NAMED = 10

export function listPaths(paths: readonly string[]): string {
  const named = paths.slice(0, MOST_PATHS_NAMED).join(', ')
  const rest = paths.length - MOST_PATHS_NAMED
  return rest > 0 ? `${named} (+${rest})` : named
}

interface GateReasons {
  refused(paths: readonly string[]): string
  /** Where the run stands, without advice. */
  inMode(modeId: string): string
  inPlan: string
  changeMode: string
  submitPlan: string
  protectedPaths(paths: readonly string[]): string
  selfApproval(words: string): string
  outside(paths: readonly string[]): string
  scope(paths: readonly string[], revision: number): string
  closed(paths: readonly string[]): string
}

/** Each reason names the rule, the paths and the way forward. */
export const GATE_REASONS: Localized<GateReasons> = {
  en: {
    refused: (paths) => (paths.length > 0 ? ` Refused: ${listPaths(paths)}.` : ''),
    inMode: (modeId) =>
      `This run is in ${modeId} mode, which never produces a diff or a commit, even after an Act.`,
    inPlan: FIXED_SENTENCES.en.planReminder,
    changeMode: ' Describe the change in your answer, or ask a reviewer to change the mode of the run.',
    submitPlan:
      ' Keep to reading, submit a five-part plan with submit_plan, ' +
      'then call wait_for_review until a person presses Act.',
    protectedPaths: (paths) =>
      `Protected, whatever the plan says: ${listPaths(paths)}. Nothing was changed. ` +
      'Leave these out, and ask a person to make that change by hand if it is needed.',
    selfApproval: (words) =>
      `Protected in every phase: ${words}. An agent may not run Actgate's own administration, or touch its data ` +
      'or credentials. Nothing was run. Go on without it, or ask a person to do it.',
    outside: (paths) =>
      `Outside the repository, where no plan can grant a write: ${listPaths(paths)}. Nothing was changed. ` +
      'Work inside the repository, or ask a person to make that change.',
    scope: (paths, revision) =>
      `Not in the scope approved for revision ${revision}: ${listPaths(paths)}. Nothing was changed. ` +
      'Keep to the approved paths, or ask for these with request_files (an amendment), give a reason, ' +
      'and wait for a new Act.',
    closed: (paths) =>
      ` The reviewer kept these closed, also against removing or moving their folder: ${listPaths(paths)}.`,
  },
  zh: {
    refused: (paths) => (paths.length > 0 ? `被拒绝的路径：${listPaths(paths)}。` : ''),
    inMode: (modeId) => `本次运行处于 ${modeId} 模式，即使已经 Act 也不能产生改动或提交。`,
    inPlan: `${FIXED_SENTENCES.zh.planReminder}。`,
    changeMode: '请在回复中说明改动内容，或请审核人更改运行的模式。',
    submitPlan:
      '请只做读取，用 submit_plan 提交包含五个部分的方案，' + '再调用 wait_for_review 等待审核人按下 Act。',
    protectedPaths: (paths) =>
      `以下路径受保护，无论方案怎么写都不能修改：${listPaths(paths)}。本次没有任何改动。` +
      '请去掉这些路径；确有需要时请人工修改。',
    selfApproval: (words) =>
      `以下内容在任何阶段都受保护：${words}。智能体不能运行 Actgate 的管理命令，也不能访问它的数据或凭据。` +
      '本次没有执行。请跳过这一步，或请人工处理。',
    outside: (paths) =>
      `以下路径在仓库之外，任何方案都无法授权：${listPaths(paths)}。本次没有任何改动。` +
      '请在仓库内工作，或请人工修改。',
    scope: (paths, revision) =>
      `以下路径不在第 ${revision} 版方案获批的范围内：${listPaths(paths)}。本次没有任何改动。` +
      '请只修改已批准的路径，或用 request_files 说明理由并申请这些路径，然后等待新的 Act。',
    closed: (paths) => `审核人没有开放以下路径，也不能删除或移动它们所在的目录：${listPaths(paths)}。`,
  },
}
