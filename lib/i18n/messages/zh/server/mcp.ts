import type { Translation } from '@/lib/i18n/translation'
import type { mcp as source } from '../../en/server/mcp'

export const mcp: Translation<typeof source> = {
  instructions:
    'Actgate 要求你按照经人批准的方案工作，批准之前任何写入都会被拒绝。先调用 get_status 了解现状（没有运行时调用 start_run）；改动之前调用 submit_plan；用 wait_for_review 等到有人按下 Act；只修改获批的路径，并用 update_task 更新进度；最后调用 report_result。请用中文回答、写注释和写文档。如果 Actgate 说明对本项目只作观察，则无需以上步骤。',
  descriptions: {
    get_status:
      '查看运行现状：阶段、方案、允许修改的路径、任务、审核人的新消息以及下一步。开始时、被拒绝后或不清楚状况时调用。',
    submit_plan:
      '提交方案供人审核。对方按下 Act 之前不能修改任何文件。请在 parts 中给出 title、requirements、changes（每个要修改的路径）、impact、steps 和 risks，小改动每部分一行即可。修改或补全方案时，只需给出有变化的部分。每次调用产生一个新版本，并结束当前的 Act。需要由人决定的事项请写入 questions。带上 wait: true 会等到审核结论再返回。',
    wait_for_review:
      '等待审核结论、请求的答复、消息或交接，一有结果立即返回。审核可能需要很多分钟：提示仍在等待时，请再次调用。',
    request_files:
      '申请已批准方案之外的路径，并说明理由。除非当前 Act 包含后续改动，否则它会结束，直到有人批准这次追加，所以请一次申请全部所需路径。如果做法也变了，请改用 submit_plan。',
    follow_up:
      '方案获批之后，申请再做一处小改动，例如用户的新请求或一条评审意见。给出一句话说明；只有上一次 Act 未包含的路径才需要写入 files。如果那次 Act 包含后续改动，可以立即开始。',
    request_command:
      '请人批准一条 shell 命令或一个工具：无法撤销的操作（needs_approval），如推送到 main 或部署；或在 Act 之前需要访问本机之外的操作。请原样给出将要运行的完整命令。当前的 Act 不受影响。它不会授予任何路径，申请路径请用 request_files。之后调用 wait_for_review，获准后再自行运行该命令。',
    update_task:
      '设置一项任务的状态，或用 tasks 一次设置多项，审核人会实时看到。完成一项后下一项会自动开始，所以只需报告已完成的任务。problem 表示需要人来处理，并会结束当前 Act。',
    apply_diff:
      '把 unified diff 提交到服务器上本次运行的分支，适用于你没有自己的工作区的情况。需要处于 Act，且每个路径都在获批范围内。每个补丁都基于上一个补丁的结果。',
    report_result:
      '结束本次 Act，可同时用 tasks 设置任务的最终状态。completed：方案已执行完毕。failed：无法完成。need_layer1_fix：设计本身有问题，需要重新规划，此时在 context_for_handoff 中给出 trigger_reason、problem_details 和具体的 modification_suggestions。你自己代码里的缺陷或环境故障不是设计问题，请自行解决。',
    start_run:
      '为一项新工作开始一次运行，从 Plan 模式起步。仅用于没有安装 Actgate 钩子的客户端：如果 get_status 能找到运行，请直接使用它。之后其他工具都会使用这次新运行。',
  },
  noRun: '当前对话没有绑定任何运行。请调用 start_run 并给出标题来开始，或传入 run_id 加入已有的运行。',
  submitted: '第 {revision} 版方案已保存。',
  scope: '申请的路径：',
  stillWaiting: '仍在等待，暂时没有新进展。请再次调用 wait_for_review。',
  committed: '已提交 {commit}：',
  committedOnBranch: '已在 {branch} 上提交 {commit}：',
  recorded: '已记录。',
  requestRefused: '没有向任何人发出请求，因为即使有人批准，它仍会被拒绝：',
  alreadyAllowed: '这个请求已经获准，请原样运行。',
}
