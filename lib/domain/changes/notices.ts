import { listPaths } from '../gate/reasons'
import type { Language, Localized } from '../language'

interface DriftNotices {
  changed(paths: string): string
  askForPaths: string
  cannotAskFor(paths: string): string
  consequence: string
}

const NOTICES: Localized<DriftNotices> = {
  en: {
    changed: (paths) =>
      `Drift: during that call, files changed that it had no permit for: ${paths}. ` +
      'Undo what you did there yourself. ',
    askForPaths: 'If the change is needed, ask for the paths with request_files instead. ',
    cannotAskFor: (paths) => `No Act can cover ${paths}. `,
    consequence:
      "Leave other people's edits alone: these files may hold some, so do not check out or reset a whole file " +
      "without looking, and tell the user if a change is not yours, so that they can claim it on the run's page. " +
      'An Act cannot complete while drift is open.',
  },
  zh: {
    changed: (paths) =>
      `漂移：刚才的调用期间，以下未获许可的文件发生了改动：${paths}。请撤销你自己在其中所做的改动。`,
    askForPaths: '如果确实需要这些改动，请改用 request_files 申请这些路径。',
    cannotAskFor: (paths) => `任何 Act 都无法授权 ${paths}。`,
    consequence:
      '不要动别人的修改：这些文件里可能有别人的内容，未经查看不要整体 checkout 或 reset；' +
      '如果改动不是你做的，请告知用户，由其在运行页面认领。漂移未关闭前，Act 无法完成。',
  },
}

/** `grantable` says whether a later Act could cover a path. */
export function driftNotice(
  language: Language,
  paths: readonly string[],
  grantable: (path: string) => boolean,
): string {
  const notices = NOTICES[language]
  const beyondAnyAct = paths.filter((path) => !grantable(path))
  return [
    notices.changed(listPaths(paths)),
    beyondAnyAct.length < paths.length ? notices.askForPaths : '',
    beyondAnyAct.length > 0 ? notices.cannotAskFor(listPaths(beyondAnyAct)) : '',
    notices.consequence,
  ].join('')
}
